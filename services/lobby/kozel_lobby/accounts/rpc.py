from hashlib import sha256
from typing import Protocol

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1 import lobby_pb2 as internal
from kozel.v1 import account_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel.v1.moderation_pb2 import Sanction
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, forbidden
from kozel_api.times import timestamp
from kozel_lobby.accounts import store
from kozel_lobby.accounts.callers import leave_guest_behind, signed_in_person
from kozel_lobby.accounts.events import FaceChosen, PasswordReplaced, SigningOut
from kozel_lobby.accounts.faces import check_face, given_face
from kozel_lobby.accounts.name_keys import account_name
from kozel_lobby.accounts.names import clean_name
from kozel_lobby.accounts.password_tries import PasswordTries, note_address
from kozel_lobby.accounts.passwords import (
    Passwords,
    check_new_password,
    is_recovery_code,
    new_recovery_code,
    recovery_hash,
    wrong_password,
)
from kozel_lobby.accounts.person import Person
from kozel_lobby.storage import requests
from kozel_lobby.storage.ids import check_request_id, new_id
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_runtime.contracts.credentials import new_token, session_of
from kozel_runtime.rpc.metadata import Caller, Context, caller_of, signed_in

FACE_CHOICES = RateLimit("choices of a face", 30, 600)


class SanctionReader(Protocol):
    """What GetMe asks of moderation."""

    async def sanctions_for(self, db: AsyncConnection, player_id: str) -> list[Sanction]: ...

    async def ban_that_ended(self, db: AsyncConnection, session: str) -> list[Sanction]: ...


