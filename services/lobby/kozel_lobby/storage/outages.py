"""Records when players could reach the site, so that no deadline of theirs runs out during an outage.

Each gateway sends a pulse that passes through all that it takes to sit down and play: the table service,
Redis, the lobby and PostgreSQL. A gap in the pulses is an outage, whatever caused it. A pulse may also say
that its gateway has been slow, which is enough to stop the clock of a ready check.
"""

import math
from datetime import timedelta

from sqlalchemy import Boolean, Column, DateTime, Float, Table, case, cast, extract, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.storage.queries import seconds_since
from kozel_lobby.storage.schema import metadata
from kozel_runtime.contracts.presence import LONGEST_PULSE_GAP_SECONDS

# Its one row describes the latest unbroken run of pulses.
_uptime = Table(
    "uptime",
    metadata,
    Column("id", Boolean, primary_key=True),
    Column("first_pulse_at", DateTime(timezone=True), nullable=False),
    Column("last_pulse_at", DateTime(timezone=True), nullable=False),
    Column("slow_at", DateTime(timezone=True)),
)
_IS_UNBROKEN = _uptime.c.last_pulse_at > func.now() - timedelta(seconds=LONGEST_PULSE_GAP_SECONDS)

_NOTE_PULSE = (
    insert(_uptime)
    .values(id=True, first_pulse_at=func.now(), last_pulse_at=func.now())
    .on_conflict_do_update(
        index_elements=[_uptime.c.id],
        set_={
            "first_pulse_at": case((_IS_UNBROKEN, _uptime.c.first_pulse_at), else_=func.now()),
            "last_pulse_at": func.greatest(_uptime.c.last_pulse_at, func.now()),
        },
    )
)
_SECONDS_UP = select(cast(extract("epoch", func.now() - _uptime.c.first_pulse_at), Float)).where(_IS_UNBROKEN)
_LAST_PULSE = select(cast(extract("epoch", _uptime.c.last_pulse_at), Float))
_NOTE_SLOWNESS = update(_uptime).values(slow_at=func.clock_timestamp())
_SECONDS_SINCE_SLOW = select(seconds_since(_uptime.c.slow_at))


async def note_slowness(db: AsyncConnection) -> None:
    await db.execute(_NOTE_SLOWNESS)


async def seconds_since_slowness(db: AsyncConnection) -> float:
    seconds: float | None = await db.scalar(_SECONDS_SINCE_SLOW)
    return math.inf if seconds is None else seconds


async def note_pulse(db: AsyncConnection) -> None:
    await db.execute(_NOTE_PULSE)


async def seconds_since_outage(db: AsyncConnection) -> float:
    """Returns how long the site has worked without a break, or 0 during an outage."""
    return max(await db.scalar(_SECONDS_UP) or 0, 0)


async def last_worked_at(db: AsyncConnection) -> float:
    """Returns the time of the last pulse. Deadlines go by it, since an outage takes seconds to show.

    Read it before the other two, so that it is never later than an outage or a slowness that they miss.
    """
    return await db.scalar(_LAST_PULSE) or 0
