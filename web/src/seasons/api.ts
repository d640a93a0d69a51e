import { SeasonService } from "../gen/kozel/v1/season_pb";
import { clientOf } from "../net/connect";

export const seasons = clientOf(SeasonService);
