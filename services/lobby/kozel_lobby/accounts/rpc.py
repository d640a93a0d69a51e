from typing import Protocol

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1 import lobby_pb2 as internal
from kozel.v1 import account_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel.v1.moderation_pb2 import Sanction
from kozel_api.refusal import RefusedError
from kozel_api.times import timestamp
from kozel_lobby.accounts import session_store, store
from kozel_lobby.accounts.callers import leave_guest_behind
from kozel_lobby.accounts.events import FaceChosen, SigningOut
from kozel_lobby.accounts.faces import check_face
from kozel_lobby.accounts.names import clean_name
from kozel_lobby.accounts.person import new_player
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_runtime.contracts.credentials import new_token, session_of
from kozel_runtime.rpc.metadata import Context, caller_of, signed_in

FACE_CHOICES = RateLimit("choices of a face", 30, 600)


class SanctionReader(Protocol):
    """What GetMe asks of moderation."""

    async def sanctions_for(self, db: AsyncConnection, player_id: str) -> list[Sanction]: ...

    async def ban_that_ended(self, db: AsyncConnection, session: str) -> list[Sanction]: ...


class AccountService:
    """The methods of AccountService that need no password, and DirectoryService's Authenticate."""

    def __init__(self, stores: Stores, sanctions: SanctionReader) -> None:
        self._stores = stores
        self._sanctions = sanctions

    async def Authenticate(
        self, request: internal.AuthenticateRequest, context: Context
    ) -> internal.AuthenticateResponse:
        async with self._stores.transaction() as db:
            player_ids = await session_store.players_of_sessions(db, [request.session])
        if not player_ids:
            raise RefusedError(ERROR_CODE_NOT_SIGNED_IN, "there is no such session")
        return internal.AuthenticateResponse(player_id=player_ids[request.session])

    async def SignInAsGuest(
        self, request: pb.SignInAsGuestRequest, context: Context
    ) -> pb.SignInAsGuestResponse:
        player, token = new_player(clean_name(request.name), guest=True), new_token()
        async with self._stores.transaction() as db:
            await store.add_guest(db, player, session_of(token))
        return pb.SignInAsGuestResponse(player=player, token=token)

    async def GetMe(self, request: pb.GetMeRequest, context: Context) -> pb.GetMeResponse:
        caller = caller_of(context)
        if not caller.session and not caller.player_id:
            return pb.GetMeResponse()
        async with self._stores.transaction() as db:
            # A gateway may believe in a session for a moment after a ban or a deletion has ended it.
            me = (await store.find_people(db, [caller.player_id])).get(caller.player_id)
            if not me or not me.name or me.banned_until:
                return pb.GetMeResponse(sanctions=await self._sanctions.ban_that_ended(db, caller.session))
            return pb.GetMeResponse(
                player=me.player,
                moderator=me.moderator,
                muted_until=timestamp(me.muted_until),
                sanctions=await self._sanctions.sanctions_for(db, me.id),
            )

    async def ChooseFace(self, request: pb.ChooseFaceRequest, context: Context) -> pb.ChooseFaceResponse:
        player_id = signed_in(context).player_id
        check_face(request.face)
        await self._stores.rate_limits.spend(FACE_CHOICES, player_id)
        async with self._stores.change() as change:
            player = (await store.get_caller(change.db, player_id, lock=True)).player
            player.face = request.face
            await store.update_player(change.db, player_id, face=player.face)
            await change.emit(FaceChosen(player_id))
        return pb.ChooseFaceResponse(player=player)

    async def SignOut(self, request: pb.SignOutRequest, context: Context) -> pb.SignOutResponse:
        caller = caller_of(context)
        if caller.player_id:
            async with self._stores.change() as change:
                await change.emit(SigningOut(caller.player_id, request.everywhere))
                if request.everywhere:
                    ended = await session_store.end_sessions_of(change.db, caller.player_id)
                else:
                    ended = await session_store.end_session(change.db, caller.session)
                await self._stores.notices.revoke(ended)
            await leave_guest_behind(self._stores, caller)
        return pb.SignOutResponse()
