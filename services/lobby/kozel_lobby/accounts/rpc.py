from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import account_pb2 as pb
from kozel.v1.account_pb2_grpc import AccountServiceServicer
from kozel.v1.errors_pb2 import ERROR_CODE_WRONG_PASSWORD
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, forbidden
from kozel_api.times import timestamp
from kozel_lobby.accounts import store
from kozel_lobby.accounts.erasure import Erasure
from kozel_lobby.accounts.export import Export
from kozel_lobby.accounts.name_keys import account_name
from kozel_lobby.accounts.passwords import (
    Passwords,
    check_new_password,
    is_recovery_code,
    new_recovery_code,
    recovery_hash,
)
from kozel_lobby.accounts.person import Person
from kozel_lobby.allowances import Allowance
from kozel_lobby.ids import new_id
from kozel_lobby.names import clean_name
from kozel_lobby.stores import Stores
from kozel_runtime.credentials import new_token, session_of
from kozel_runtime.rpc_metadata import Context, caller_of, signed_in

# Recovery has none, so whoever uses these up cannot lock the owner out.
PASSWORD_TRIES = Allowance("wrong passwords", 10, 900)


class AccountService(AccountServiceServicer):
    """Passwords are hashed outside any transaction. Sessions are revoked inside theirs, so that none can end
    while its tickets stay good.
    """

    def __init__(self, stores: Stores, export: Export, erasure: Erasure) -> None:
        self._stores = stores
        self._revoke = stores.notices.revoke
        self._export = export
        self._erasure = erasure
        self._passwords = Passwords()

    async def SignInAsGuest(
        self, request: pb.SignInAsGuestRequest, context: Context
    ) -> pb.SignInAsGuestResponse:
        player, token = Player(id=new_id(), name=clean_name(request.name), guest=True), new_token()
        async with self._stores.transaction() as db:
            await store.add_guest(db, player, session_of(token))
        return pb.SignInAsGuestResponse(player=player, token=token)

    async def GetMe(self, request: pb.GetMeRequest, context: Context) -> pb.GetMeResponse:
        if not caller_of(context).player_id:
            return pb.GetMeResponse()
        me = await self._me(context)
        return pb.GetMeResponse(
            player=me.player, moderator=me.moderator, muted_until=timestamp(me.muted_until)
        )

    async def Register(self, request: pb.RegisterRequest, context: Context) -> pb.RegisterResponse:
        me = await self._me(context)
        name = account_name(request.name)
        check_new_password(request.password, name.name)
        if me.is_account:
            if name.name_key != me.name_key:
                raise forbidden("this player is an account already")
            await self._check_password(me, request.password)
            return pb.RegisterResponse(player=me.player, recovery_code=await self._renew_code(me))
        code, password_hash = new_recovery_code(), await self._passwords.hash(request.password)
        async with self._stores.transaction() as db:
            await _check_unchanged(db, me)
            await store.name_account(
                db,
                me.id,
                name,
                password_hash=password_hash,
                recovery_hash=recovery_hash(code),
            )
        return pb.RegisterResponse(player=Player(id=me.id, name=name.name), recovery_code=code)

    async def SignIn(self, request: pb.SignInRequest, context: Context) -> pb.SignInResponse:
        person, token = await self._named(request.name), new_token()
        await self._check_password(person, request.password)
        async with self._stores.transaction() as db:
            await _check_unchanged(db, person)
            await self._revoke(await store.begin_session(db, person.id, session_of(token)))
        return pb.SignInResponse(player=person.player, token=token)

    async def Recover(self, request: pb.RecoverRequest, context: Context) -> pb.RecoverResponse:
        person, token, code = await self._named(request.name), new_token(), new_recovery_code()
        if not is_recovery_code(request.recovery_code, person.recovery_hash):
            # The answer to a first copy of this request may have been lost.
            await self._check_password(person, request.new_password)
        check_new_password(request.new_password, person.name)
        password_hash = await self._passwords.hash(request.new_password)
        await self._stores.allowances.restore(PASSWORD_TRIES, person.id)
        async with self._stores.transaction() as db:
            await _check_unchanged(db, person)
            await store.update_player(
                db, person.id, password_hash=password_hash, recovery_hash=recovery_hash(code)
            )
            await self._revoke(await store.end_sessions_of(db, person.id))
            await store.begin_session(db, person.id, session_of(token))
        return pb.RecoverResponse(player=person.player, token=token, recovery_code=code)

    async def ChangePassword(
        self, request: pb.ChangePasswordRequest, context: Context
    ) -> pb.ChangePasswordResponse:
        me = await self._me(context)
        # The new one will do too, since the answer to a first copy of this request may have been lost.
        await self._check_password(me, request.password, request.new_password)
        check_new_password(request.new_password, me.name)
        password_hash = await self._passwords.hash(request.new_password)
        async with self._stores.transaction() as db:
            await _check_unchanged(db, me)
            await store.update_player(db, me.id, password_hash=password_hash)
            await self._revoke(await store.end_sessions_of(db, me.id, but=caller_of(context).session))
        return pb.ChangePasswordResponse()

    async def RenewRecoveryCode(
        self, request: pb.RenewRecoveryCodeRequest, context: Context
    ) -> pb.RenewRecoveryCodeResponse:
        me = await self._me(context)
        await self._check_password(me, request.password)
        return pb.RenewRecoveryCodeResponse(recovery_code=await self._renew_code(me))

    async def SignOut(self, request: pb.SignOutRequest, context: Context) -> pb.SignOutResponse:
        caller = caller_of(context)
        if caller.session:
            async with self._stores.transaction() as db:
                if request.everywhere:
                    await self._revoke(await store.end_sessions_of(db, caller.player_id))
                else:
                    await self._revoke(await store.end_session(db, caller.session))
        return pb.SignOutResponse()

    async def ExportMyData(
        self, request: pb.ExportMyDataRequest, context: Context
    ) -> pb.ExportMyDataResponse:
        return pb.ExportMyDataResponse(
            file=await self._export.of(await self._me(context), signed_in(context))
        )

    async def DeleteAccount(
        self, request: pb.DeleteAccountRequest, context: Context
    ) -> pb.DeleteAccountResponse:
        me = await self._me(context)
        if me.is_account:
            await self._check_password(me, request.password)
        await self._erasure.erase(me.id)
        return pb.DeleteAccountResponse()

    async def _me(self, context: Context) -> Person:
        player_id = signed_in(context).player_id
        async with self._stores.transaction() as db:
            return await store.get_caller(db, player_id)

    async def _named(self, name: str) -> Person:
        async with self._stores.transaction() as db:
            person = await store.find_to_sign_in(db, name)
        if person is None:
            raise _wrong()
        return person

    async def _check_password(self, person: Person, *passwords: str) -> None:
        person.check_account()
        await self._stores.allowances.spend(PASSWORD_TRIES, person.id)
        if not any([await self._passwords.matches(password, person.password_hash) for password in passwords]):
            raise _wrong()
        await self._stores.allowances.restore(PASSWORD_TRIES, person.id)

    async def _renew_code(self, me: Person) -> str:
        code = new_recovery_code()
        async with self._stores.transaction() as db:
            await _check_unchanged(db, me)
            await store.update_player(db, me.id, recovery_hash=recovery_hash(code))
        return code


async def _check_unchanged(db: AsyncConnection, checked: Person) -> None:
    """Another request may have changed the password, or used the code, since they were checked."""
    now = await store.get_caller(db, checked.id, lock=True)
    if (now.password_hash, now.recovery_hash) != (checked.password_hash, checked.recovery_hash):
        raise _wrong()


def _wrong() -> RefusedError:
    return RefusedError(ERROR_CODE_WRONG_PASSWORD, "the name, the password or the recovery code is wrong")
