from datetime import UTC
from typing import NamedTuple

from prometheus_client import Counter
from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.archive_pb2 import MatchSummary
from kozel_api.refusal import bad_request, not_found
from kozel_engine import read_record
from kozel_rating.schema import appearances, matches
from kozel_runtime.credentials import is_table_id
from kozel_runtime.database import Database

PAGE_SIZE = 20
RESULTS = Counter("kozel_results_received", "Results taken from the stream.", ["outcome"])


class Archived(NamedTuple):
    summary: MatchSummary
    record: str


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, result: MatchResult) -> None:
        """Whatever a result leads to belongs in this transaction, so that it happens exactly once."""
        summary = result.summary
        if not is_table_id(summary.match_id):
            raise bad_request("the result names no match")
        read_record(result.record)
        row = insert(matches).values(
            id=summary.match_id,
            finished_at=summary.finished_at.ToDatetime(UTC),
            summary=summary.SerializeToString(),
            record=result.record,
        )
        async with self._database.transaction() as db:
            number = await db.scalar(
                row.on_conflict_do_nothing(index_elements=["id"]).returning(matches.c.number)
            )
            if number is not None:
                played = [
                    {"player_id": seat.player.id, "match_number": number}
                    for seat in summary.seats
                    if seat.player.id
                ]
                await db.execute(insert(appearances).values(played))
        RESULTS.labels("repeat" if number is None else "archived").inc()

    async def find(self, match_id: str) -> Archived:
        if is_table_id(match_id):
            async with self._database.transaction() as db:
                for row in await db.execute(
                    select(matches.c.summary, matches.c.record).where(matches.c.id == match_id)
                ):
                    return Archived(MatchSummary.FromString(row.summary), row.record)
        raise not_found("finished match")

    async def page_of(self, player_id: str, before: int | None) -> tuple[list[MatchSummary], int | None]:
        """The summaries, and what `before` is for the next page, if there is one."""
        number = appearances.c.match_number
        query = (
            select(number, matches.c.summary)
            .join_from(appearances, matches)
            .where(appearances.c.player_id == player_id)
        )
        if before is not None:
            query = query.where(number < before)
        async with self._database.transaction() as db:
            rows = (await db.execute(query.order_by(number.desc()).limit(PAGE_SIZE + 1))).all()
        summaries = [MatchSummary.FromString(row.summary) for row in rows[:PAGE_SIZE]]
        return summaries, rows[PAGE_SIZE - 1].match_number if len(rows) > PAGE_SIZE else None
