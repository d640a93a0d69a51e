"""Telegram's part of an export, an erasure and retention.

No chat's id is exported. A player could pass their link to somebody else, and learn that person's id.
"""

from collections.abc import Mapping, Sequence

from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.person import Person
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.stores import Change
from kozel_lobby.telegram import groups, link_codes, links, replies, sign_in_codes, words
from kozel_lobby.telegram.schema import telegram_link_codes


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    link = await links.of_player(db, player_id)
    return {
        "telegramLinks": [link.shown] if link else [],
        "telegramGroups": [group.shown for group in await groups.linked_by(db, player_id)],
    }


async def erase(change: Change, person: Person) -> None:
    """Removes the player's link, and the groups that they linked. They have left their clubs by now."""
    await links.remove(change, person.id, words.DELETED)
    for group in await groups.linked_by(change.db, person.id):
        await groups.remove_abandoned(change, group.shown.club_id)


async def delete_expired(change: Change) -> None:
    await delete_older_than(change.db, telegram_link_codes, link_codes.LIFE)
    await sign_in_codes.delete_expired(change.db)
    await replies.delete_idle_addresses(change.db)
    # An older replica may have handled the deletion or the departure.
    await links.delete_of_deleted_players(change.db)
    await groups.remove_abandoned(change)
