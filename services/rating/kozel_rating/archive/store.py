"""Stores each finished match once, and reads matches and histories back."""

import json
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from datetime import UTC
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, func, select, true
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.player_pb2 import Pair
from kozel.v1.table_pb2 import TableView
from kozel_api.refusal import bad_request, not_found
from kozel_engine import Rules
from kozel_engine.record import FORMAT
from kozel_rating import metrics
from kozel_rating.archive.hidden import is_deleted
from kozel_rating.archive.match_kinds import can_be_rated, is_listed
from kozel_rating.archive.replay import SMALL_RECORD_LETTERS, replay_of
from kozel_rating.archive.schema import appearances, matches
from kozel_rating.archive.sides import subjects_of
from kozel_rating.storage.bulk import encoded, insert_rows, relation_of
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.logs import log
from kozel_runtime.stores.postgres import Database
from kozel_runtime.stores.statements import Statement
from kozel_runtime.workers import Workers

PAGE_SIZE = 20
_NUMBERED = select(
    func.nextval("rating.matches_number_seq").label("number"),
    relation_of(matches.c["id", "finished_at", "rated", "summary", "record"]),
    true().label("recounted"),
).cte("numbered")
# Matches are numbered in the order given, but inserted by id: otherwise two replicas that have some of the
# same results could each wait for the other.
_INSERT = Statement(
    insert(matches)
    .from_select(_NUMBERED.c.keys(), select(_NUMBERED).order_by(_NUMBERED.c.id))
    .on_conflict_do_nothing(index_elements=["id"])
    .returning(matches.c.number, matches.c.id)
)
_SUMMARY = select(*matches.c["number", "summary"]).where(matches.c.id == bindparam("match"))
_FIND_SUMMARY, _FIND = Statement(_SUMMARY), Statement(_SUMMARY.add_columns(matches.c.record))


class ArchivedMatch(NamedTuple):
    summary: MatchSummary
    record: str

    async def replay(self, workers: Workers, reader_id: str = "", caller: str = "") -> TableView:
        job = partial(replay_of, self.summary, self.record, reader_id)
        return await workers.run(job, caller=caller, is_small=len(self.record) <= SMALL_RECORD_LETTERS)


class Handlers(NamedTuple):
    """What the higher packages do inside the archive's transactions. `main` lists them."""

    # Before the matches have numbers. These also run for matches that prove to be stored already.
    before_add: Sequence[Callable[[AsyncConnection, Collection[MatchSummary]], Awaitable[None]]]
    # With the new matches, by number and in order. Each match comes exactly once.
    after_add: Sequence[Callable[[AsyncConnection, Mapping[int, MatchSummary]], Awaitable[None]]]
    # With the summaries that have been read, by number, to add to them.
    after_read: Sequence[Callable[[AsyncConnection, Mapping[int, MatchSummary]], Awaitable[None]]]


