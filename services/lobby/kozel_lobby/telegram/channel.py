"""Sends what is in the outbox of calls to Telegram."""

import asyncio
from contextlib import suppress

from kozel.v1.call_pb2 import CALL_KIND_CLUB, CALL_KIND_ENOUGH_PLAYERS, CALL_KIND_MY_TURN
from kozel_api.refusal import RefusedError
from kozel_lobby.calls.channel import Failed, Gone, Limited, Message, Outcome, Refused, Sent
from kozel_lobby.storage.stores import Stores
from kozel_lobby.telegram import groups, sign_in_codes, words
from kozel_lobby.telegram.bot_api import (
    BadRequestError,
    BotApi,
    ChatGoneError,
    ChatMovedError,
    TelegramError,
    TooSoonError,
)
from kozel_lobby.telegram.markup import Button, message_to
from kozel_lobby.telegram.pacing import Pacing, gap_seconds
from kozel_lobby.telegram.replies import REPLY_CHANNEL, SIGN_IN_PATH

# Together with the wait for a turn, this is less than the delivery job's `SEND_SECONDS`.
_REQUEST_SECONDS = 7
_TO_A_TABLE = (CALL_KIND_ENOUGH_PLAYERS, CALL_KIND_MY_TURN, CALL_KIND_CLUB)


class TelegramChannel:
    """One instance sends calls and clubs' news, and another sends replies. They share the bot's limits."""

    def __init__(self, name: str, stores: Stores, api: BotApi, pacing: Pacing, origin: str) -> None:
        self.name = name
        self._stores = stores
        self._api = api
        self._pacing = pacing
        self._origin = origin.rstrip("/")

    async def send(self, message: Message) -> Outcome:
        chat_id = int(message.target)
        turn = await self._pacing.reserve(chat_id)
        if not turn.is_reserved:
            return Limited(turn.wait_seconds)
        await asyncio.sleep(turn.wait_seconds)
        button = None
        if message.path and not (button := await self._button(chat_id, message)):
            return Refused("the chat has been unlinked")
        text, is_reply = f"{message.title}\n{message.body}", self.name == REPLY_CHANNEL
        try:
            await self._api.call(
                "sendMessage",
                message_to(chat_id, text, button, has_commands=is_reply),
                seconds=_REQUEST_SECONDS,
            )
        except TooSoonError as limit:
            with suppress(RefusedError):
                await self._pacing.hold_back(chat_id, limit.seconds)
            return Limited(limit.seconds)
        except ChatMovedError as move:
            async with self._stores.change() as change:
                await groups.move(change, chat_id, move.chat_id)
            return Refused(str(move)) if is_reply else Limited(0)
        except ChatGoneError:
            return Gone()
        except BadRequestError as error:
            return Refused(str(error))
        except TelegramError as error:
            return Failed(str(error))
        return Sent(gap_seconds(chat_id))

    async def _button(self, chat_id: int, message: Message) -> Button | None:
        """Returns the message's button, or None if it was to sign in a player whom the chat no longer has.

        Telegram opens links in a browser with cookies of its own, so a call's button signs its player in.
        The code is in the fragment, which reaches no server's log and no link preview.
        """
        was_asked_for, path = message.path == SIGN_IN_PATH, message.path
        if was_asked_for or message.player_id:
            async with self._stores.transaction() as db:
                code = await sign_in_codes.add(db, chat_id, message.player_id)
            if code is None:
                return None
            path = f"{SIGN_IN_PATH}#{code}{'' if was_asked_for else path}"
        label = words.ENTER if was_asked_for else words.PLAY if message.kind in _TO_A_TABLE else words.OPEN
        return Button(getattr(label, message.language), self._origin + path)
