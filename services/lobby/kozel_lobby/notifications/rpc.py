from collections.abc import AsyncIterator

from kozel.internal.v1 import lobby_pb2 as pb
from kozel.internal.v1.lobby_pb2_grpc import DirectoryServiceServicer
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel_api.refusal import RefusedError, unavailable
from kozel_lobby.accounts import store as accounts
from kozel_lobby.moderation.sanctions import Sanctions
from kozel_lobby.people import pairs
from kozel_lobby.privacy.downloads import Downloads
from kozel_lobby.storage import outages
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Context


class DirectoryService(DirectoryServiceServicer):
    def __init__(self, stores: Stores, sanctions: Sanctions, downloads: Downloads) -> None:
        self._stores = stores
        self._sanctions = sanctions
        self._downloads = downloads

    async def Authenticate(
        self, request: pb.AuthenticateRequest, context: Context
    ) -> pb.AuthenticateResponse:
        async with self._stores.transaction() as db:
            player_ids = await accounts.players_of_sessions(db, [request.session])
        if not player_ids:
            raise RefusedError(ERROR_CODE_NOT_SIGNED_IN, "there is no such session")
        return pb.AuthenticateResponse(player_id=player_ids[request.session])

    async def GetPlayers(self, request: pb.GetPlayersRequest, context: Context) -> pb.GetPlayersResponse:
        async with self._stores.transaction() as db:
            return pb.GetPlayersResponse(
                players=(await accounts.find_players(db, request.player_ids)).values()
                if request.player_ids
                else (),
                pairs=(await pairs.find_pairs(db, request.pair_ids)).values() if request.pair_ids else (),
            )

    async def ReportPresence(
        self, request: pb.ReportPresenceRequest, context: Context
    ) -> pb.ReportPresenceResponse:
        player_ids = {}
        if request.new_sessions:
            async with self._stores.transaction() as db:
                player_ids = await accounts.players_of_sessions(db, request.new_sessions)
        await self._stores.presence.note([*request.player_ids, *player_ids.values()])
        return pb.ReportPresenceResponse(player_ids=player_ids)

    async def Pulse(self, request: pb.PulseRequest, context: Context) -> pb.PulseResponse:
        if not await self._stores.notices.is_ready():
            raise unavailable("Redis")
        async with self._stores.transaction() as db:
            await outages.note_pulse(db)
        return pb.PulseResponse()

    async def ReadDownload(
        self, request: pb.ReadDownloadRequest, context: Context
    ) -> pb.ReadDownloadResponse:
        return await self._downloads.read(request.token, request.page_token)

    async def SetModerator(
        self, request: pb.SetModeratorRequest, context: Context
    ) -> pb.SetModeratorResponse:
        return pb.SetModeratorResponse(
            player=await self._sanctions.set_moderator(request.name, on=request.on)
        )

    async def StreamNotices(
        self, request: pb.StreamNoticesRequest, context: Context
    ) -> AsyncIterator[pb.StreamNoticesResponse]:
        async for notice in self._stores.notices.stream():
            yield notice
