"""Calls in an export, an erasure and retention."""

from collections.abc import Mapping, Sequence

from google.protobuf.message import Message
from sqlalchemy import delete, exists
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.person import Person
from kozel_lobby.accounts.schema import players
from kozel_lobby.accounts.store import IS_DELETED
from kozel_lobby.calls import addresses, preference_store
from kozel_lobby.calls.outbox import COUNTED_FOR
from kozel_lobby.calls.schema import call_settings, counted_calls
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.stores import Change


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    """Returns the player's settings and addresses, without the endpoints and keys that could call them."""
    preferences = await preference_store.get_preferences(db, player_id)
    return {
        "callSettings": [preference_store.settings_message(preferences)],
        "callAddresses": await addresses.addresses_of(db, player_id, even_off=True),
    }


async def erase(change: Change, person: Person) -> None:
    await addresses.remove_addresses_of(change.db, person.id)
    for table in (call_settings, counted_calls):
        await change.db.execute(delete(table).where(table.c.player_id == person.id))


async def delete_expired(change: Change) -> None:
    await delete_older_than(change.db, counted_calls, COUNTED_FOR)
    # An older release may have deleted the account. Its browsers went with its sessions.
    is_deleted = exists().where(players.c.id == call_settings.c.player_id, IS_DELETED)
    await change.db.execute(delete(call_settings).where(is_deleted))
