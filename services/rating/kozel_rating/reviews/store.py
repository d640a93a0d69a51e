"""Has the bots review a match a round at a time, and keeps what they say.

The readers' calls drive it: each takes up the work if nobody has it, so one that a crash cut short goes on.
"""

import asyncio
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import GetReviewResponse, Review, RoundReview
from kozel.v1.table_pb2 import TableView
from kozel_api.refusal import not_found
from kozel_engine import read_record
from kozel_rating.archive.replay import replay_of
from kozel_rating.archive.store import Archive
from kozel_rating.storage.schema import reviews
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.contracts.subjects import REVIEW_SECONDS, REVIEWS
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient
from kozel_runtime.stores.postgres import Database
from kozel_runtime.tasks import BackgroundTasks

MAX_REVIEWS_AT_ONCE = 4
# The bot looks back four rounds, and one more says how the first of those was led.
_ROUNDS_BEFORE = 5
_LEASE = timedelta(seconds=REVIEW_SECONDS + 5)
_REST = timedelta(seconds=3)


class _Kept(NamedTuple):
    review: bytes
    rounds_left: int
    is_taken: bool


class Reviews:
    def __init__(self, database: Database, archive: Archive, events: NatsClient) -> None:
        self._database = database
        self._archive = archive
        self._events = events
        self._background = BackgroundTasks()

    async def close(self) -> None:
        await self._background.cancel()

    async def so_far(self, match_id: str) -> GetReviewResponse:
        if not is_table_id(match_id):
            raise not_found("finished match")
        kept = await self._kept(match_id) or await self._begin(match_id)
        if kept.rounds_left and not kept.is_taken and len(self._background) < MAX_REVIEWS_AT_ONCE:
            self._background.start(self._work_on(match_id))
        return GetReviewResponse(review=Review.FromString(kept.review), rounds_left=kept.rounds_left)

    async def _kept(self, match_id: str) -> _Kept | None:
        query = select(*reviews.c["review", "rounds_left"], reviews.c.taken_until > func.now())
        async with self._database.transaction() as db:
            row = (await db.execute(query.where(reviews.c.match_id == match_id))).first()
        return _Kept(row[0], row[1], row[2]) if row else None

    async def _begin(self, match_id: str) -> _Kept:
        rounds = len(read_record((await self._archive.find(match_id)).record).rounds)
        row = insert(reviews).values(
            match_id=match_id, review=b"", rounds_left=rounds, taken_until=func.now()
        )
        async with self._database.transaction() as db:
            await db.execute(row.on_conflict_do_nothing())
        return _Kept(b"", rounds, is_taken=False)

    async def _work_on(self, match_id: str) -> None:
        lease = {"taken_until": func.now() + _LEASE}
        taking = update(reviews).where(reviews.c.match_id == match_id, reviews.c.taken_until <= func.now())
        async with self._database.transaction() as db:
            left = await db.scalar(taking.values(**lease).returning(reviews.c.rounds_left))
        if not left:
            return
        view = await asyncio.to_thread(replay_of, await self._archive.find(match_id), "")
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
            reply = await self._events.client.request(REVIEWS, asked.SerializeToString(), REVIEW_SECONDS)
        except NATS_FAILURES:
            return None
        return RoundReview.FromString(reply.data) if reply.data else None
