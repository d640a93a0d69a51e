"""A club's link to a group. A club has one group, and a group one club."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Text, bindparam, case, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel.v1.telegram_pb2 import TelegramGroup
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import player_columns, players
from kozel_lobby.calls import call
from kozel_lobby.calls.addresses import Address, add_address, clean_label, is_at, remove_address
from kozel_lobby.calls.schema import call_addresses
from kozel_lobby.clubs import club_tables
from kozel_lobby.clubs.schema import members
from kozel_lobby.storage.stores import Change
from kozel_lobby.telegram import words
from kozel_lobby.telegram.replies import reply
from kozel_lobby.telegram.schema import CHANNEL, telegram_groups
from kozel_lobby.telegram.updates import Chat
from kozel_runtime.stores.statements import Statement

MAX_MATCHES, MATCHES_COUNTED_FOR = 6, timedelta(hours=1)
_c = telegram_groups.c
# Only the officer who linked a group knows who reads it. Once they leave the club, it is told nothing more.
_LINKER_IS_MEMBER = exists().where(
    members.c.club_id == _c.club_id, members.c.player_id == _c.linked_by, members.c.role >= ROLE_MEMBER
)
_OF_CLUB = (_c.club_id == bindparam("club", type_=Text)) & _LINKER_IS_MEMBER
_ADDRESS = Statement(select(_c.address_id).where(_OF_CLUB))
_IS_NEW_PERIOD = _c.counted_since < func.now() - MATCHES_COUNTED_FOR
_COUNT_MATCH = (
    update(telegram_groups)
    .where(_OF_CLUB, _IS_NEW_PERIOD | (_c.matches_counted < MAX_MATCHES))
    .values(
        counted_since=case((_IS_NEW_PERIOD, func.now()), else_=_c.counted_since),
        matches_counted=case((_IS_NEW_PERIOD, 1), else_=_c.matches_counted + 1),
    )
    .returning(_c.address_id)
)


class Group(NamedTuple):
    address_id: str
    chat_id: int
    shown: TelegramGroup


async def of_club(db: AsyncConnection, club_id: str) -> Group | None:
    return next(iter(await _find(db, _c.club_id == club_id)), None)


async def of_chat(db: AsyncConnection, chat_id: int) -> Group | None:
    return next(iter(await _find(db, is_at(CHANNEL, str(chat_id)))), None)


async def linked_by(db: AsyncConnection, player_id: str) -> list[Group]:
    return await _find(db, _c.linked_by == player_id)


async def address_of(db: AsyncConnection, club_id: str) -> str | None:
    """Returns the address for a club's news, if it has one."""
    address_id: str | None = await _ADDRESS.scalar(db, club=club_id)
    return address_id


async def address_for_match(db: AsyncConnection, club_id: str) -> str | None:
    """Counts a match's result, and returns the address for it unless the group has had enough of them."""
    address_id: str | None = await db.scalar(_COUNT_MATCH, {"club": club_id})
    return address_id


async def add(db: AsyncConnection, club_id: str, officer_id: str, chat: Chat, language: str) -> str:
    """Links a club and a group that have no link, and returns the address's id.

    The caller holds the club's lock.
    """
    address_id = await add_address(db, Address(CHANNEL, CHANNEL, str(chat.id), language, label=chat.title))
    row = insert(telegram_groups).values(club_id=club_id, address_id=address_id, linked_by=officer_id)
    await db.execute(row)
    return address_id


async def remove(change: Change, group: Group, farewell: call.Text | None) -> None:
    """Removes the link with whatever is unsent, and tells the group."""
    await remove_address(change.db, group.address_id)
    if farewell:
        await reply(change, group.chat_id, group.shown.language, farewell)


async def remove_abandoned(change: Change, club_id: str = "") -> None:
    """Unlinks the groups whose club has closed, or has lost the officer who linked them."""
    for group in await _find(change.db, ~_LINKER_IS_MEMBER, *([_c.club_id == club_id] if club_id else [])):
        is_open = await club_tables.is_open(change.db, group.shown.club_id)
        await remove(change, group, words.OFFICER_LEFT if is_open else words.CLUB_CLOSED)


async def set_language(db: AsyncConnection, group: Group, language: str) -> None:
    await _update(db, group, language=language)


async def rename(db: AsyncConnection, group: Group, title: str) -> None:
    await _update(db, group, label=clean_label(title))


async def move(change: Change, chat_id: int, new_chat_id: int) -> None:
    """Follows a group that has become a supergroup, which has another id."""
    if group := await of_chat(change.db, chat_id):
        if await of_chat(change.db, new_chat_id):
            await remove(change, group, None)
        else:
            await _update(change.db, group, target=str(new_chat_id))


async def _update(db: AsyncConnection, group: Group, **values: str) -> None:
    await db.execute(update(call_addresses).where(call_addresses.c.id == group.address_id).values(values))


async def _find(db: AsyncConnection, *which: ColumnElement[bool]) -> list[Group]:
    query = (
        select(_c.club_id, _c.address_id, *call_addresses.c["target", "label", "language"])
        .add_columns(*player_columns())
        .join_from(telegram_groups, call_addresses)
        .join(players, players.c.id == _c.linked_by)
    )
    return [
        Group(
            address_id,
            int(target),
            TelegramGroup(club_id=club_id, title=title, language=language, linked_by=player_of(*officer)),
        )
        for club_id, address_id, target, title, language, *officer in await db.execute(query.where(*which))
    ]
