import { ScoreSheetService } from "../gen/kozel/v1/score_sheet_pb";
import { clientOf } from "../net/connect";

export const scoreSheets = clientOf(ScoreSheetService);
