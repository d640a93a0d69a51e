"""Records when players could reach the site, so that no deadline of theirs runs out during an outage.

Each gateway sends a pulse that passes through all that it takes to sit down and play: the table service,
Redis, the lobby and PostgreSQL. A gap in the pulses is an outage, whatever caused it. A pulse may also say
that its gateway has been slow, which is enough to stop the clock of a ready check.
"""

import math
from datetime import timedelta
from typing import NamedTuple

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
_NOTE_SLOWNESS = update(_uptime).values(slow_at=func.clock_timestamp())
_READ = select(
    cast(extract("epoch", _uptime.c.last_pulse_at), Float),
    cast(case((_IS_UNBROKEN, extract("epoch", func.now() - _uptime.c.first_pulse_at)), else_=0), Float),
    seconds_since(_uptime.c.slow_at),
)


class Uptime(NamedTuple):
    # The time of the last pulse. Deadlines go by it, since an outage takes seconds to show.
    worked_at: float
    # How long the site has worked without a break, or 0 during an outage.
    seconds_up: float
    seconds_since_slow: float


async def note_pulse(db: AsyncConnection) -> None:
    await db.execute(_NOTE_PULSE)


async def note_slowness(db: AsyncConnection) -> None:
    await db.execute(_NOTE_SLOWNESS)


async def read_uptime(db: AsyncConnection) -> Uptime:
    worked_at, seconds_up, since_slow = (await db.execute(_READ)).first() or (0, 0, None)
    return Uptime(worked_at, max(seconds_up, 0), math.inf if since_slow is None else since_slow)
