from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, case, delete, exc, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, not_found
from kozel_lobby.accounts import held_names
from kozel_lobby.accounts.name_keys import AccountName, key_of_typed, name_taken
from kozel_lobby.accounts.person import Person, player_of
from kozel_lobby.accounts.schema import player_columns, players, replaced_secrets, sessions
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.queries import among, among_given
from kozel_runtime.stores.statements import Statement

# How long a change of password may be sent again, in case its answer was lost.
REPEAT_LIFE = timedelta(minutes=10)

# These are conditions on a row of `players`. Neither is ever null, so they can be negated.
IS_DELETED = players.c.name == ""
IS_BANNED = (players.c.banned_until > func.now()).is_(True)
_ANYBODY: Select[*tuple[Any, ...]] = select(
    *player_columns(),
    *players.c["password_hash", "recovery_hash", "moderator", "ban_reason"],
    *(
        case((until > func.now(), until)).label(until.name)
        for until in players.c["muted_until", "banned_until"]
    ),
    players.c.created_at,
    func.now(),
)
_PERSON = _ANYBODY.where(~IS_DELETED)
CALLER = _PERSON.where(players.c.id == bindparam("player"))
_CALLER, _LOCKED_CALLER = Statement(CALLER), Statement(CALLER.with_for_update(key_share=True))
_LOCK = Statement(
    select(players.c.id)
    .where(among_given(players.c.id))
    .order_by(players.c.id)
    .with_for_update(key_share=True)
)
_BANNED = Statement(select(players.c.id).where(among_given(players.c.id), IS_BANNED))
_PLAYERS = Statement(select(*player_columns()).where(among_given(players.c.id)))


class Replaced(NamedTuple):
    """The hash of the one secret that a change of password was proved with."""

    password_hash: str | None = None
    recovery_hash: str | None = None


async def add_guest(db: AsyncConnection, player: Player, session: str) -> None:
    await db.execute(insert(players).values(id=player.id, name=player.name, face=player.face))
    await db.execute(insert(sessions).values(id=session, player_id=player.id))


async def find_players(db: AsyncConnection, ids: Collection[str]) -> dict[str, Player]:
    return {row.id: player_of(*row) for row in await _PLAYERS.rows(db, ids=list(ids))}


async def find_people(db: AsyncConnection, ids: Collection[str]) -> dict[str, Person]:
    """Returns the players by id, deleted ones included."""
    return {row.id: Person(*row) for row in await db.execute(_ANYBODY.where(among(players.c.id, ids)))}


async def get_person(db: AsyncConnection, player_id: str, *, or_deleted: bool = False) -> Person:
    person = await _one(db, players.c.id == checked_id(player_id, "player"))
    if not person.name and not or_deleted:
        raise not_found("player", reason="player_deleted")
    return person


async def get_account(db: AsyncConnection, name: str) -> Person:
    return await _one(db, players.c.name_key == key_of_typed(name))


async def find_to_sign_in(db: AsyncConnection, name: str) -> Person | None:
    key = key_of_typed(name)
    query = _PERSON.where((players.c.name_key == key) | held_names.is_holder_of(key))
    row = (await db.execute(query)).first()
    return Person(*row) if row else None


async def get_caller(db: AsyncConnection, player_id: str, *, lock: bool = False) -> Person:
    """Returns the player who is making a request. Raises NOT_SIGNED_IN or BANNED.

    A gateway may believe in a session for a moment after a ban or a deletion has ended it. The lock makes a
    player's requests take turns, so that they cannot pass a limit together.
    """
    return caller_from(await (_LOCKED_CALLER if lock else _CALLER).first(db, player=player_id))


def caller_from(row: Sequence[Any] | None) -> Person:
    """Converts what `CALLER` has found. Raises NOT_SIGNED_IN or BANNED."""
    if row is None:
        raise RefusedError(ERROR_CODE_NOT_SIGNED_IN, "the account is deleted")
    person = Person(*row)
    person.check_not_banned()
    return person


async def banned_among(db: AsyncConnection, player_ids: Collection[str]) -> set[str]:
    return {row.id for row in await _BANNED.rows(db, ids=list(player_ids))} if player_ids else set()


async def lock_players(db: AsyncConnection, *player_ids: str) -> None:
    await _LOCK.run(db, ids=list(player_ids))


async def update_player(db: AsyncConnection, player_id: str, **values: object) -> None:
    await db.execute(update(players).where(players.c.id == player_id).values(values))


async def name_account(db: AsyncConnection, player_id: str, name: AccountName, **values: object) -> None:
    """Gives the account a name, and sets any other columns. Raises NAME_TAKEN."""
    try:
        await update_player(db, player_id, **name._asdict(), **values)
    except exc.IntegrityError:
        raise name_taken() from None
    # This is checked after the update, which has waited for whoever was giving the name up.
    if await held_names.is_held_by_another(db, name, player_id):
        raise name_taken()


async def note_replaced(db: AsyncConnection, player_id: str, replaced: Replaced) -> None:
    """Remembers the secret that has just been replaced. The caller holds the player's lock."""
    await db.execute(delete(replaced_secrets).where(replaced_secrets.c.player_id == player_id))
    await db.execute(insert(replaced_secrets).values(player_id=player_id, **replaced._asdict()))


async def just_replaced(db: AsyncConnection, player_id: str) -> Replaced:
    query = select(*replaced_secrets.c["password_hash", "recovery_hash"]).where(
        replaced_secrets.c.player_id == player_id, replaced_secrets.c.created_at > func.now() - REPEAT_LIFE
    )
    return Replaced(*(await db.execute(query)).first() or ())


async def _one(db: AsyncConnection, which: ColumnElement[bool]) -> Person:
    row = (await db.execute(_ANYBODY.where(which))).first()
    if row is None:
        raise not_found("player")
    return Person(*row)
