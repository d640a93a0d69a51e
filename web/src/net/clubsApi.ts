import { ClubService } from "../gen/kozel/v1/club_pb";
import { clientOf } from "./connect";

/** Apart from api.ts, to keep its descriptor out of the first load. */
export const clubs = clientOf(ClubService);
