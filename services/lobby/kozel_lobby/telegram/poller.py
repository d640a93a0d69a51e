"""Receives the bot's updates by long polling, which needs no https and no open port.

Telegram allows one poller, so replicas take a lease in Redis. The lease only avoids Telegram's conflict
errors: an update is handled in the transaction that records its id, so one that comes twice is handled once.
"""

import asyncio
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from redis.asyncio import Redis

from kozel_api.refusal import RefusedError
from kozel_lobby import metrics
from kozel_lobby.calls.call import DEFAULT_LANGUAGE, LANGUAGES
from kozel_lobby.storage import requests
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.telegram import group_chat, private_chat, words
from kozel_lobby.telegram.bot_api import BotApi, ConflictError, TelegramError, TokenRefusedError, TooSoonError
from kozel_lobby.telegram.bot_name import BotName
from kozel_lobby.telegram.updates import KINDS, Update
from kozel_runtime.jobs import idle
from kozel_runtime.logs import log
from kozel_runtime.stores.redis import reaching_redis
from kozel_runtime.tasks import first_to_end

T = TypeVar("T")

RENEW_SECONDS = 3
_LEASE_KEY, _LEASE_SECONDS = "kozel:lobby:telegram:poller", 10
_POLL_SECONDS, _REQUEST_SECONDS = 25, 10
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 30


class _Bot(BaseModel):
    username: str = Field(pattern=r"^[A-Za-z0-9_]+$")


class _RawUpdate(BaseModel):
    """An update with only its id validated, so that a malformed one holds up no other."""

    model_config = ConfigDict(extra="allow")
    update_id: int


_UPDATES = TypeAdapter(list[_RawUpdate])


class UpdatePoller:
    def __init__(self, stores: Stores, redis: Redis, api: BotApi, bot_name: BotName) -> None:
        self._stores = stores
        self._redis = redis
        self._api = api
        self._bot_name = bot_name

    async def poll_while_leader(self) -> None:
        """Polls for as long as this replica has the lease. It returns at once if another has it."""
        lease = self._redis.lock(_LEASE_KEY, timeout=_LEASE_SECONDS, blocking=False, thread_local=False)

        async def renew() -> None:
            while True:
                await asyncio.sleep(RENEW_SECONDS)
                with reaching_redis():
                    await lease.reacquire()

        with reaching_redis():
            if not await lease.acquire():
                return
        try:
            await first_to_end(renew(), self._poll())
        finally:
            with suppress(RefusedError), reaching_redis():
                await lease.release()

    async def _poll(self) -> None:
        name, offset, pause, last_outcome = "", 0, _FIRST_PAUSE_SECONDS, "ok"
        while True:
            try:
                name = name or await self._set_up_bot()
                # The name is stored at every poll, in case Redis has lost it.
                await self._bot_name.set(name)
                offset = await self._handle_next(name, offset)
            except TelegramError as error:
                outcome = _outcome_of(error)
                if outcome != last_outcome:
                    _log_failure(error)
                if isinstance(error, TokenRefusedError):
                    await self._bot_name.set(name := "")
                wait = max(pause, error.seconds if isinstance(error, TooSoonError) else 0)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
                # What was handled is passed over by its id, and an old offset could skip what is new.
                offset = 0
            else:
                outcome, wait, pause = "ok", 0, _FIRST_PAUSE_SECONDS
            metrics.TELEGRAM_POLLS.labels(last_outcome := outcome).inc()
            await idle(asyncio.sleep(wait))

    async def _set_up_bot(self) -> str:
        """Gives the bot its menu of commands, and returns its name."""
        name = _read(TypeAdapter(_Bot), await self._api.call("getMe", {}, seconds=_REQUEST_SECONDS)).username
        for language in LANGUAGES:
            menu = {
                "commands": [
                    {"command": command, "description": getattr(text, language)}
                    for command, text in words.MENU.items()
                ],
                "scope": {"type": "all_private_chats"},
                "language_code": "" if language == DEFAULT_LANGUAGE else language,
            }
            # The bot works without a menu.
            with suppress(TelegramError):
                await self._api.call("setMyCommands", menu, seconds=_REQUEST_SECONDS)
        return name

    async def _handle_next(self, bot_name: str, offset: int) -> int:
        """Confirms the updates before the offset, handles the next ones, and returns the offset after them.

        An offset is used only once. Telegram remembers it, and after a quiet week may go on from a lower id.
        """
        asked = {"offset": offset, "timeout": _POLL_SECONDS, "allowed_updates": KINDS}
        result = await self._api.call("getUpdates", asked, seconds=_POLL_SECONDS + _REQUEST_SECONDS)
        updates = _read(_UPDATES, result)
        for update in updates:
            try:
                async with self._stores.change() as change:
                    if await requests.spend(change.db, f"telegram/{self._api.bot_id}/{update.update_id}"):
                        await _handle(change, Update.model_validate(update.model_extra), bot_name)
            except ValidationError:
                # Its text would quote the update, which may have a code in it.
                log.warning("an update from Telegram cannot be read")
            except Exception as failure:
                if isinstance(failure, RefusedError) and failure.is_passing:
                    raise
                log.exception("an update from Telegram failed")
                metrics.FAILED_TELEGRAM_UPDATES.inc()
        return updates[-1].update_id + 1 if updates else 0


async def _handle(change: Change, update: Update, bot_name: str) -> None:
    if message := update.message:
        chat = private_chat if message.chat.is_private else group_chat
        await chat.read_message(change, message, message.command_for(bot_name))
    elif membership := update.my_chat_member:
        chat = private_chat if membership.chat.is_private else group_chat
        await chat.follow_membership(change, membership)


def _read(form: TypeAdapter[T], result: object) -> T:
    try:
        return form.validate_python(result)
    except ValidationError:
        raise TelegramError("the result is not the Bot API's") from None


def _outcome_of(error: TelegramError) -> str:
    return {TokenRefusedError: "token_refused", ConflictError: "conflict"}.get(type(error), "failed")


def _log_failure(error: TelegramError) -> None:
    if isinstance(error, TokenRefusedError):
        log.error("KOZEL_TELEGRAM_TOKEN is wrong, and the site goes on without its bot", reason=str(error))
    elif isinstance(error, ConflictError):
        log.warning("another program is receiving the Telegram bot's updates, or the bot has a webhook")
    else:
        log.warning("the Telegram bot cannot receive updates", reason=str(error))
