import { LeaderboardService } from "../gen/kozel/v1/leaderboard_pb";
import { RatingService } from "../gen/kozel/v1/rating_pb";
import { clientOf } from "../net/connect";

export const rating = clientOf(RatingService);
export const leaderboards = clientOf(LeaderboardService);
