"""Tells the table service and the lobby that players can get in. While none can, nobody loses by it."""

from kozel.internal.v1.lobby_pb2 import PulseRequest
from kozel.internal.v1.lobby_pb2_grpc import DirectoryServiceStub
from kozel.internal.v1.table_pb2 import CheckInRequest
from kozel_runtime.chores import every
from kozel_runtime.presence import PULSE_SECONDS
from kozel_runtime.rpc_client import Peer
from kozel_runtime.tables import Tables


async def send_pulses(tables: Tables, lobby: Peer[DirectoryServiceStub], time_scale: float) -> None:
    async def pulse() -> None:
        await tables.call(tables.stub.CheckIn, CheckInRequest(), seconds=2)
        await lobby.call(lobby.stub.Pulse, PulseRequest(), seconds=2)

    await every(PULSE_SECONDS * min(max(time_scale, 0.25), 1), pulse)
