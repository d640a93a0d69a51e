"""The public gRPC servicer of reviews.

Each reader's call starts the work unless another reader's is going on, so a review resumes after a crash.
"""

from kozel.v1.review_pb2 import GetReviewRequest, GetReviewResponse, Review
from kozel.v1.review_pb2_grpc import ReviewServiceServicer
from kozel_api.refusal import not_found
from kozel_rating.reviews import jobs, store
from kozel_rating.reviews.reviewer import Reviewer
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.rpc.metadata import Context
from kozel_runtime.stores.postgres import Database
from kozel_runtime.tasks import BackgroundTasks

MAX_REVIEWS_AT_ONCE = 4


class ReviewService(ReviewServiceServicer):
    def __init__(self, database: Database, reviewer: Reviewer) -> None:
        self._database = database
        self._reviewer = reviewer
        self._under_way = BackgroundTasks()

    async def close(self) -> None:
        await self._under_way.cancel()

    async def GetReview(self, request: GetReviewRequest, context: Context) -> GetReviewResponse:
        standing = None
        if is_table_id(request.match_id):
            async with self._database.connection() as db:
                standing = await jobs.standing_of(db, request.match_id)
        if standing is None:
            raise not_found("finished match")
        answer = await self._read(standing, request.after_round if request.HasField("after_round") else None)
        is_free = standing.taken_for in (None, "background")
        if not standing.is_reviewed and is_free and len(self._under_way) < MAX_REVIEWS_AT_ONCE:
            self._under_way.start(self._reviewer.review(standing.match, "reader"))
        return answer

    async def _read(self, standing: jobs.Standing, after_round: int | None) -> GetReviewResponse:
        match = standing.match
        total = None if standing.is_reviewed else await self._count_rounds(standing)
        async with self._database.connection() as db:
            current, stored = await store.count_rounds(db, match.number)
            # No later than those counted, though another may have been stored since.
            through = stored if after_round is None else current
            rounds = await store.rounds_of(db, match.number, min(after_round or 0, through), through)
            first = [] if total is None else (await store.first_judges_rounds(db, match.id))[stored:]
        reviewed = stored + len(first)
        return GetReviewResponse(
            review=Review(rounds=rounds + first if after_round is None else rounds),
            rounds_left=0 if total is None else total - reviewed,
            rounds_outdated=reviewed - current,
            failed=standing.taken_for == "failed",
        )

    async def _count_rounds(self, standing: jobs.Standing) -> int:
        if standing.rounds is not None:
            return standing.rounds
        _, view = await self._reviewer.replay(standing.match.id)
        async with self._database.transaction() as db:
            await jobs.note_rounds(db, standing.match, len(view.rounds))
        return len(view.rounds)
