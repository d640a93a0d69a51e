"""Requests to Telegram's Bot API.

The token is in every URL, and Telegram's description of an error may quote a button's sign-in link. So
neither an exception of httpx nor a description leaves this module.
"""

import asyncio
import re
from http import HTTPStatus
from typing import Any

import httpx
from pydantic import BaseModel, Field, SecretStr, ValidationError

_TOKEN = re.compile(r"([0-9]+):[\w-]+", re.ASCII)
_MAX_CONNECTIONS = 32
_LONGEST_RETRY_AFTER = 24 * 3600


class _Parameters(BaseModel):
    retry_after: float = Field(default=1, ge=0, le=_LONGEST_RETRY_AFTER)
    migrate_to_chat_id: int | None = None


class _Answer(BaseModel):
    ok: bool
    result: Any = None
    description: str = ""
    parameters: _Parameters = _Parameters()


class TelegramError(Exception):
    """Telegram could not be reached, or has not done what was asked. It is safe to log."""


class TokenRefusedError(TelegramError):
    pass


class ConflictError(TelegramError):
    """Something else is receiving this bot's updates."""


class ChatGoneError(TelegramError):
    """The bot is blocked or removed, or the chat no longer exists."""


class BadRequestError(TelegramError):
    """The same request will never succeed."""


class TooSoonError(TelegramError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"Telegram asks to wait {seconds:g} s")
        self.seconds = seconds


class ChatMovedError(TelegramError):
    def __init__(self, chat_id: int) -> None:
        super().__init__("the group has become a supergroup")
        self.chat_id = chat_id


class BotApi:
    def __init__(self, url: str, token: SecretStr) -> None:
        # A Secret made from a file often ends in a line break.
        found = _TOKEN.fullmatch(token.get_secret_value().strip())
        # The id is public. Keys include it, so that a new bot does not inherit an earlier one's state.
        self.bot_id = found[1] if found else ""
        self._base = SecretStr(f"{url.rstrip('/')}/bot{found[0]}/") if found else None
        self._client = httpx.AsyncClient(timeout=None, limits=httpx.Limits(max_connections=_MAX_CONNECTIONS))

    async def call(self, method: str, parameters: dict[str, Any], *, seconds: float) -> Any:
        """Makes one attempt, and returns the method's result. Raises TelegramError."""
        if self._base is None:
            raise TokenRefusedError("it does not have the form 123456:letters")
        try:
            async with asyncio.timeout(seconds):
                response = await self._client.post(self._base.get_secret_value() + method, json=parameters)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            raise TelegramError(f"Telegram cannot be reached ({type(error).__name__})") from None
        try:
            answer = _Answer.model_validate_json(response.content)
        except ValidationError:
            # A proxy's 403 must not pass for a user who has blocked the bot.
            raise TelegramError(f"the answer is not the Bot API's (status {response.status_code})") from None
        if not answer.ok:
            raise _error_of(response.status_code, answer)
        return answer.result

    async def close(self) -> None:
        await self._client.aclose()


def _error_of(status: int, answer: _Answer) -> TelegramError:
    text = f"Telegram answers with status {status}"
    if answer.parameters.migrate_to_chat_id:
        return ChatMovedError(answer.parameters.migrate_to_chat_id)
    match status:
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.NOT_FOUND:
            return TokenRefusedError(text)
        case HTTPStatus.CONFLICT:
            return ConflictError(text)
        case HTTPStatus.TOO_MANY_REQUESTS:
            return TooSoonError(answer.parameters.retry_after)
        case HTTPStatus.FORBIDDEN:
            return ChatGoneError(text)
        case HTTPStatus.BAD_REQUEST:
            return ChatGoneError(text) if "chat not found" in answer.description else BadRequestError(text)
    return TelegramError(text)
