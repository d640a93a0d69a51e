"""The one-use codes in the bot's buttons, which sign in the player of a linked chat."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_api.refusal import not_found
from kozel_lobby.telegram.schema import telegram_links, telegram_sign_in_codes
from kozel_runtime.contracts.credentials import new_token, session_of

ASKED_LIFE, CALL_LIFE = timedelta(minutes=10), timedelta(hours=1)
MAX_CODES = 20
_c = telegram_sign_in_codes.c


class SignInCode(NamedTuple):
    id: str
    player_id: str
    was_asked_for: bool
    session: str | None
    request_hash: str | None
    is_link_confirmed: bool


async def add(db: AsyncConnection, chat_id: int, called_id: str | None) -> str | None:
    """Returns a new code for the chat's player, or None if it has no player or not the one called."""
    linked = select(telegram_links.c.player_id).where(telegram_links.c.chat_id == chat_id)
    player_id = await db.scalar(linked.with_for_update(read=True, key_share=True))
    if player_id is None or called_id not in (None, player_id):
        return None
    code, was_asked_for = new_token(), called_id is None
    await db.execute(
        insert(telegram_sign_in_codes).values(
            id=session_of(code),
            player_id=player_id,
            was_asked_for=was_asked_for,
            expires_at=func.now() + (ASKED_LIFE if was_asked_for else CALL_LIFE),
        )
    )
    oldest = select(_c.id).where(_c.player_id == player_id).order_by(_c.created_at.desc()).offset(MAX_CODES)
    await db.execute(delete(telegram_sign_in_codes).where(_c.id.in_(oldest.correlate(None))))
    return code


async def get(db: AsyncConnection, code: str, session: str, request_hash: str = "") -> SignInCode:
    """Returns a code that is unspent, or was spent by this session or this request. Raises NOT_FOUND."""
    query = (
        select(*_c[SignInCode._fields[:-1]], telegram_links.c.is_confirmed)
        .join_from(telegram_sign_in_codes, telegram_links)
        .where(_c.id == session_of(code), _c.expires_at > func.now())
    )
    if row := (await db.execute(query)).first():
        found = SignInCode._make(row)
        if found.session in (None, session) or (request_hash and request_hash == found.request_hash):
            return found
    raise not_found("sign-in link", reason="telegram_link_expired")


async def spend(db: AsyncConnection, code: SignInCode, session: str, request_hash: str) -> None:
    """Records who has spent it, and gives them time to set a password. The caller holds the player's lock."""
    first_time = {} if code.session else {"request_hash": request_hash, "expires_at": func.now() + ASKED_LIFE}
    await db.execute(
        update(telegram_sign_in_codes).where(_c.id == code.id).values(session=session, **first_time)
    )


async def delete_others(db: AsyncConnection, code: SignInCode) -> None:
    await db.execute(delete(telegram_sign_in_codes).where(_c.player_id == code.player_id, _c.id != code.id))


async def delete_expired(db: AsyncConnection) -> None:
    await db.execute(delete(telegram_sign_in_codes).where(_c.expires_at < func.now()))
