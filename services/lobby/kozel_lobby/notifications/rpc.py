from collections.abc import AsyncIterator, Sequence

from kozel.internal.v1 import lobby_pb2 as pb
from kozel_api.refusal import unavailable
from kozel_lobby.accounts import session_store
from kozel_lobby.notifications.streams import NoticeStreams
from kozel_lobby.storage import outages
from kozel_lobby.storage.notices import MAX_REVOKED
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Context


class NotificationService:
    """The methods of DirectoryService that keep a gateway up to date."""

    def __init__(self, stores: Stores, streams: NoticeStreams) -> None:
        self._stores = stores
        self._streams = streams

    async def ReportPresence(
        self, request: pb.ReportPresenceRequest, context: Context
    ) -> pb.ReportPresenceResponse:
        player_ids = {}
        if request.new_sessions:
            async with self._stores.transaction() as db:
                player_ids = await session_store.players_of_sessions(db, request.new_sessions)
        await self._stores.presence.note([*request.player_ids, *player_ids.values()])
        return pb.ReportPresenceResponse(player_ids=player_ids)

    async def Pulse(self, request: pb.PulseRequest, context: Context) -> pb.PulseResponse:
        if not await self._streams.is_ready():
            raise unavailable("Redis")
        async with self._stores.transaction() as db:
            await outages.note_pulse(db)
            if request.was_slow:
                await outages.note_slowness(db)
        return pb.PulseResponse()

    async def StreamNotices(
        self, request: pb.StreamNoticesRequest, context: Context
    ) -> AsyncIterator[pb.StreamNoticesResponse]:
        async for notice in self._streams.stream(self._read_ended):
            yield notice

    async def _read_ended(self) -> Sequence[str]:
        async with self._stores.connection() as db:
            return await session_store.lately_ended_sessions(db, MAX_REVOKED)
