"""Tells the table service and the lobby that players can reach the site.

They take a gap in these pulses for an outage, during which no player's deadline runs out.
"""

import asyncio

from kozel.internal.v1.lobby_pb2 import PulseRequest
from kozel.internal.v1.table_pb2 import CheckInRequest
from kozel_gateway.backends.lobby import LobbyClient
from kozel_runtime.contracts.presence import PULSE_SECONDS
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.tasks import periodic


async def send_pulses(
    tables: TableClient,
    lobby: LobbyClient,
    accepts_tickets: asyncio.Event,
    time_scale: float,
) -> None:
    lobby_is_down = False

    async def pulse() -> None:
        nonlocal lobby_is_down
        await tables.call(tables.stub.CheckIn, CheckInRequest(lobby_is_down=lobby_is_down), seconds=2)
        lobby_is_down = True
        await lobby.call(lobby.stub.Pulse, PulseRequest(), seconds=2)
        lobby_is_down = False

    # A gateway that can seat nobody is as good as down.
    await accepts_tickets.wait()
    await periodic(PULSE_SECONDS * min(max(time_scale, 0.25), 1), pulse)
