from collections.abc import AsyncIterator

from kozel.internal.v1 import lobby_pb2 as pb
from kozel.internal.v1.lobby_pb2_grpc import DirectoryServiceServicer
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel_api.refusal import RefusedError
from kozel_lobby import player_store
from kozel_lobby.notices import Notices
from kozel_runtime.database import Database
from kozel_runtime.rpc_metadata import Context


class DirectoryService(DirectoryServiceServicer):
    def __init__(self, database: Database, notices: Notices) -> None:
        self._database = database
        self._notices = notices

    async def Authenticate(
        self, request: pb.AuthenticateRequest, context: Context
    ) -> pb.AuthenticateResponse:
        async with self._database.transaction() as db:
            player_id = await player_store.player_of_session(db, request.session)
        if player_id is None:
            raise RefusedError(ERROR_CODE_NOT_SIGNED_IN, "there is no such session")
        return pb.AuthenticateResponse(player_id=player_id)

    async def GetPlayers(self, request: pb.GetPlayersRequest, context: Context) -> pb.GetPlayersResponse:
        async with self._database.transaction() as db:
            return pb.GetPlayersResponse(players=await player_store.find_players(db, request.player_ids))

    async def StreamNotices(
        self, request: pb.StreamNoticesRequest, context: Context
    ) -> AsyncIterator[pb.StreamNoticesResponse]:
        async for notice in self._notices.stream():
            yield notice
