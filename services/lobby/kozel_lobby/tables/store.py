from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, case, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import (
    TABLE_STATE_FINISHED,
    TABLE_STATE_GATHERING,
    TABLE_STATE_PLAYING,
    TABLE_STATE_STARTING,
    Table,
)
from kozel_api.refusal import RefusedError, not_found
from kozel_lobby.people.schema import invitations
from kozel_lobby.storage.queries import among, among_given, seconds_since
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.rows import TABLES, table_of
from kozel_lobby.tables.schema import places, tables
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.stores.statements import Statement

_NEXT = tables.alias()
_TABLES = TABLES.order_by(tables.c.created_at.desc())
_IS_THE_TABLE = tables.c.id == bindparam("table")
_THE_TABLE = Statement(TABLES.where(_IS_THE_TABLE))
_THESE_TABLES = Statement(_TABLES.where(among_given(tables.c.id)))
_LOCK = Statement(select(tables.c.id).where(_IS_THE_TABLE).with_for_update())
# Older releases store no origin, and go on writing rows during an upgrade and after a rollback.
ORIGIN = func.coalesce(
    tables.c.origin,
    case(
        (tables.c.tournament_id.is_not(None), Origin.TOURNAMENT.value),
        (tables.c.random_seats.is_not(None), Origin.QUEUE.value),
        (tables.c.club_id.is_not(None), Origin.CLUB.value),
        (tables.c.public, Origin.HALL.value),
        else_=Origin.LINK.value,
    ),
)


def _has_origin(origin: Origin) -> ColumnElement[bool]:
    return ORIGIN.in_([origin.value])


IS_IN_HALL = tables.c.public & (tables.c.state == TABLE_STATE_GATHERING) & _has_origin(Origin.HALL)
_THEIRS = places.alias()
_IS_SEATED = tables.c.id.in_(
    select(_THEIRS.c.table_id).where(_THEIRS.c.player_id == bindparam("player"), ~_THEIRS.c.kept)
)
# Until a quick match has started, its players are still in the queue.
IS_IN_QUEUE = _has_origin(Origin.QUEUE) & (tables.c.state == TABLE_STATE_STARTING)
_UNFINISHED = Statement(_TABLES.where(_IS_SEATED, tables.c.state < TABLE_STATE_FINISHED, ~IS_IN_QUEUE))
IS_RUNNING = tables.c.state.in_([TABLE_STATE_STARTING, TABLE_STATE_PLAYING])
_IS_IN_RATED_MATCH = Statement(
    select(exists().where(_IS_SEATED, IS_RUNNING, tables.c.rated | _has_origin(Origin.TOURNAMENT)))
)
_FIRST_AFTER = (
    select(*tables.c["id", "created_at"])
    .where(tables.c.previous_id == bindparam("table"))
    .cte(recursive=True)
)
_ALL_AFTER = _FIRST_AFTER.union_all(
    select(*_NEXT.c["id", "created_at"]).where(_NEXT.c.previous_id == _FIRST_AFTER.c.id)
)
_LATEST_AFTER = Statement(select(_ALL_AFTER.c.id).order_by(_ALL_AFTER.c.created_at.desc()).limit(1))
_REVISE = (
    update(tables).where(_IS_THE_TABLE).values(revision=tables.c.revision + 1).returning(tables.c.revision)
)
_RAISE_REVISION, _NOTE_TALK = Statement(_REVISE), Statement(_REVISE.values(has_talk=True))
CALLED_OFF_TABLES = select(tables.c.id).where(tables.c.called_off, tables.c.state < TABLE_STATE_FINISHED)


async def find_table(db: AsyncConnection, table_id: str, *, lock: bool = False) -> Table | None:
    if lock:
        # This is a statement of its own, so that the next sees the places as the last holder left them.
        await lock_table(db, table_id)
    row = await _THE_TABLE.first(db, table=table_id)
    return table_of(row) if row else None


async def lock_table(db: AsyncConnection, table_id: str) -> None:
    await _LOCK.run(db, table=table_id)


