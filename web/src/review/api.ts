import { ReviewService } from "../gen/kozel/v1/review_pb";
import { clientOf } from "../net/connect";

export const reviews = clientOf(ReviewService);
