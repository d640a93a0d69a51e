import { FairPlayService } from "../gen/kozel/v1/fair_play_pb";
import { clientOf } from "../net/connect";

export const fairPlay = clientOf(FairPlayService);
