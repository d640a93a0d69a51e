"""Asks the bots for puzzles in reviewed public matches, a round at a time."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert

from kozel.internal.v1.puzzle_store_pb2 import MinedRound, RoundToMine
from kozel.v1.review_pb2 import RoundReview
from kozel_api.accuracy import JUDGE_VERSION
from kozel_api.puzzles import may_hold_puzzle
from kozel_rating import metrics
from kozel_rating.archive.schema import matches
from kozel_rating.archive.store import Archive
from kozel_rating.puzzles import store
from kozel_rating.puzzles.schema import searches
from kozel_rating.reviews.store import rounds_of
from kozel_runtime.contracts.subjects import PUZZLE_SEARCH_SECONDS, PUZZLE_SEARCHES
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient
from kozel_runtime.stores.postgres import Database
from kozel_runtime.workers import Workers

PAUSE_SECONDS = 30
PATIENCE_SECONDS = 2 * PUZZLE_SEARCH_SECONDS
NEWEST_MATCHES = 10_000
# Until then its players may be reading its review, which needs the bots more.
MIN_AGE = timedelta(minutes=10)
# It is not given up when no bot answers, so that match waits and the others get their turn.
_LEASE = timedelta(minutes=10)
_MATCHES_A_RUN = 20
_OUTCOMES = {name: metrics.PUZZLE_SEARCHES.labels(name) for name in ("found", "nothing", "unanswered")}


class _Search(NamedTuple):
    match_id: str
    next_round: int
    rounds: list[RoundReview]


class PuzzleMining:
    def __init__(
        self, database: Database, archive: Archive, events: NatsClient, workers: Workers, most: int
    ) -> None:
        self._database = database
        self._archive = archive
        self._workers = workers
        self._events = events
        self._most = most

    async def search_for_puzzles(self) -> None:
        """Has at most one round searched, unless the site has found enough puzzles."""
        async with self._database.transaction() as db:
            found = await store.count_found(db)
        metrics.PUZZLES_FOUND.set(found)
        for _ in range(_MATCHES_A_RUN if found < self._most else 0):
            search = await self._take_match()
            if search is None or await self._search(search):
                return

    async def _take_match(self) -> _Search | None:
        """Takes a lease on the newest reviewed match that has rounds left to search."""
        is_free = searches.c.next_round.is_not(None) & (searches.c.taken_until <= func.now())
        newest = select(func.max(matches.c.number)).correlate(None).scalar_subquery()
        waiting = (
            select(matches.c.id, matches.c.number)
            .select_from(matches.outerjoin(searches))
            .where(matches.c.number > newest - NEWEST_MATCHES, matches.c.finished_at < func.now() - MIN_AGE)
            .where(matches.c.review_version >= JUDGE_VERSION, searches.c.match_id.is_(None) | is_free)
            .order_by(matches.c.number.desc())
            .limit(1)
            .with_for_update(of=matches, skip_locked=True, key_share=True)
        )
        lease = {"taken_until": func.now() + _LEASE}
        async with self._database.transaction() as db:
            row = (await db.execute(waiting)).first()
            if row is None:
                return None
            claim = insert(searches).values(match_id=row.id, next_round=0, **lease)
            claim = claim.on_conflict_do_update(index_elements=["match_id"], set_=lease, where=is_free)
            next_round = await db.scalar(claim.returning(searches.c.next_round))
            return (
                None if next_round is None else _Search(row.id, next_round, await rounds_of(db, row.number))
            )

    async def _search(self, search: _Search) -> bool:
        """Has the match's next promising round searched. Returns False if there is none."""
        archived = await self._archive.find(search.match_id)
        summary = archived.summary
        rounds = search.rounds if summary.public else []
        promising = (
            at for at in range(search.next_round, len(rounds)) if may_hold_puzzle(summary.rules, rounds[at])
        )
        at = next(promising, None)
        if at is None:
            await self._store(search.match_id, MinedRound(), None)
            return False
        view = await archived.replay(self._workers)
        played = view.rounds[max(0, at - 1) : at + 1]
        answer = await self._ask(RoundToMine(rules=view.rules, rounds=played, review=rounds[at]))
        if answer.done:
            await self._store(search.match_id, answer, at + 1)
        _OUTCOMES["unanswered" if not answer.done else "found" if answer.puzzles else "nothing"].inc()
        return True

    async def _store(self, match_id: str, answer: MinedRound, next_round: int | None) -> None:
        progress = update(searches).where(searches.c.match_id == match_id)
        async with self._database.transaction() as db:
            await store.add_found(db, answer.puzzles)
            await db.execute(progress.values(next_round=next_round, taken_until=func.now()))

    async def _ask(self, asked: RoundToMine) -> MinedRound:
        """Returns a bot's answer, which is not `done` if none gave one."""
        if not await self._events.is_ready():
            return MinedRound()
        try:
            reply = await self._events.client.request(
                PUZZLE_SEARCHES, asked.SerializeToString(), PUZZLE_SEARCH_SECONDS
            )
        except NATS_FAILURES:
            return MinedRound()
        return MinedRound.FromString(reply.data)