async def get_table(db: AsyncConnection, table_id: str, *, lock: bool = False) -> Table:
    table = await find_table(db, table_id, lock=lock) if is_table_id(table_id) else None
    if table is None:
        raise table_gone()
    return table


def table_gone() -> RefusedError:
    return not_found("table", reason="table_gone")


async def find_tables(db: AsyncConnection, ids: Collection[str]) -> list[Table]:
    return [table_of(row) for row in await _THESE_TABLES.rows(db, ids=list(ids))]


async def lock_gathering_of(db: AsyncConnection, player_id: str) -> list[Table]:
    """Locks and returns the gathering tables at which the player is seated, or has a seat kept."""
    theirs = select(_THEIRS.c.table_id).where(_THEIRS.c.player_id == player_id)
    return await _lock_gathering(db, tables.c.id.in_(theirs))


async def lock_gathering_in(db: AsyncConnection, club_id: str) -> list[Table]:
    """Locks and returns the club's gathering tables, without those of its tournaments."""
    return await _lock_gathering(db, (tables.c.club_id == club_id) & _has_origin(Origin.CLUB))


async def lock_gathering_among(db: AsyncConnection, ids: Collection[str]) -> list[Table]:
    return await _lock_gathering(db, among(tables.c.id, ids))


async def latest_after(db: AsyncConnection, table_id: str) -> str:
    """Returns the last of the tables that "one more" has opened after this one, or "" if none."""
    return await _LATEST_AFTER.scalar(db, table=table_id) or ""


async def unfinished_in_club(db: AsyncConnection, club_id: str, most: int) -> list[Table]:
    is_open = (tables.c.club_id == club_id) & (tables.c.state < TABLE_STATE_FINISHED)
    return await _newest(db, is_open & _has_origin(Origin.CLUB), most)


async def unfinished_tables_of(db: AsyncConnection, player_id: str) -> list[Table]:
    return [table_of(row) for row in await _UNFINISHED.rows(db, player=player_id)]


async def is_in_rated_match(db: AsyncConnection, player_id: str) -> bool:
    """Returns whether the player is in a rated match, or in a tournament's."""
    return bool(await _IS_IN_RATED_MATCH.scalar(db, player=player_id))


async def practice_tables_of(db: AsyncConnection, player_ids: Collection[str]) -> list[tuple[str, str]]:
    """Returns the player and the table of each practice match that one of the players is in."""
    is_practice = tables.c.practice & (tables.c.state == TABLE_STATE_PLAYING)
    query = select(places.c.player_id, places.c.table_id).join(tables).where(is_practice, ~places.c.given_up)
    rows = await db.execute(query.where(among(places.c.player_id, player_ids)))
    return [(player_id, table_id) for player_id, table_id in rows]


async def newest_in_hall(db: AsyncConnection, most: int) -> list[Table]:
    """Returns the newest tables of the hall that are still gathering."""
    return await _newest(db, IS_IN_HALL, most)


async def newest_to_watch(
    db: AsyncConnection, most: int, of_listed_tournament: ColumnElement[bool]
) -> list[Table]:
    """Returns the newest public matches. A table leads to its tournament, so unlisted ones' are left out."""
    is_playing = tables.c.state == TABLE_STATE_PLAYING
    is_listed = ~_has_origin(Origin.TOURNAMENT) | of_listed_tournament
    return await _newest(db, tables.c.public & is_playing & is_listed, most)


async def raise_revision(db: AsyncConnection, table: Table) -> None:
    table.revision = await _RAISE_REVISION.scalar(db, table=table.id)


async def note_talk(db: AsyncConnection, table: Table) -> None:
    table.has_talk, table.revision = True, await _NOTE_TALK.scalar(db, table=table.id)


async def call_off(db: AsyncConnection, table_id: str, awarded_to: int | None = None) -> None:
    """Marks a match as decided by its tournament, for `Matches.end_called_off` to end."""
    row = update(tables).where(tables.c.id == table_id)
    await db.execute(row.values(called_off=True, awarded_to=awarded_to))


