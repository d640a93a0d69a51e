"""Adds matches to the sums of every two partners, and keeps what a moderator has seen."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Table, func, null, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_api.refusal import not_found
from kozel_rating.fair_play.archived import Reading, SideReading, Two
from kozel_rating.fair_play.schema import partnership_points, partnerships
from kozel_rating.fair_play.sums import Sums
from kozel_rating.storage.bulk import insert_rows, select_by_keys, upsert_rows

MAX_TELLING = 10
IS_FLAGGED = partnerships.c.flagged_at.is_not(None)
_NO_SUMS = astuple(Sums())


@dataclass
class _Partnership:
    """A row of `partnerships`."""

    first_id: str
    second_id: str
    first_match_at: datetime
    last_match_at: datetime
    matches: int = 0
    sums: Sequence[Any] = _NO_SUMS
    p: float = 1
    lowest_p: float = 1
    telling: list[tuple[Any, ...]] = field(default_factory=list)
    flagged_at: datetime | None = None
    seen_by: str | None = None
    seen_at: datetime | None = None
    sums_since_seen: Sequence[Any] | None = None
    returned: bool = False

    def add(self, side: SideReading, at: datetime) -> Sums:
        """Counts a match, and returns the sums with it."""
        sums = sums_from(self.sums) + side.sums
        self.matches += 1
        self.first_match_at, self.last_match_at = min(self.first_match_at, at), max(self.last_match_at, at)
        self.sums, self.p, self.lowest_p = astuple(sums), sums.p, min(self.lowest_p, sums.p)
        self.telling = sorted(map(tuple, [*self.telling, *side.telling]), reverse=True)[:MAX_TELLING]
        if sums.flagged and not self.flagged_at:
            self.flagged_at = at
        if self.sums_since_seen:
            since = sums_from(self.sums_since_seen) + side.sums
            self.sums_since_seen = astuple(since)
            if since.flagged:
                self.seen_by = self.seen_at = self.sums_since_seen = None
                self.returned = True
        return sums


def sums_from(stored: Sequence[Any]) -> Sums:
    moves, excess, variance, log_factors = stored
    return Sums(moves, float(excess), float(variance), tuple(map(float, log_factors)))


def are_the_two(table: Table, two: Two) -> ColumnElement[bool]:
    return (table.c.first_id == two[0]) & (table.c.second_id == two[1])


async def add_matches(db: AsyncConnection, readings: Sequence[Reading]) -> None:
    """Counts rated matches, each once and in order. The caller holds the lock."""
    keys = {side.two for reading in readings for side in reading.sides}
    found = await select_by_keys(db, partnerships, keys)
    rows, points = {(row.first_id, row.second_id): _Partnership(*row) for row in found}, []
    for number, at, sides, _ in readings:
        for side in sides:
            row = rows.setdefault(side.two, _Partnership(*side.two, at, at))
            sums = row.add(side, at)
            points.append((*side.two, row.matches, number, at, sums.z, sums.p))
    await upsert_rows(db, partnerships, [astuple(row) for row in rows.values()])
    await insert_rows(db, partnership_points, points)


async def mark_seen(db: AsyncConnection, two: Two, moderator_id: str, *, undo: bool) -> bool:
    """Returns False for a repeat. Raises NOT_FOUND unless they are flagged. The caller holds the lock."""
    theirs = are_the_two(partnerships, two)
    row = (await db.execute(select(partnerships.c.seen_at).where(theirs, IS_FLAGGED))).first()
    if not row:
        raise not_found("flagged partnership", reason="not_suspected")
    change = update(partnerships).where(theirs)
    if undo:
        await db.execute(change.values(seen_by=None, seen_at=None, sums_since_seen=null()))
    elif not row.seen_at:
        await db.execute(
            change.values(seen_by=moderator_id, seen_at=func.now(), sums_since_seen=_NO_SUMS, returned=False)
        )
    return undo == bool(row.seen_at)
