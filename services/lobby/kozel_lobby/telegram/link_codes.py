"""The one-use codes that a page gives to the bot, through Start, to link a chat or a group."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts import session_store
from kozel_lobby.calls.call import language_or_default
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.telegram.schema import telegram_link_codes
from kozel_runtime.contracts.credentials import new_token, session_of
from kozel_runtime.rpc.metadata import Caller

LIFE = timedelta(minutes=10)
NEW_CODES = RateLimit("Telegram links", 60, 600)
_c = telegram_link_codes.c


class LinkCode(NamedTuple):
    id: str
    player_id: str
    club_id: str | None
    language: str


async def add(db: AsyncConnection, caller: Caller, language: str, club_id: str | None = None) -> str:
    """Returns a new code. Raises NOT_SIGNED_IN if the session has just ended."""
    await session_store.hold_session(db, caller.session)
    code = new_token()
    await db.execute(
        insert(telegram_link_codes).values(
            id=session_of(code),
            player_id=caller.player_id,
            session=caller.session,
            club_id=club_id,
            language=language_or_default(language),
        )
    )
    return code


async def find(db: AsyncConnection, code: str) -> LinkCode | None:
    return await _find(db, _c.id == session_of(code))


async def find_offered_to(db: AsyncConnection, chat_id: int) -> LinkCode | None:
    return await _find(db, _c.offered_to == chat_id)


async def offer(db: AsyncConnection, code: LinkCode, chat_id: int) -> None:
    """Makes this the one code that the chat's /switch would spend."""
    await db.execute(update(telegram_link_codes).where(_c.offered_to == chat_id).values(offered_to=None))
    await db.execute(update(telegram_link_codes).where(_c.id == code.id).values(offered_to=chat_id))


async def spend(db: AsyncConnection, code: LinkCode) -> bool:
    """Deletes the code. Returns False if it has gone meanwhile."""
    return bool(await db.scalar(delete(telegram_link_codes).where(_c.id == code.id).returning(_c.id)))


async def delete_of(db: AsyncConnection, player_id: str) -> None:
    await db.execute(delete(telegram_link_codes).where(_c.player_id == player_id))


async def _find(db: AsyncConnection, which: ColumnElement[bool]) -> LinkCode | None:
    query = select(*_c[LinkCode._fields]).where(which, _c.created_at > func.now() - LIFE)
    row = (await db.execute(query)).first()
    return LinkCode(*row) if row else None
