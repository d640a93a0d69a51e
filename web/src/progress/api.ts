import { ProgressService } from "../gen/kozel/v1/progress_pb";
import { clientOf } from "../net/connect";

export const progressApi = clientOf(ProgressService);
