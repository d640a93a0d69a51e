from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    bindparam,
    case,
    delete,
    exc,
    func,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, not_found
from kozel_lobby.accounts import held_names
from kozel_lobby.accounts.name_keys import AccountName, key_of_typed, name_taken
from kozel_lobby.accounts.person import Person, player_of
from kozel_lobby.accounts.schema import ended_sessions, players, replaced_secrets, sessions
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.queries import among, among_given, among_many, many
from kozel_runtime.contracts.credentials import TICKET_SECONDS
from kozel_runtime.stores.statements import Statement

MAX_SESSIONS = 20
ENDED_SESSION_LIFE = timedelta(seconds=TICKET_SECONDS)
# How long a change of password may be sent again, in case its answer was lost.
REPEAT_LIFE = timedelta(minutes=10)
# A visit is noted at most this often.
_SEEN_TO_WITHIN = timedelta(days=1)

# A condition on a row of `players`. It is never null, so it can be negated.
IS_BANNED = (players.c.banned_until > func.now()).is_(True)
_ANYBODY: Select[*tuple[Any, ...]] = select(
    *players.c["id", "name", "name_key", "face"],
    *players.c["password_hash", "recovery_hash", "moderator", "ban_reason"],
    *(
        case((until > func.now(), until)).label(until.name)
        for until in players.c["muted_until", "banned_until"]
    ),
    players.c.created_at,
    func.now(),
)
_PERSON = _ANYBODY.where(players.c.name != "")
CALLER = _PERSON.where(players.c.id == bindparam("player"))
_CALLER, _LOCKED_CALLER = Statement(CALLER), Statement(CALLER.with_for_update(key_share=True))
_LOCK = Statement(
    select(players.c.id)
    .where(among_given(players.c.id))
    .order_by(players.c.id)
    .with_for_update(key_share=True)
)
_BANNED = Statement(select(players.c.id).where(among_given(players.c.id), IS_BANNED))
_PLAYERS = Statement(select(*players.c["id", "name", "name_key", "face"]).where(among_given(players.c.id)))
_SESSION_SEEN_AT = func.coalesce(sessions.c.seen_at, sessions.c.created_at)
_OF_SESSIONS = Statement(
    select(
        sessions.c.id,
        sessions.c.player_id,
        (func.least(players.c.seen_at, _SESSION_SEEN_AT) < func.now() - _SEEN_TO_WITHIN).label("is_stale"),
    )
    .join_from(sessions, players)
    .where(among_many(sessions.c.id))
)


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
    row = (
        await db.execute(_PERSON.where((players.c.name_key == key) | held_names.is_holder_of(key)))
    ).first()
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
    # Only now, since the update has waited for whoever was giving the name up.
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


async def players_of_sessions(db: AsyncConnection, session_ids: Collection[str]) -> dict[str, str]:
    """Returns each live session's player, and records that both have been seen."""
    rows = await _OF_SESSIONS.rows(db, ids=many(session_ids))
    if stale := {session: player_id for session, player_id, was_stale in rows if was_stale}:
        for table, ids in ((players, stale.values()), (sessions, stale.keys())):
            free = (
                select(table.c.id)
                .where(among(table.c.id, ids))
                .with_for_update(key_share=True, skip_locked=True)
            )
            await db.execute(update(table).where(table.c.id.in_(free)).values(seen_at=func.now()))
    return {session: player_id for session, player_id, _ in rows}


async def begin_session(db: AsyncConnection, player_id: str, session: str) -> Sequence[str]:
    """Adds a session, and returns the long unused ones that have been ended to make room."""
    await db.execute(insert(sessions).values(id=session, player_id=player_id))
    oldest = (
        select(sessions.c.id)
        .where(sessions.c.player_id == player_id)
        .order_by(_SESSION_SEEN_AT.desc())
        .offset(MAX_SESSIONS)
    )
    return await _end(db, sessions.c.id.in_(oldest))


async def hold_session(db: AsyncConnection, session: str) -> None:
    """Keeps the session from ending until the transaction does. Raises NOT_SIGNED_IN if it has ended."""
    query = select(sessions.c.id).where(sessions.c.id == session).with_for_update(read=True, key_share=True)
    if not await db.scalar(query):
        raise RefusedError(ERROR_CODE_NOT_SIGNED_IN, "the session has ended")


async def has_other_session(db: AsyncConnection, player_id: str, session: str) -> bool:
    other = select(sessions.c.id).where(sessions.c.player_id == player_id, sessions.c.id != session)
    return bool(await db.scalar(other.limit(1)))


async def end_session(db: AsyncConnection, session: str) -> Sequence[str]:
    return await _end(db, sessions.c.id == session)


async def end_sessions_of(db: AsyncConnection, player_id: str, *, but: str = "") -> Sequence[str]:
    return await _end(db, (sessions.c.player_id == player_id) & (sessions.c.id != but))


async def lately_ended_sessions(db: AsyncConnection, most: int) -> Sequence[str]:
    lately = select(ended_sessions.c.id).where(ended_sessions.c.created_at > func.now() - ENDED_SESSION_LIFE)
    return (await db.scalars(lately.order_by(ended_sessions.c.created_at.desc()).limit(most))).all()


async def find_idle_guest(db: AsyncConnection, idle_for: timedelta) -> str | None:
    is_guest = players.c.name_key.is_(None) & (players.c.name != "")
    is_idle = players.c.seen_at < func.now() - (idle_for + _SEEN_TO_WITHIN)
    player_id: str | None = await db.scalar(select(players.c.id).where(is_guest, is_idle).limit(1))
    return player_id


async def _one(db: AsyncConnection, which: ColumnElement[bool]) -> Person:
    row = (await db.execute(_ANYBODY.where(which))).first()
    if row is None:
        raise not_found("player")
    return Person(*row)


async def _end(db: AsyncConnection, which: ColumnElement[bool]) -> Sequence[str]:
    ended = delete(sessions).where(which).returning(sessions.c.id).cte()
    noted = insert(ended_sessions).from_select(["id"], select(ended.c.id)).on_conflict_do_nothing().cte()
    return (await db.scalars(select(ended.c.id).add_cte(noted))).all()
