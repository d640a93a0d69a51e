from kozel.v1 import account_pb2 as pb
from kozel.v1.account_pb2_grpc import AccountServiceServicer
from kozel.v1.player_pb2 import Player
from kozel_lobby import player_store
from kozel_lobby.ids import new_player_id
from kozel_lobby.names import clean_name
from kozel_lobby.notices import Notices
from kozel_runtime.credentials import new_token, session_of
from kozel_runtime.database import Database
from kozel_runtime.rpc_metadata import Context, caller_of


class AccountService(AccountServiceServicer):
    def __init__(self, database: Database, notices: Notices) -> None:
        self._database = database
        self._notices = notices

    async def SignInAsGuest(
        self, request: pb.SignInAsGuestRequest, context: Context
    ) -> pb.SignInAsGuestResponse:
        player, token = Player(id=new_player_id(), name=clean_name(request.name)), new_token()
        async with self._database.transaction() as db:
            await player_store.add_guest(db, player, session_of(token))
        return pb.SignInAsGuestResponse(player=player, token=token)

    async def GetMe(self, request: pb.GetMeRequest, context: Context) -> pb.GetMeResponse:
        player_id = caller_of(context).player_id
        if not player_id:
            return pb.GetMeResponse()
        async with self._database.transaction() as db:
            return pb.GetMeResponse(player=(await player_store.find_players(db, [player_id]))[0])

    async def SignOut(self, request: pb.SignOutRequest, context: Context) -> pb.SignOutResponse:
        if session := caller_of(context).session:
            async with self._database.transaction() as db:
                await player_store.end_session(db, session)
                # Before the commit: a session must not end while its tickets stay good.
                await self._notices.revoke(session)
        return pb.SignOutResponse()
