"""Has the bots review a match a round at a time, and keeps what they say.

The readers' calls drive it: each takes up the work if nobody has it, so one that a crash cut short goes on.
"""

from datetime import timedelta

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import GetReviewRequest, GetReviewResponse, Review, RoundReview
from kozel.v1.review_pb2_grpc import ReviewServiceServicer
from kozel.v1.table_pb2 import TableView
from kozel_api.refusal import not_found
from kozel_rating.archive import Archive
from kozel_rating.replay import replay_of
from kozel_rating.schema import reviews
from kozel_runtime.chores import Errands
from kozel_runtime.credentials import is_table_id
from kozel_runtime.database import Database
from kozel_runtime.events import NATS_FAILURES, REVIEWS, Events
from kozel_runtime.rpc_metadata import Context

MAX_REVIEWS_AT_ONCE = 4
# The bot looks back four rounds, and one more says how the first of those was led.
_ROUNDS_BEFORE = 5
_ANSWER_SECONDS = 20
_LEASE = timedelta(seconds=_ANSWER_SECONDS + 5)
_REST = timedelta(seconds=3)


class ReviewService(ReviewServiceServicer):
    def __init__(self, database: Database, archive: Archive, events: Events) -> None:
        self._database = database
        self._archive = archive
        self._events = events
        self._errands = Errands()

    async def close(self) -> None:
        await self._errands.cancel()

    async def GetReview(self, request: GetReviewRequest, context: Context) -> GetReviewResponse:
        if not is_table_id(request.match_id):
            raise not_found("finished match")
        query = select(reviews, (reviews.c.taken_until > func.now()).label("is_taken"))
        async with self._database.transaction() as db:
            kept = (await db.execute(query.where(reviews.c.match_id == request.match_id))).first()
        if kept and (kept.is_taken or not kept.rounds_left):
            return GetReviewResponse(review=Review.FromString(kept.review), rounds_left=kept.rounds_left)

        view = replay_of(await self._archive.find(request.match_id), "")
        if len(self._errands) < MAX_REVIEWS_AT_ONCE:
            self._errands.start(self._work_on(view))
        review = Review.FromString(kept.review if kept else b"")
        return GetReviewResponse(review=review, rounds_left=len(view.rounds) - len(review.rounds))

    async def _work_on(self, view: TableView) -> None:
        lease = {"taken_until": func.now() + _LEASE}
        taking = (
            insert(reviews)
            .values(match_id=view.table_id, review=b"", rounds_left=len(view.rounds), **lease)
            .on_conflict_do_update(
                index_elements=["match_id"], set_=lease, where=reviews.c.taken_until <= func.now()
            )
        )
        async with self._database.transaction() as db:
            left = await db.scalar(taking.returning(reviews.c.rounds_left))
        while left:
            answer = await self._ask_bot(view, len(view.rounds) - left)
            change = update(reviews).where(reviews.c.match_id == view.table_id, reviews.c.rounds_left == left)
            async with self._database.transaction() as db:
                if answer is None:
                    await db.execute(change.values(taken_until=func.now() + _REST))
                    return
                # Two encoded messages, one after the other, are read as the two merged.
                longer = reviews.c.review.concat(Review(rounds=[answer]).SerializeToString())
                change = change.values(review=longer, rounds_left=left - 1, **lease)
                left = await db.scalar(change.returning(reviews.c.rounds_left))

    async def _ask_bot(self, view: TableView, at: int) -> RoundReview | None:
        if not await self._events.is_ready():
            return None
        asked = RoundToReview(rules=view.rules, rounds=view.rounds[max(0, at - _ROUNDS_BEFORE) : at + 1])
        try:
            reply = await self._events.client.request(REVIEWS, asked.SerializeToString(), _ANSWER_SECONDS)
        except NATS_FAILURES:
            return None
        return RoundReview.FromString(reply.data) if reply.data else None
