"""A player's link to a private chat. A player has one chat, and a chat one player.

A link is made or removed under its player's lock, as sessions are, since a linked chat can sign in.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.telegram_pb2 import TelegramLink
from kozel_api.times import timestamp
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.schema import players
from kozel_lobby.accounts.store import IS_DELETED
from kozel_lobby.calls.addresses import Address, add_address, remove_address
from kozel_lobby.calls.call import Text
from kozel_lobby.calls.schema import call_addresses
from kozel_lobby.storage.stores import Change
from kozel_lobby.telegram import link_codes
from kozel_lobby.telegram.replies import reply
from kozel_lobby.telegram.schema import CHANNEL, telegram_links

_c = telegram_links.c


class Link(NamedTuple):
    player_id: str
    chat_id: int
    # None while the bot is blocked.
    address_id: str | None
    label: str
    is_confirmed: bool
    created_at: datetime
    language: str

    @property
    def shown(self) -> TelegramLink:
        return TelegramLink(
            label=self.label,
            linked_at=timestamp(self.created_at),
            blocked=self.address_id is None,
            confirmed=self.is_confirmed,
        )


async def of_player(db: AsyncConnection, player_id: str) -> Link | None:
    return await _find(db, _c.player_id == player_id)


async def of_chat(db: AsyncConnection, chat_id: int) -> Link | None:
    return await _find(db, _c.chat_id == chat_id)


async def add(db: AsyncConnection, player_id: str, chat_id: int, label: str, language: str) -> None:
    """Links a player and a chat that have no link.

    A new link is not confirmed, or whoever had the browser could link a chat and later set the password.
    """
    await db.execute(
        insert(telegram_links).values(
            player_id=player_id,
            chat_id=chat_id,
            address_id=await _add_address(db, player_id, chat_id, label, language),
            label=label,
            language=language,
        )
    )


async def confirm(db: AsyncConnection, link: Link) -> None:
    await _update(db, link, is_confirmed=True)


async def remove(change: Change, player_id: str, farewell: Text | None) -> None:
    """Removes the player's link, with every code that could make one or sign in, and tells the chat."""
    db = change.db
    await accounts.lock_players(db, player_id)
    await link_codes.delete_of(db, player_id)
    if link := await of_player(db, player_id):
        await db.execute(delete(telegram_links).where(_c.player_id == player_id))
        if link.address_id:
            await remove_address(db, link.address_id)
            if farewell:
                await reply(change, link.chat_id, link.language, farewell, topic="unlinked")
        change.notice.changed_inboxes.append(player_id)


async def delete_of_deleted_players(db: AsyncConnection) -> None:
    is_deleted = exists().where(players.c.id == _c.player_id, IS_DELETED)
    if address_ids := (
        await db.scalars(delete(telegram_links).where(is_deleted).returning(_c.address_id))
    ).all():
        await db.execute(delete(call_addresses).where(call_addresses.c.id.in_(address_ids)))


async def set_blocked(change: Change, chat_id: int, *, is_blocked: bool) -> None:
    """Stops or resumes calls to the chat. The link stays, since it may be its owner's only way back in."""
    db = change.db
    if not (link := await of_chat(db, chat_id)) or is_blocked == (link.address_id is None):
        return
    await accounts.lock_players(db, link.player_id)
    if await of_chat(db, chat_id) != link:
        return
    if link.address_id:
        await _update(db, link, language=link.language)
        await remove_address(db, link.address_id)
    else:
        address_id = await _add_address(db, link.player_id, chat_id, link.label, link.language)
        await _update(db, link, address_id=address_id)
    change.notice.changed_inboxes.append(link.player_id)


async def _add_address(db: AsyncConnection, player_id: str, chat_id: int, label: str, language: str) -> str:
    return await add_address(db, Address(CHANNEL, CHANNEL, str(chat_id), language, player_id, label=label))


async def _update(db: AsyncConnection, link: Link, **values: object) -> None:
    await db.execute(update(telegram_links).where(_c.player_id == link.player_id).values(values))


async def _find(db: AsyncConnection, which: ColumnElement[bool]) -> Link | None:
    query = select(*_c[Link._fields[:-1]], func.coalesce(call_addresses.c.language, _c.language))
    row = (await db.execute(query.outerjoin_from(telegram_links, call_addresses).where(which))).first()
    return Link._make(row) if row else None
