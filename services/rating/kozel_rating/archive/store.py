from collections.abc import Sequence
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
from kozel_rating.archive.sides import subjects_of
from kozel_rating.ratings import store as ledger
from kozel_rating.ratings.verdicts import can_be_rated
from kozel_rating.stats import profiles
from kozel_rating.stats.counts import is_listed
from kozel_rating.storage.bulk import add
from kozel_rating.storage.schema import appearances, changes, matches
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.logs import log
from kozel_runtime.stores.postgres import Database

PAGE_SIZE = 20
_ADD = insert(matches).on_conflict_do_nothing(index_elements=["id"]).returning(matches.c.number)


class Archived(NamedTuple):
    summary: MatchSummary
    record: str


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, result: MatchResult) -> None:
        """Whatever a result leads to belongs in this transaction, so that it happens exactly once."""
        if not is_table_id(result.summary.match_id):
            raise bad_request("the result names no match")
        read_record(result.record)
        summary = _as_kept(result.summary)
        row = {
            "id": summary.match_id,
            "finished_at": summary.finished_at.ToDatetime(UTC),
            "rated": summary.rated,
            "summary": summary.SerializeToString(),
            "record": result.record,
            "recounted": True,
        }
        async with self._database.transaction() as db:
            if summary.rated:
                # Before it has a number, so that the numbers are the order in which results were applied.
                await ledger.take_turn(db)
            number = await db.scalar(_ADD, row)
            if number is not None:
                played = [(subject, number, is_listed(summary)) for subject in subjects_of(summary)]
                await add(db, appearances, played)
                await profiles.count(db, summary)
                if summary.rated:
                    await add(db, changes, await ledger.apply(db, ledger.LIVE, {number: summary}))
        metrics.RESULTS.labels("repeat" if number is None else "archived").inc()

    async def find(self, match_id: str) -> Archived:
        if is_table_id(match_id):
            query = select(*matches.c["number", "summary", "record"]).where(matches.c.id == match_id)
            async with self._database.transaction() as db:
                for row in await db.execute(query):
                    [summary] = await _summaries(db, [row])
                    return Archived(summary, row.record)
        raise not_found("finished match")

    async def page_of(
        self, subject_id: str, before: int | None, size: int = PAGE_SIZE, *, private_too: bool
    ) -> tuple[list[MatchSummary], int | None]:
        """The summaries, and what `before` is for the next page, if there is one."""
        number = appearances.c.match_number
        numbers = select(number).where(appearances.c.subject_id == subject_id, ~is_deleted(subject_id))
        if before is not None:
            numbers = numbers.where(number < before)
        if not private_too:
            numbers = numbers.where(appearances.c.listed)
        page = numbers.order_by(number.desc()).limit(size + 1)
        query = select(*matches.c["number", "summary"]).where(matches.c.number.in_(page))
        async with self._database.transaction() as db:
            rows = (await db.execute(query.order_by(matches.c.number.desc()))).all()
            return await _summaries(db, rows[:size]), rows[size - 1].number if len(rows) > size else None


def _as_kept(given: MatchSummary) -> MatchSummary:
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


async def _summaries(db: AsyncConnection, rows: Sequence[Row[*tuple[Any, ...]]]) -> list[MatchSummary]:
    summaries = {row.number: MatchSummary.FromString(row.summary) for row in rows}
    if rated := [number for number, summary in summaries.items() if summary.rated]:
        for number, made in (await ledger.changes_in(db, rated)).items():
            summaries[number].rating_changes.extend(made)
    return list(summaries.values())