async def sweep_called_off(db: AsyncConnection) -> dict[str, int | None]:
    """Deletes called-off tables whose start has failed, and returns each playing one's `awarded_to`."""
    await db.execute(delete(tables).where(tables.c.called_off, tables.c.state == TABLE_STATE_GATHERING))
    playing = CALLED_OFF_TABLES.where(tables.c.state == TABLE_STATE_PLAYING)
    return {row.id: row.awarded_to for row in await db.execute(playing.add_columns(tables.c.awarded_to))}


async def delete_table(db: AsyncConnection, table_id: str) -> str | None:
    """Deletes the table, and returns the id of the table that it followed, if any."""
    deleted = delete(tables).where(tables.c.id == table_id).returning(tables.c.previous_id)
    previous_id: str | None = await db.scalar(deleted)
    return previous_id


async def seconds_since_end(db: AsyncConnection, table_id: str) -> float:
    return await db.scalar(select(seconds_since(tables.c.finished_at)).where(tables.c.id == table_id)) or 0


async def public_seats_kept_before(db: AsyncConnection, time: datetime) -> list[tuple[str, str]]:
    """Returns the table and player of each seat in the hall that was kept before this time.

    A seat counts as kept when its player was invited.
    """
    is_fresh = exists().where(
        invitations.c.table_id == places.c.table_id,
        invitations.c.recipient_id == places.c.player_id,
        invitations.c.created_at > time,
    )
    query = select(places.c.table_id, places.c.player_id).join(tables)
    query = query.where(IS_IN_HALL, ~tables.c.booked, places.c.kept, ~is_fresh)
    return [(table_id, player_id) for table_id, player_id in await db.execute(query)]


async def playing_ids(db: AsyncConnection) -> Sequence[str]:
    return (await db.scalars(select(tables.c.id).where(tables.c.state == TABLE_STATE_PLAYING))).all()


async def finished_among(db: AsyncConnection, ids: Collection[str]) -> Sequence[str]:
    is_finished = tables.c.state == TABLE_STATE_FINISHED
    return (await db.scalars(select(tables.c.id).where(among(tables.c.id, ids), is_finished))).all()


async def mark_lost(db: AsyncConnection, ids: Collection[str]) -> Sequence[str]:
    """Finishes with no result those of the tables that are still in play, and returns their ids."""
    playing = select(tables.c.id).where(among(tables.c.id, ids), tables.c.state == TABLE_STATE_PLAYING)
    locked = (await db.scalars(playing.order_by(tables.c.id).with_for_update())).all()
    await db.execute(
        update(tables)
        .where(among(tables.c.id, locked))
        .values(
            state=TABLE_STATE_FINISHED,
            lost=True,
            finished_at=func.now(),
            revision=tables.c.revision + 1,
        )
    )
    return locked


async def delete_finished_older_than(db: AsyncConnection, age: timedelta, most: int) -> None:
    is_old = (tables.c.state == TABLE_STATE_FINISHED) & (tables.c.created_at < func.now() - age)
    await db.execute(
        delete(tables).where(tables.c.id.in_(select(tables.c.id).where(is_old).limit(most).correlate(None)))
    )


async def delete_gathering_before(db: AsyncConnection, time: datetime) -> Sequence[str]:
    is_stale = (tables.c.state == TABLE_STATE_GATHERING) & (tables.c.created_at < time)
    return (await db.scalars(delete(tables).where(is_stale).returning(tables.c.id))).all()


async def _lock_gathering(db: AsyncConnection, which: ColumnElement[bool]) -> list[Table]:
    query = select(tables.c.id).where(which, tables.c.state == TABLE_STATE_GATHERING)
    ids = (await db.scalars(query.order_by(tables.c.id).with_for_update())).all()
    return await find_tables(db, ids) if ids else []


async def _newest(db: AsyncConnection, which: ColumnElement[bool], most: int) -> list[Table]:
    newest = select(tables.c.id).where(which).order_by(tables.c.created_at.desc())
    query = _TABLES.where(tables.c.id.in_(newest.limit(most).correlate(None)))
    return [table_of(row) for row in await db.execute(query)]
