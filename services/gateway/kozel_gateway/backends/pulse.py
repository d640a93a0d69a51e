"""Tells the table service and the lobby that players can reach the site.

They take a gap in these pulses for an outage, during which no player's deadline runs out. A pulse
also says whether this gateway has been slow, which stops the clocks of ready checks.
"""

import asyncio
import time

from kozel.internal.v1.lobby_pb2 import PulseRequest
from kozel.internal.v1.table_pb2 import CheckInRequest
from kozel_gateway.backends.lobby import LobbyClient
from kozel_runtime.contracts.presence import PULSE_SECONDS, SLOW_SECONDS
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.tasks import periodic


async def send_pulses(
    tables: TableClient,
    lobby: LobbyClient,
    accepts_tickets: asyncio.Event,
    time_scale: float,
) -> None:
    # A gateway that can seat nobody is as good as down.
    await accepts_tickets.wait()
    seconds = PULSE_SECONDS * min(max(time_scale, 0.25), 1)
    lobby_is_down, was_slow, sent_at = False, False, time.monotonic()

    async def pulse() -> None:
        nonlocal lobby_is_down, was_slow, sent_at
        await tables.call(tables.stub.CheckIn, CheckInRequest(lobby_is_down=lobby_is_down), seconds=2)
        # Whatever has delayed this pulse has delayed the players' notices too.
        is_late, sent_at = time.monotonic() - sent_at > seconds + SLOW_SECONDS, time.monotonic()
        was_slow = lobby.queue.take_slowness() or is_late or was_slow
        lobby_is_down = True
        await lobby.call(lobby.stub.Pulse, PulseRequest(was_slow=was_slow), seconds=2)
        lobby_is_down = was_slow = False

    await periodic(seconds, pulse)
