import { RatingService } from "../gen/kozel/v1/rating_pb";
import { clientOf } from "../net/connect";

export const rating = clientOf(RatingService);
