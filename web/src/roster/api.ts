import { RosterService } from "../gen/kozel/v1/roster_pb";
import { clientOf } from "../net/connect";

export const rosters = clientOf(RosterService);

/** The most names that one request takes. */
export const MAX_AT_ONCE = 200;
export const LONGEST_NAME = 60;
