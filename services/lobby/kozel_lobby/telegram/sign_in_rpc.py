from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import telegram_pb2 as pb
from kozel_api.refusal import forbidden
from kozel_lobby.accounts import session_store
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.callers import leave_guest_behind
from kozel_lobby.accounts.password_tries import PasswordTries, note_address
from kozel_lobby.accounts.passwords import Passwords, check_new_password
from kozel_lobby.accounts.person import Person
from kozel_lobby.storage.ids import check_request_id
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_lobby.telegram import link_codes, links, sign_in_codes, words
from kozel_lobby.telegram.replies import reply
from kozel_lobby.telegram.sign_in_codes import SignInCode
from kozel_runtime.contracts.credentials import new_token, session_of
from kozel_runtime.rpc.metadata import Caller, Context, caller_of, signed_in

NEW_PASSWORDS = RateLimit("passwords through Telegram", 10, 3600)


class TelegramSignInService:
    """The methods of TelegramService that take a sign-in code."""

    def __init__(self, stores: Stores, passwords: Passwords, tries: PasswordTries) -> None:
        self._stores = stores
        self._passwords = passwords
        self._tries = tries

    async def CheckTelegramSignIn(
        self, request: pb.CheckTelegramSignInRequest, context: Context
    ) -> pb.CheckTelegramSignInResponse:
        async with self._stores.connection() as db:
            code = await sign_in_codes.get(db, request.code, caller_of(context).session)
            person = await accounts.get_caller(db, code.player_id)
        return pb.CheckTelegramSignInResponse(
            player=person.player, may_set_password=_may_set_password(code, person)
        )

    async def SignInWithTelegram(
        self, request: pb.SignInWithTelegramRequest, context: Context
    ) -> pb.SignInWithTelegramResponse:
        check_request_id(request.request_id)
        caller, request_hash = caller_of(context), request.request_id and session_of(request.request_id)
        async with self._stores.transaction() as db:
            code, person = await _lock_player(db, request.code, caller, request_hash)
            token, session = "", caller.session
            if caller.player_id != person.id:
                if caller.player_id and not request.replace_session:
                    raise forbidden("the caller is signed in as somebody else", reason="another_signed_in")
                session = session_of(token := new_token())
                await self._stores.notices.revoke(await session_store.begin_session(db, person.id, session))
            await sign_in_codes.spend(db, code, session, request_hash)
        await leave_guest_behind(self._stores, caller, person.id)
        return pb.SignInWithTelegramResponse(player=person.player, token=token)

    async def SetPasswordWithTelegram(
        self, request: pb.SetPasswordWithTelegramRequest, context: Context
    ) -> pb.SetPasswordWithTelegramResponse:
        caller = signed_in(context)
        async with self._stores.transaction() as db:
            _, me = await _lock_for_password(db, request.code, caller)
        check_new_password(request.new_password, me.name)
        await self._stores.rate_limits.spend(NEW_PASSWORDS, me.id)
        password_hash = await self._passwords.hash(request.new_password)
        await self._tries.reset(me.id, caller)
        async with self._stores.change() as change:
            db = change.db
            code, _ = await _lock_for_password(db, request.code, caller)
            await accounts.update_player(db, me.id, password_hash=password_hash)
            await note_address(db, me.id, caller.address)
            await sign_in_codes.delete_others(db, code)
            await link_codes.delete_of(db, me.id)
            await self._stores.notices.revoke(
                await session_store.end_sessions_of(db, me.id, but=caller.session)
            )
            if link := await links.of_player(db, me.id):
                await reply(change, link.chat_id, link.language, words.PASSWORD_SET, topic="password")
        return pb.SetPasswordWithTelegramResponse()


async def _lock_player(
    db: AsyncConnection, text: str, caller: Caller, request_hash: str = ""
) -> tuple[SignInCode, Person]:
    """Locks the code's player, and reads the code again. Raises NOT_FOUND or BANNED."""
    player_id = (await sign_in_codes.get(db, text, caller.session, request_hash)).player_id
    person = await accounts.get_caller(db, player_id, lock=True)
    return await sign_in_codes.get(db, text, caller.session, request_hash), person


async def _lock_for_password(db: AsyncConnection, text: str, caller: Caller) -> tuple[SignInCode, Person]:
    code, person = await _lock_player(db, text, caller)
    if code.session != caller.session or not _may_set_password(code, person):
        raise forbidden("this link cannot set a password", reason="telegram_not_confirmed")
    return code, person


def _may_set_password(code: SignInCode, person: Person) -> bool:
    return code.was_asked_for and code.is_link_confirmed and person.is_account
