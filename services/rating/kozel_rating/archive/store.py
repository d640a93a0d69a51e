"""Stores each finished match once, and reads matches and histories back."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import UTC
from typing import Any, NamedTuple

from sqlalchemy import Row, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.player_pb2 import Pair
from kozel_api.refusal import bad_request, not_found
from kozel_engine import read_record
from kozel_rating import metrics
from kozel_rating.archive.hidden import is_deleted
from kozel_rating.archive.match_kinds import can_be_rated, is_listed
from kozel_rating.archive.schema import appearances, matches
from kozel_rating.archive.sides import subjects_of
from kozel_rating.storage.bulk import insert_rows
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.logs import log
from kozel_runtime.stores.postgres import Database

PAGE_SIZE = 20
_INSERT = insert(matches).on_conflict_do_nothing(index_elements=["id"]).returning(matches.c.number)


class ArchivedMatch(NamedTuple):
    summary: MatchSummary
    record: str


class Handlers(NamedTuple):
    """What the higher packages do inside the archive's transactions. `main` lists them."""

    # Before the match has a number. These also run for a match that proves to be stored already.
    before_add: Sequence[Callable[[AsyncConnection, MatchSummary], Awaitable[None]]]
    # Exactly once for each match, with its number.
    after_add: Sequence[Callable[[AsyncConnection, int, MatchSummary], Awaitable[None]]]
    # With the summaries that have been read, by number, to add to them.
    after_read: Sequence[Callable[[AsyncConnection, Mapping[int, MatchSummary]], Awaitable[None]]]


class Archive:
    def __init__(self, database: Database, handlers: Handlers) -> None:
        self._database = database
        self._handlers = handlers

    async def add(self, result: MatchResult) -> None:
        """Stores a result and runs the handlers, in one transaction. A repeated result changes nothing."""
        if not is_table_id(result.summary.match_id):
            raise bad_request("the result names no match")
        read_record(result.record)
        summary = _to_store(result.summary)
        row = {
            "id": summary.match_id,
            "finished_at": summary.finished_at.ToDatetime(UTC),
            "rated": summary.rated,
            "summary": summary.SerializeToString(),
            "record": result.record,
            "recounted": True,
        }
        async with self._database.transaction() as db:
            for prepare in self._handlers.before_add:
                await prepare(db, summary)
            number = await db.scalar(_INSERT, row)
            if number is not None:
                played = [(subject, number, is_listed(summary)) for subject in subjects_of(summary)]
                await insert_rows(db, appearances, played)
                for handle in self._handlers.after_add:
                    await handle(db, number, summary)
        metrics.RESULTS.labels("repeat" if number is None else "archived").inc()

    async def find(self, match_id: str) -> ArchivedMatch:
        """Returns the match, or raises NOT_FOUND."""
        if is_table_id(match_id):
            query = select(*matches.c["number", "summary", "record"]).where(matches.c.id == match_id)
            async with self._database.transaction() as db:
                for row in await db.execute(query):
                    [summary] = await self._summaries(db, [row])
                    return ArchivedMatch(summary, row.record)
        raise not_found("finished match")

    async def history(
        self, subject_id: str, before: int | None, size: int = PAGE_SIZE, *, include_private: bool
    ) -> tuple[list[MatchSummary], int | None]:
        """Returns a page of a subject's matches, newest first, and the next page's `before`, if any."""
        number = appearances.c.match_number
        numbers = select(number).where(appearances.c.subject_id == subject_id, ~is_deleted(subject_id))
        if before is not None:
            numbers = numbers.where(number < before)
        if not include_private:
            numbers = numbers.where(appearances.c.listed)
        page = numbers.order_by(number.desc()).limit(size + 1)
        query = select(*matches.c["number", "summary"]).where(matches.c.number.in_(page))
        async with self._database.transaction() as db:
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


def _to_store(given: MatchSummary) -> MatchSummary:
    """Returns a copy without names or rating changes, which is rated only if it can be."""
    summary = MatchSummary()
    summary.CopyFrom(given)
    summary.ClearField("rating_changes")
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
