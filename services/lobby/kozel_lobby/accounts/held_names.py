"""Names that their accounts no longer have, and that nobody else may take.

Only hashes are kept, since the account may have been deleted.
"""

from datetime import datetime
from hashlib import sha256

from sqlalchemy import ColumnElement, delete, exists, func, select, true, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.name_keys import AccountName
from kozel_lobby.accounts.schema import held_names, players

_IS_IN_FORCE = held_names.c.until.is_(None) | (held_names.c.until > func.now())


async def hold(db: AsyncConnection, player_id: str, until: datetime | None = None) -> None:
    """Holds the account's present name, which it is about to lose, and for ever the one in `former_key`."""
    keys = select(*players.c["name_key", "shape_key", "former_key"]).where(players.c.id == player_id)
    name_key, shape_key, former_key = (await db.execute(keys)).one()
    for name, shape, end in ((name_key, shape_key, until), (former_key, former_key, None)):
        if name:
            row = {"player_id": player_id, "name_hash": _hash(name), "shape_hash": _hash(shape), "until": end}
            await db.execute(insert(held_names).values(row).on_conflict_do_nothing())


async def set_expiry(db: AsyncConnection, player_id: str, until: datetime) -> None:
    """Changes when the player's temporary holds end."""
    is_timed = (held_names.c.player_id == player_id) & held_names.c.until.is_not(None)
    await db.execute(update(held_names).where(is_timed).values(until=until))


async def is_held_by_another(db: AsyncConnection, name: AccountName, player_id: str) -> bool:
    """Returns whether another player holds this name, or one that looks like it."""
    is_alike = (held_names.c.name_hash == _hash(name.name_key)) | (
        held_names.c.shape_hash == _hash(name.shape_key)
    )
    is_held = exists().where(is_alike, _IS_IN_FORCE, held_names.c.player_id != player_id)
    was_last = exists().where(players.c.former_key == name.name_key, players.c.id != player_id)
    return bool(await db.scalar(select(is_held | was_last)))


def is_holder_of(name_key: str) -> ColumnElement[bool]:
    """Returns a condition on `players` that finds whom a moderator took this name from."""
    holder = select(held_names.c.player_id).where(
        held_names.c.name_hash == _hash(name_key), held_names.c.until.is_(None)
    )
    return (players.c.former_key == name_key) | (players.c.id == holder.limit(1).scalar_subquery())


async def delete_lapsed(db: AsyncConnection, player_id: str = "") -> None:
    """Deletes the holds that have ended: one player's, or everybody's."""
    whose = held_names.c.player_id == player_id if player_id else true()
    await db.execute(delete(held_names).where(whose, held_names.c.until <= func.now()))


def _hash(key: str) -> str:
    return sha256(key.encode()).hexdigest()
