from hashlib import sha256

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import account_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import forbidden
from kozel_lobby.accounts import session_store, store
from kozel_lobby.accounts.callers import leave_guest_behind, signed_in_person
from kozel_lobby.accounts.events import PasswordReplaced
from kozel_lobby.accounts.name_keys import account_name
from kozel_lobby.accounts.password_tries import PasswordTries, note_address
from kozel_lobby.accounts.passwords import (
    Passwords,
    check_new_password,
    is_recovery_code,
    new_recovery_code,
    recovery_hash,
    wrong_password,
)
from kozel_lobby.accounts.person import Person, new_player
from kozel_lobby.storage import requests
from kozel_lobby.storage.ids import check_request_id
from kozel_lobby.storage.stores import Stores
from kozel_runtime.contracts.credentials import new_token, session_of
from kozel_runtime.rpc.metadata import Caller, Context, caller_of


class PasswordService:
    """The methods of AccountService that take a password or a recovery code.

    Passwords are hashed outside any transaction.
    """

    def __init__(self, stores: Stores, passwords: Passwords, tries: PasswordTries) -> None:
        self._stores = stores
        self._revoke = stores.notices.revoke
        self._passwords = passwords
        self._tries = tries

    async def SignUp(self, request: pb.SignUpRequest, context: Context) -> pb.SignUpResponse:
        caller, name, token = caller_of(context), account_name(request.name), new_token()
        check_new_password(request.password, name.name)
        check_request_id(request.request_id)
        if made := await self._made_by(request):
            await self._tries.check_password(made, caller, request.password)
            await self._begin_session(made, caller, token)
            code = await self._renew_code(made)
            return pb.SignUpResponse(player=made.player, token=token, recovery_code=code)
        player, code = new_player(name.name, guest=False), new_recovery_code()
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
        caller = caller_of(context)
        is_present_code = is_recovery_code(request.recovery_code, person.recovery_hash)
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
            await self._revoke(await session_store.end_sessions_of(db, person.id))
            await session_store.begin_session(db, person.id, session_of(token))
        await leave_guest_behind(self._stores, caller, person.id)
        return pb.RecoverResponse(player=person.player, token=token, recovery_code=code)

    async def ChangePassword(
        self, request: pb.ChangePasswordRequest, context: Context
    ) -> pb.ChangePasswordResponse:
        me, caller = await signed_in_person(self._stores, context), caller_of(context)
        me.check_account()
        matches, before = self._passwords.matches, (await self._just_replaced(me)).password_hash

        async def is_right() -> bool:
            # The request may repeat the one that made the last change, whose answer was lost.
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
            await self._revoke(await session_store.end_sessions_of(db, me.id, but=caller.session))
        return pb.ChangePasswordResponse()

    async def RenewRecoveryCode(
        self, request: pb.RenewRecoveryCodeRequest, context: Context
    ) -> pb.RenewRecoveryCodeResponse:
        me = await signed_in_person(self._stores, context)
        await self._tries.check_password(me, caller_of(context), request.password)
        return pb.RenewRecoveryCodeResponse(recovery_code=await self._renew_code(me))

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
            if person and await requests.spent_among(db, [_sign_up_id(person.id, request.request_id)]):
                return person
        return None

    async def _just_replaced(self, person: Person) -> store.Replaced:
        async with self._stores.transaction() as db:
            return await store.just_replaced(db, person.id)

    async def _begin_session(self, person: Person, caller: Caller, token: str) -> None:
        async with self._stores.transaction() as db:
            await _check_unchanged(db, person)
            await note_address(db, person.id, caller.address)
            await self._revoke(await session_store.begin_session(db, person.id, session_of(token)))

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


def _sign_up_id(player_id: str, request_id: str) -> str:
    return sha256(f"sign-up/{player_id}/{request_id}".encode()).hexdigest()
