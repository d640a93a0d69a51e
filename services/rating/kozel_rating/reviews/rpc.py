"""The public gRPC servicer of reviews."""

from kozel.v1.review_pb2 import GetReviewRequest, GetReviewResponse
from kozel.v1.review_pb2_grpc import ReviewServiceServicer
from kozel_rating.reviews.store import Reviews
from kozel_runtime.rpc.metadata import Context


class ReviewService(ReviewServiceServicer):
    def __init__(self, reviews: Reviews) -> None:
        self._reviews = reviews

    async def GetReview(self, request: GetReviewRequest, context: Context) -> GetReviewResponse:
        return await self._reviews.get(request.match_id)