class AccountService:
    """The methods of AccountService about signing in and faces, and DirectoryService's Authenticate.

    Passwords are hashed outside any transaction.
    """

    def __init__(
        self, stores: Stores, passwords: Passwords, tries: PasswordTries, sanctions: SanctionReader
    ) -> None:
        self._stores = stores
        self._revoke = stores.notices.revoke
        self._passwords = passwords
        self._tries = tries
        self._sanctions = sanctions

    async def Authenticate(
        self, request: internal.AuthenticateRequest, context: Context
    ) -> internal.AuthenticateResponse:
        async with self._stores.transaction() as db:
            player_ids = await store.players_of_sessions(db, [request.session])
        if not player_ids:
            raise RefusedError(ERROR_CODE_NOT_SIGNED_IN, "there is no such session")
        return internal.AuthenticateResponse(player_id=player_ids[request.session])

    async def SignInAsGuest(
        self, request: pb.SignInAsGuestRequest, context: Context
    ) -> pb.SignInAsGuestResponse:
        player, token = _new_player(clean_name(request.name), guest=True), new_token()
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

    async def SignUp(self, request: pb.SignUpRequest, context: Context) -> pb.SignUpResponse:
        caller, name, token = caller_of(context), account_name(request.name), new_token()
        check_new_password(request.password, name.name)
        check_request_id(request.request_id)
        if made := await self._made_by(request):
            await self._tries.check_password(made, caller, request.password)
            await self._begin_session(made, caller, token)
            return pb.SignUpResponse(
                player=made.player, token=token, recovery_code=await self._renew_code(made)
            )
        player, code = _new_player(name.name, guest=False), new_recovery_code()
        password_hash = await self._passwords.hash(request.password)
        async with self._stores.transaction() as db:
            await store.add_guest(db, player, session_of(token))
            await store.name_account(
                db, player.id, name, password_hash=password_hash, recovery_hash=recovery_hash(code)
            )
            await note_address(db, player.id, caller.address)
            if request.request_id:
                await requests.spend(db, _sign_up_id(player.id, request.request_id))
        return pb.SignUpResponse(player=player, token=token, recovery_code=code)

    async def Register(self, request: pb.RegisterRequest, context: Context) -> pb.RegisterResponse:
        me, caller = await signed_in_person(self._stores, context), caller_of(context)
        name = account_name(request.name)
        check_new_password(request.password, name.name)
        if me.is_account:
            if name.name_key != me.name_key:
                raise forbidden("this player is an account already", reason="already_an_account")
            await self._tries.check_password(me, caller, request.password)
            return pb.RegisterResponse(player=me.player, recovery_code=await self._renew_code(me))
        code, password_hash = new_recovery_code(), await self._passwords.hash(request.password)
        async with self._stores.transaction() as db:
            face = (await _check_unchanged(db, me)).player.face
            await store.name_account(
                db,
                me.id,
                name,
                password_hash=password_hash,
                recovery_hash=recovery_hash(code),
                # A face that was never stored goes by the name, and must not change with it.
                face=face,
            )
            await note_address(db, me.id, caller.address)
        return pb.RegisterResponse(player=Player(id=me.id, name=name.name, face=face), recovery_code=code)

    async def SignIn(self, request: pb.SignInRequest, context: Context) -> pb.SignInResponse:
        person, token = await self._named(request.name), new_token()
        await self._tries.check_password(person, caller_of(context), request.password)
        await self._begin_session(person, caller_of(context), token)
        await leave_guest_behind(self._stores, caller_of(context), person.id)
        return pb.SignInResponse(player=person.player, token=token)

    async def Recover(self, request: pb.RecoverRequest, context: Context) -> pb.RecoverResponse:
        person, token, code = await self._named(request.name), new_token(), new_recovery_code()
        caller, is_present_code = (
            caller_of(context),
            is_recovery_code(request.recovery_code, person.recovery_hash),
        )
        if not is_present_code:
            # It may be a second copy of the request that spent the code, whose answer was lost.
            if not is_recovery_code(request.recovery_code, (await self._just_replaced(person)).recovery_hash):
                raise wrong_password()
            await self._tries.check_password(person, caller, request.new_password)
        check_new_password(request.new_password, person.name)
        password_hash = await self._passwords.hash(request.new_password)
        await self._tries.reset(person.id, caller)
        async with self._stores.change() as change:
            db = change.db
            await _check_unchanged(db, person)
            await store.update_player(
                db, person.id, password_hash=password_hash, recovery_hash=recovery_hash(code)
            )
            if is_present_code:
                await store.note_replaced(db, person.id, store.Replaced(recovery_hash=person.recovery_hash))
            await note_address(db, person.id, caller.address)
            await change.emit(PasswordReplaced(person.id))
            await self._revoke(await store.end_sessions_of(db, person.id))
            await store.begin_session(db, person.id, session_of(token))
        await leave_guest_behind(self._stores, caller, person.id)
        return pb.RecoverResponse(player=person.player, token=token, recovery_code=code)

    async def ChangePassword(
        self, request: pb.ChangePasswordRequest, context: Context
    ) -> pb.ChangePasswordResponse:
        me, caller = await signed_in_person(self._stores, context), caller_of(context)
        me.check_account()
        matches, before = self._passwords.matches, (await self._just_replaced(me)).password_hash

        async def is_right() -> bool:
            # Or it is a second copy of the request that made the last change, whose answer was lost.
            return await matches(request.password, me.password_hash) or (
                await matches(request.password, before)
                and await matches(request.new_password, me.password_hash)
            )

        if not await self._tries.attempt(me.id, caller, is_right):
            raise wrong_password()
        check_new_password(request.new_password, me.name)
        is_new = not before or not await matches(request.new_password, me.password_hash)
        password_hash = await self._passwords.hash(request.new_password)
        async with self._stores.change() as change:
            db = change.db
            await _check_unchanged(db, me)
            await store.update_player(db, me.id, password_hash=password_hash)
            if is_new:
                await store.note_replaced(db, me.id, store.Replaced(password_hash=me.password_hash))
            await change.emit(PasswordReplaced(me.id))
            await self._revoke(await store.end_sessions_of(db, me.id, but=caller.session))
        return pb.ChangePasswordResponse()

    async def RenewRecoveryCode(
        self, request: pb.RenewRecoveryCodeRequest, context: Context
    ) -> pb.RenewRecoveryCodeResponse:
        me = await signed_in_person(self._stores, context)
        await self._tries.check_password(me, caller_of(context), request.password)
        return pb.RenewRecoveryCodeResponse(recovery_code=await self._renew_code(me))

    async def SignOut(self, request: pb.SignOutRequest, context: Context) -> pb.SignOutResponse:
        caller = caller_of(context)
        if caller.player_id:
            async with self._stores.change() as change:
                await change.emit(SigningOut(caller.player_id, request.everywhere))
                if request.everywhere:
                    await self._revoke(await store.end_sessions_of(change.db, caller.player_id))
                else:
                    await self._revoke(await store.end_session(change.db, caller.session))
            await leave_guest_behind(self._stores, caller)
        return pb.SignOutResponse()

    async def _named(self, name: str) -> Person:
        async with self._stores.transaction() as db:
            person = await store.find_to_sign_in(db, name)
        if person is None:
            raise wrong_password()
        return person

    async def _made_by(self, request: pb.SignUpRequest) -> Person | None:
        """Returns the account that an earlier copy of this request made, if any."""
        async with self._stores.transaction() as db:
            person = await store.find_to_sign_in(db, request.name)
            if person and await requests.is_spent(db, _sign_up_id(person.id, request.request_id)):
                return person
        return None

    async def _just_replaced(self, person: Person) -> store.Replaced:
        async with self._stores.transaction() as db:
            return await store.just_replaced(db, person.id)

    async def _begin_session(self, person: Person, caller: Caller, token: str) -> None:
        async with self._stores.transaction() as db:
            await _check_unchanged(db, person)
            await note_address(db, person.id, caller.address)
            await self._revoke(await store.begin_session(db, person.id, session_of(token)))

    async def _renew_code(self, me: Person) -> str:
        code = new_recovery_code()
        async with self._stores.transaction() as db:
            await _check_unchanged(db, me)
            await store.update_player(db, me.id, recovery_hash=recovery_hash(code))
        return code


async def _check_unchanged(db: AsyncConnection, checked: Person) -> Person:
    """Locks and returns the player. Raises WRONG_PASSWORD if the password or code is not the one checked."""
    now = await store.get_caller(db, checked.id, lock=True)
    if (now.password_hash, now.recovery_hash) != (checked.password_hash, checked.recovery_hash):
        raise wrong_password()
    return now


def _new_player(name: str, *, guest: bool) -> Player:
    player_id = new_id()
    return Player(id=player_id, name=name, guest=guest, face=given_face(player_id, name))


def _sign_up_id(player_id: str, request_id: str) -> str:
    return sha256(f"sign-up/{player_id}/{request_id}".encode()).hexdigest()