class Archive:
    def __init__(self, database: Database, handlers: Handlers) -> None:
        self._database = database
        self._handlers = handlers

    async def add(self, results: Sequence[MatchResult]) -> None:
        """Stores results in order and runs the handlers, in one transaction. A repeat changes nothing."""
        given: dict[str, ArchivedMatch] = {}
        for result in results:
            _check(result)
            given.setdefault(result.summary.match_id, ArchivedMatch(_to_store(result.summary), result.record))
        async with self._database.transaction(replicated=True) as db:
            for prepare in self._handlers.before_add:
                await prepare(db, [match.summary for match in given.values()])
            added = await _insert_new(db, given)
            played = [
                (subject, number, is_listed(summary))
                for number, summary in added.items()
                for subject in subjects_of(summary)
            ]
            # Not in a pipeline: no time-out of the server's would free the lock of a replica frozen in one.
            await insert_rows(db, appearances, played)
            for handle in self._handlers.after_add:
                await handle(db, added)
        for outcome, count in (("archived", len(added)), ("repeat", len(results) - len(added))):
            if count:
                metrics.RESULTS.labels(outcome).inc(count)

    async def find(self, match_id: str, *, with_record: bool = True) -> ArchivedMatch:
        """Returns the match, or raises NOT_FOUND."""
        if is_table_id(match_id):
            async with self._database.connection() as db:
                if row := await (_FIND if with_record else _FIND_SUMMARY).first(db, match=match_id):
                    [summary] = await self._summaries(db, [row])
                    return ArchivedMatch(summary, row.record if with_record else "")
        raise not_found("finished match")

    async def history(
        self, subject_id: str, is_pair: bool, reader_id: str, before: int | None, size: int
    ) -> tuple[list[MatchSummary], int | None]:
        """Returns a page of a subject's matches, newest first, and the next page's `before`, if any."""
        number = appearances.c.match_number
        numbers = select(number).where(appearances.c.subject_id == subject_id, ~is_deleted(subject_id))
        if before is not None:
            numbers = numbers.where(number < before)
        async with self._database.transaction() as db:
            if not await is_own(db, subject_id, is_pair, reader_id):
                numbers = numbers.where(appearances.c.listed)
            page = numbers.order_by(number.desc()).limit(size + 1)
            query = select(*matches.c["number", "summary"]).where(matches.c.number.in_(page))
            rows = (await db.execute(query.order_by(matches.c.number.desc()))).all()
            next_before = rows[size - 1].number if len(rows) > size else None
            return await self._summaries(db, rows[:size]), next_before

    async def _summaries(
        self, db: AsyncConnection, rows: Sequence[Row[*tuple[Any, ...]]]
    ) -> list[MatchSummary]:
        summaries = {row.number: MatchSummary.FromString(row.summary) for row in rows}
        for complete in self._handlers.after_read:
            await complete(db, summaries)
        return list(summaries.values())


async def is_own(db: AsyncConnection, subject_id: str, is_pair: bool, reader_id: str) -> bool:
    """Returns whether the subject is the reader or one of their pairs, whose private matches they may see."""
    if not (is_pair and reader_id):
        return subject_id == reader_id
    # A pair's two players never change, so any of its matches tells.
    played = select(matches.c.summary).join(appearances).where(appearances.c.subject_id == subject_id)
    seats = MatchSummary.FromString(await db.scalar(played.limit(1)) or b"").seats
    return any((seat.player.id, seat.pair.id) == (reader_id, subject_id) for seat in seats)


def _check(result: MatchResult) -> None:
    """Raises unless this release knows the match file's format and rules.

    Its moves are not read: the table service's own engine has written them.
    """
    file = json.loads(result.record)
    if not is_table_id(result.summary.match_id) or file.get("format") != FORMAT:
        raise bad_request("the result names no match, or has no match file")
    Rules.from_dict(file["rules"])


async def _insert_new(db: AsyncConnection, given: Mapping[str, ArchivedMatch]) -> dict[int, MatchSummary]:
    """Inserts the matches that are not stored yet, and returns them by number, in order."""
    rows = [
        (id_, summary.finished_at.ToDatetime(UTC), summary.rated, summary.SerializeToString(), record)
        for id_, (summary, record) in given.items()
    ]
    inserted = await _INSERT.rows(db, rows=encoded(rows))
    return {number: given[id_].summary for number, id_ in sorted(inserted)}


def _to_store(given: MatchSummary) -> MatchSummary:
    """Returns a copy without names or rating changes, which is rated only if it can be."""
    summary = MatchSummary()
    summary.CopyFrom(given)
    summary.ClearField("rating_changes")
    summary.ClearField("voided")
    for seat in summary.seats:
        # A name kept here would outlive its owner's deleting it.
        if seat.HasField("player"):
            seat.player.name = ""
        if seat.HasField("pair"):
            seat.pair.CopyFrom(Pair(id=seat.pair.id))
    if summary.rated and not can_be_rated(summary):
        log.warning("a match that cannot be rated is archived as casual", match_id=summary.match_id)
        summary.rated = False
    return summary
