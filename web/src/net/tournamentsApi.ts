import { TournamentService } from "../gen/kozel/v1/tournament_pb";
import { clientOf } from "./connect";

/** This is not in api.ts, to keep its descriptor out of the first load. */
export const tournaments = clientOf(TournamentService);
