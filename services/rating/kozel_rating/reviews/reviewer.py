"""Has the bots review a match a round at a time, and stores their answers."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Literal, NamedTuple

from nats.errors import TimeoutError as NoReplyError
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_FOUND
from kozel.v1.review_pb2 import RoundReview
from kozel.v1.table_pb2 import TableView
from kozel_api.accuracy import JUDGE_VERSION
from kozel_api.refusal import RefusedError
from kozel_rating import metrics
from kozel_rating.archive.store import Archive
from kozel_rating.reviews import jobs, store
from kozel_rating.reviews.jobs import Asker, Match
from kozel_runtime.contracts import subjects
from kozel_runtime.contracts.results import SET_ASIDE_COUNT
from kozel_runtime.jobs import stepwise
from kozel_runtime.logs import log
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient
from kozel_runtime.stores.postgres import Database
from kozel_runtime.workers import Workers

Outcome = Literal["done", "busy", "failed"]

# The bot looks back four rounds, and one more says how the first of those was led.
_ROUNDS_BEFORE = 5
_REQUESTS = {
    "reader": (subjects.REVIEWS, subjects.REVIEW_SECONDS),
    "background": (subjects.BACKGROUND_REVIEWS, subjects.BACKGROUND_REVIEW_SECONDS),
}


class ReviewedMatch(NamedTuple):
    number: int
    summary: MatchSummary
    view: TableView
    rounds: Sequence[RoundReview]


# It runs in the transaction that finishes a review, and again for the same match after each new judge.
ReviewHandler = Callable[[AsyncConnection, ReviewedMatch], Awaitable[None]]


class Reviewer:
    def __init__(
        self,
        database: Database,
        archive: Archive,
        events: NatsClient,
        workers: Workers,
        handlers: Sequence[ReviewHandler],
    ) -> None:
        self._database = database
        self._archive = archive
        self._events = events
        self._workers = workers
        self._handlers = handlers

    async def review(self, match: Match, asker: Asker) -> Outcome:
        """Goes on from the rounds that are stored. It is also "done" if somebody else has the match."""
        async with self._database.transaction() as db:
            if not await jobs.take(db, match, asker):
                return "done"
        try:
            outcome = await self._review_rounds(match, asker)
        except RefusedError as refusal:
            # An old casual match may be deleted at any time.
            outcome = "done" if refusal.code == ERROR_CODE_NOT_FOUND else "busy"
        except Exception as error:
            log.error("a match cannot be reviewed", match_id=match.id, exc_info=error)
            SET_ASIDE_COUNT.labels("rating").inc()
            outcome = "failed"
        if outcome != "done":
            async with self._database.transaction() as db:
                await (jobs.fail if outcome == "failed" else jobs.give_back)(db, match, asker)
        return outcome

    async def replay(self, match_id: str) -> tuple[MatchSummary, TableView]:
        archived = await self._archive.find(match_id)
        return archived.summary, await archived.replay(self._workers)

    async def _review_rounds(self, match: Match, asker: Asker) -> Outcome:
        summary, view = await self.replay(match.id)
        async with self._database.connection() as db:
            done, _ = await store.count_rounds(db, match.number)
        for at in stepwise(range(done, len(view.rounds))):
            outcome, review = await self._ask_bot(view, at, asker)
            metrics.REVIEWED_ROUNDS.labels(asker, outcome).inc()
            if outcome != "done":
                return outcome
            if at + 1 == len(view.rounds):
                await self._finish(match, summary, view, review)
                return "done"
            async with self._database.transaction() as db:
                if await jobs.lock_match(db, match):
                    await store.add_round(db, match.number, review)
                if not await jobs.renew(db, match, asker):
                    return "done"
        await self._finish(match, summary, view, None)
        return "done"

    async def _finish(
        self, match: Match, summary: MatchSummary, view: TableView, last: RoundReview | None
    ) -> None:
        """Stores the last round with all that follows from the review, so a reader sees both or neither."""
        async with self._database.transaction() as db:
            if await jobs.finish(db, match):
                if last:
                    await store.add_round(db, match.number, last)
                reviewed = ReviewedMatch(match.number, summary, view, await store.rounds_of(db, match.number))
                for handle in self._handlers:
                    await handle(db, reviewed)

    async def _ask_bot(self, view: TableView, at: int, asker: Asker) -> tuple[Outcome, RoundReview]:
        """Asks for the round with index `at`. The review is empty unless the outcome is "done"."""
        if not await self._events.is_ready():
            return "busy", RoundReview()
        asked = RoundToReview(rules=view.rules, rounds=view.rounds[max(0, at - _ROUNDS_BEFORE) : at + 1])
        subject, seconds = _REQUESTS[asker]
        try:
            reply = await self._events.client.request(subject, asked.SerializeToString(), seconds)
        except NoReplyError:
            # A busy bot says so to the background. Silence may be a round that ends the bot's process.
            return "failed" if asker == "background" else "busy", RoundReview()
        except NATS_FAILURES:
            return "busy", RoundReview()
        if subjects.FAILED_HEADER in (reply.headers or {}):
            return "failed", RoundReview()
        review = RoundReview.FromString(reply.data)
        # The reply is empty, or is an older bot's during an upgrade.
        return ("done", review) if review.version >= JUDGE_VERSION else ("busy", RoundReview())
