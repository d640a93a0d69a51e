import { ArrangementService } from "../../gen/kozel/v1/arrangement_pb";
import { clientOf } from "../../net/connect";

export const arrangements = clientOf(ArrangementService);
