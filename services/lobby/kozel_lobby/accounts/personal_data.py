"""The accounts' part of an erasure and of retention."""

from sqlalchemy import delete

from kozel_lobby.accounts import held_names, session_store, store
from kozel_lobby.accounts.password_tries import ADDRESS_LIFE
from kozel_lobby.accounts.person import Person
from kozel_lobby.accounts.schema import ended_sessions, known_addresses, replaced_secrets
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.stores import Change


async def erase(change: Change, person: Person) -> None:
    """Blanks the player's row, and deletes what is kept for signing in."""
    await store.update_player(
        change.db,
        person.id,
        name="",
        name_key=None,
        shape_key=None,
        former_key=None,
        password_hash=None,
        recovery_hash=None,
        moderator=False,
        face=None,
    )
    for table in (known_addresses, replaced_secrets):
        await change.db.execute(delete(table).where(table.c.player_id == person.id))


async def delete_expired(change: Change) -> None:
    await held_names.delete_lapsed(change.db)
    await delete_older_than(change.db, known_addresses, ADDRESS_LIFE)
    await delete_older_than(change.db, replaced_secrets, store.REPEAT_LIFE)
    await delete_older_than(change.db, ended_sessions, session_store.ENDED_SESSION_LIFE)
