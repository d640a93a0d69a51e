"""Recording how matches ended, any number in one transaction."""

import json
from collections.abc import Collection, Sequence

from sqlalchemy import select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, TABLE_STATE_PLAYING, Table
from kozel_lobby.storage.queries import among_given
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import seating, store
from kozel_lobby.tables.events import EndedMatch, MatchesEnded
from kozel_lobby.tables.schema import tables
from kozel_lobby.tables.seat_changes import announce_table
from kozel_runtime.stores.statements import Statement

_LOCK_UNFINISHED = Statement(
    select(tables.c.id, tables.c.called_off)
    .where(among_given(tables.c.id), tables.c.state != TABLE_STATE_FINISHED)
    .order_by(tables.c.id)
    .with_for_update()
)
# The tallies are a JSON object by id, since SQL has no array of arrays of different lengths.
_FINISH = Statement(
    text(f"""
        UPDATE lobby.tables
        SET state = {TABLE_STATE_FINISHED},
            finished_at = now(),
            revision = revision + 1,
            tally = ARRAY(SELECT CAST(jsonb_array_elements(CAST(:tallies AS jsonb) -> id) AS int))
        WHERE id = ANY(:ids)
    """)
)
_SAVE_SUMMARIES = Statement(
    text("""
        UPDATE lobby.tables SET result = (CAST(:summaries AS bytea[]))[array_position(:ids, id)]
        WHERE id = ANY(:ids)
    """)
)


async def finish_matches(stores: Stores, results: Sequence[MatchResult]) -> None:
    """Records the end of each match, once however often its result comes."""
    summaries = {result.summary.match_id: result.summary for result in results}
    async with stores.change(replicated=True) as change:
        locked = {row.id: row for row in await _LOCK_UNFINISHED.rows(change.db, ids=list(summaries))}
        if not locked:
            return
        ended = []
        for table in await store.find_tables(change.db, list(locked)):
            was_started = table.state == TABLE_STATE_PLAYING
            ended.append(EndedMatch(table, summaries[table.id], was_started, locked[table.id].called_off))
            _finish(table, summaries[table.id])
        tallies = {match.table.id: list(match.table.tally) for match in ended}
        await _FINISH.run(change.db, ids=list(tallies), tallies=json.dumps(tallies))
        await change.emit(MatchesEnded(ended))
        for match in ended:
            announce_table(change, match.table, seating.seated_ids(match.table))


async def save_summaries(db: AsyncConnection, summaries: Collection[MatchSummary]) -> None:
    """Keeps each summary with its table, for `round_store`. The caller holds the tables' locks."""
    if summaries:
        await _SAVE_SUMMARIES.run(
            db,
            ids=[summary.match_id for summary in summaries],
            summaries=[summary.SerializeToString() for summary in summaries],
        )


def _finish(table: Table, summary: MatchSummary) -> None:
    table.state = TABLE_STATE_FINISHED
    table.revision += 1
    for place in table.places:
        place.given_up = False
    goats = summary.outcome.goats
    tally = list(table.tally) or [0] * len(summary.score)
    table.tally[:] = [wins + bool(goats and side not in goats) for side, wins in enumerate(tally)]
