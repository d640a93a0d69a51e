"""Works every rating out again from the archive, without voided matches.

It rates into temporary tables, and writes to the real ones only what differs. So it holds one batch in
memory, leaves pages as fast as they were, and changes nothing that anybody sees before it commits.
"""

import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from sqlalchemy import ColumnElement, MetaData, Table, delete, exists, func, insert, select, text, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.rating_pb2 import RecomputeResponse
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.errors_pb2 import ERROR_CODE_FORBIDDEN, ERROR_CODE_UNAVAILABLE
from kozel_api.refusal import RefusedError
from kozel_rating.archive.schema import matches
from kozel_rating.archive.voided import is_voided
from kozel_rating.ratings.retention import RECENT_WINS_KEPT
from kozel_rating.ratings.schema import changes
from kozel_rating.ratings.store import LIVE, Change, RatingTables, apply_matches, lock_ratings
from kozel_rating.storage.bulk import insert_rows
from kozel_runtime.jobs import stepwise
from kozel_runtime.logs import log
from kozel_runtime.stores.postgres import Database

BATCH = 500
_STATEMENT_SECONDS = 600
_LOCK = zlib.crc32(b"kozel/rating/recompute")
# Giving up loses all the work done so far.
_LOCK_WAIT_MS = 30_000
_NEEDS_TEMPORARY = "recomputing needs temporary tables: GRANT TEMPORARY ON DATABASE to the rating's role"
_DRAFT = RatingTables(*(table.to_metadata(MetaData(), schema="pg_temp") for table in LIVE))


async def recompute(database: Database, batch: int = BATCH) -> RecomputeResponse:
    async with alone(database) as db:
        if not db:
            raise RefusedError(ERROR_CODE_UNAVAILABLE, "the ratings are being recomputed: try again later")
        response = await publish(db, await draft(db, batch))
    log.info(
        "ratings recomputed", matches=response.matches, ratings=response.ratings, changed=response.changed
    )
    return response


@asynccontextmanager
async def alone(database: Database) -> AsyncIterator[AsyncConnection | None]:
    """Opens the transaction of a recomputation, or yields None if one is running on any replica."""
    async with database.transaction(seconds=_STATEMENT_SECONDS) as db:
        yield db if await db.scalar(select(func.pg_try_advisory_xact_lock(_LOCK))) else None


async def draft(db: AsyncConnection, batch: int = BATCH) -> int:
    """Rates every match that counts into the temporary tables, and returns how many there are.

    New results go on being rated until it has caught up with them. It returns holding the ratings' lock.
    """
    if not await db.scalar(select(func.has_database_privilege(func.current_database(), "TEMPORARY"))):
        raise RefusedError(ERROR_CODE_FORBIDDEN, _NEEDS_TEMPORARY)
    for table in LIVE:
        key = ", ".join(column.name for column in table.primary_key)
        layout = f"LIKE {table.fullname}, PRIMARY KEY ({key})"
        await db.execute(text(f"CREATE TEMPORARY TABLE {table.name} ({layout}) ON COMMIT DROP"))
    done, last, is_locked = 0, 0, False
    for _ in stepwise(count()):
        # Rated matches commit in the order of their numbers, so none can turn up before `last`.
        summaries = await _rated_after(db, last, batch)
        if summaries:
            first, last = last + 1, max(summaries)
            await _correct_changes(db, first, last, await apply_matches(db, _DRAFT, summaries))
            done += len(summaries)
        if len(summaries) < batch:
            if is_locked:
                break
            await lock_ratings(db, timeout_ms=_LOCK_WAIT_MS)
            is_locked = True
    await db.execute(delete(changes).where(changes.c.match_number > last))
    return done


async def publish(db: AsyncConnection, rated: int) -> RecomputeResponse:
    """Makes the ratings equal to their draft, which is of so many matches."""
    stale = _DRAFT.recent_wins.c.at < func.now() - RECENT_WINS_KEPT
    await db.execute(delete(_DRAFT.recent_wins).where(stale))
    await _correct_table(db, LIVE.recent_wins, _DRAFT.recent_wins)
    return RecomputeResponse(
        matches=rated,
        ratings=(await db.execute(select(func.count()).select_from(_DRAFT.ratings))).scalar_one(),
        changed=await _correct_table(db, LIVE.ratings, _DRAFT.ratings),
    )


async def _rated_after(db: AsyncConnection, number: int, most: int) -> dict[int, MatchSummary]:
    query = select(matches.c.number, matches.c.summary).where(matches.c.rated, matches.c.number > number)
    rows = await db.execute(query.where(~is_voided(matches.c.number)).order_by(matches.c.number).limit(most))
    return {row.number: MatchSummary.FromString(row.summary) for row in rows}


async def _correct_changes(db: AsyncConnection, first: int, last: int, right: list[Change]) -> None:
    in_batch = changes.c.match_number.between(first, last)
    if {Change(*row) for row in await db.execute(select(changes).where(in_batch))} != set(right):
        await db.execute(delete(changes).where(in_batch))
        await insert_rows(db, changes, right)


async def _correct_table(db: AsyncConnection, live: Table, draft: Table) -> int:
    """Makes `live` equal to its draft, and returns how many rows were wrong, missing or extra."""
    right = draft.alias("draft")

    def same(*names: str) -> ColumnElement[bool]:
        return tuple_(*live.c[names]) == tuple_(*right.c[names])

    # The temporary table has no statistics, since autovacuum cannot see it.
    await db.execute(text(f"ANALYZE {draft.fullname}"))
    same_key = same(*(column.name for column in live.primary_key))
    extra = await db.execute(delete(live).where(~exists().where(same_key)))
    await db.execute(delete(live).where(~exists().where(same(*live.c.keys()))))
    missing = insert(live).from_select(list(live.c), select(right).where(~exists().where(same_key)))
    return extra.rowcount + (await db.execute(missing.execution_options(preserve_rowcount=True))).rowcount
