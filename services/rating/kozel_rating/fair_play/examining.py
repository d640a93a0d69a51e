"""Counts each archived rated match into the evidence, once and oldest first, whichever release archived it.

Files are read outside any transaction, and nothing here takes the ratings' lock, so no result waits for it.
"""

import zlib
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import accumulate

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_rating import metrics
from kozel_rating.archive.replay import SMALL_RECORD_LETTERS
from kozel_rating.archive.schema import matches
from kozel_rating.fair_play import feeder_store, partnership_store
from kozel_rating.fair_play.archived import ArchivedRow, Reading, read_matches
from kozel_rating.fair_play.schema import newcomers, partnerships
from kozel_runtime.jobs import note_round
from kozel_runtime.logs import log
from kozel_runtime.stores.postgres import Database
from kozel_runtime.stores.statements import Statement
from kozel_runtime.workers import Workers

PAUSE_SECONDS = 3
BATCH = 50
MAX_COUNTED_WAITING = 10_000
# A batch ends with the match that passes this, so that a worker is done in time however long the matches are.
_BATCH_LETTERS = 500_000
# Replicas of every release must take the same lock, so its name never changes.
_TAKE_LOCK = Statement(select(func.pg_advisory_xact_lock(zlib.crc32(b"kozel/rating/fair_play"))))
_WAITS = matches.c.rated & matches.c.examined.is_(None)
_OLDEST = select(matches.c.number).where(_WAITS).order_by(matches.c.number)
_WAITING = select(func.count()).select_from(_OLDEST.limit(MAX_COUNTED_WAITING).subquery())
_FIGURES = Statement(
    select(
        _WAITING.scalar_subquery().label("waiting"),
        select(func.count())
        .where(partnership_store.IS_FLAGGED, partnerships.c.seen_at.is_(None))
        .scalar_subquery()
        .label("partners"),
        select(func.count())
        .where(feeder_store.IS_LISTED, newcomers.c.seen_at.is_(None))
        .scalar_subquery()
        .label("feeders"),
    )
)

# Given the numbers of the matches just counted, in the same transaction and under its lock.
OnCounted = Callable[[AsyncConnection, Sequence[int]], Awaitable[None]]


async def lock_evidence(db: AsyncConnection) -> None:
    """Keeps every other transaction, on any replica, from changing the evidence until this one ends."""
    await _TAKE_LOCK.run(db)


async def count_waiting(db: AsyncConnection) -> int:
    return await db.scalar(_WAITING) or 0


async def examine_matches(
    database: Database, workers: Workers, on_counted: OnCounted, batch: int = BATCH
) -> None:
    """Returns when no match waits, or when another replica proves to be at the same work."""
    while await _update_gauges(database):
        note_round()
        async with database.connection() as db:
            found = await db.execute(_OLDEST.add_columns(*matches.c["id", "summary", "record"]).limit(batch))
        rows = [ArchivedRow(*row) for row in found]
        letters = list(accumulate((len(row.record) for row in rows), initial=0))
        rows = [row for row, before in zip(rows, letters, strict=False) if before < _BATCH_LETTERS]
        is_small = letters[-1] <= 2 * SMALL_RECORD_LETTERS
        readings = await workers.run(partial(read_matches, rows), is_small=is_small)
        if await _store(database, rows, readings, on_counted) < len(rows):
            return


async def _update_gauges(database: Database) -> int:
    """Returns how many matches wait."""
    async with database.connection() as db:
        figures = await _FIGURES.first(db)
    metrics.FAIR_PLAY_WAITING.set(figures.waiting)
    metrics.SUSPECTS.labels("partners").set(figures.partners)
    metrics.SUSPECTS.labels("feeders").set(figures.feeders)
    return int(figures.waiting)


async def _store(
    database: Database, rows: Sequence[ArchivedRow], readings: Sequence[Reading], on_counted: OnCounted
) -> int:
    """Marks the matches and counts them in one transaction. Returns how many were still to be counted."""
    readable = [reading.number for reading in readings]
    # A row that is being written waits for the next round, so this can be part of no deadlock.
    free = _OLDEST.where(matches.c.number.in_([row.number for row in rows]))
    free_rows = free.with_for_update(skip_locked=True, key_share=True).cte("free")
    marking = update(matches).where(matches.c.number.in_(select(free_rows)))
    async with database.transaction() as db:
        await lock_evidence(db)
        marked = marking.values(examined=matches.c.number.in_(readable)).returning(matches.c.number)
        taken = set(await db.scalars(marked))
        new = [reading for reading in readings if reading.number in taken]
        await partnership_store.add_matches(db, new)
        await feeder_store.add_results(db, new)
        await on_counted(db, [reading.number for reading in new])
    metrics.FAIR_PLAY_MATCHES.labels("counted").inc(len(new))
    for row in rows:
        if row.number in taken and row.number not in readable:
            metrics.FAIR_PLAY_MATCHES.labels("unreadable").inc()
            log.warning("a match cannot be examined for fair play", match_id=row.id)
    return len(taken)
