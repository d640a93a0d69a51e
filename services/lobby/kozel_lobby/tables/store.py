from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ARRAY,
    Boolean,
    ColumnElement,
    Select,
    SmallInteger,
    Text,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.events_pb2 import RoundScore
from kozel.v1 import lobby_pb2
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import Table
from kozel.v1.rules_pb2 import Clock, Rules
from kozel_api.refusal import not_found
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.people.schema import invitations
from kozel_lobby.storage.queries import among, among_given, seconds_since
from kozel_lobby.tables import seating
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.schema import places, tables
from kozel_runtime.contracts.credentials import is_table_id

# Longer than the calls of a start take, unless Redis or the table service is down.
START_LEASE = timedelta(seconds=6)

_NEXT = tables.alias()
_TABLES = (
    select(
        tables,
        select(_NEXT.c.id).where(_NEXT.c.previous_id == tables.c.id).scalar_subquery().label("next_id"),
        *places.c["seat", "player_id", "kept", "given_up"],
        *players.c["name", "name_key"],
    )
    .select_from(tables.join(places).join(players))
    .order_by(tables.c.created_at.desc())
)

_IS_THE_TABLE = tables.c.id == bindparam("table")
_THE_TABLE = _TABLES.where(_IS_THE_TABLE)
_LOCK = select(tables.c.id).where(_IS_THE_TABLE).with_for_update()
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


_IS_STARTING = tables.c.state == lobby_pb2.TABLE_STATE_STARTING
_IS_UNLEASED = tables.c.start_lease.is_(None) | (tables.c.start_lease < func.clock_timestamp())
_TAKE_START_LEASE = (
    update(tables)
    .where(_IS_THE_TABLE, _IS_STARTING, _IS_UNLEASED)
    .values(start_lease=func.clock_timestamp() + START_LEASE)
    .returning(
        ORIGIN, *tables.c["start_lease", "random_seats", "ends_at"], seconds_since(tables.c.created_at)
    )
)
_ADD_TABLE = insert(tables)
_ADD_PLACES = insert(places).from_select(
    ["table_id", "seat", "player_id", "kept"],
    select(
        bindparam("table", type_=Text),
        func.unnest(bindparam("seats", type_=ARRAY(SmallInteger))),
        func.unnest(bindparam("players", type_=ARRAY(Text))),
        func.unnest(bindparam("are_kept", type_=ARRAY(Boolean))),
    ),
)
_SAVE_SCORE = (
    update(tables)
    .where(_IS_THE_TABLE, tables.c.rounds_scored < bindparam("round"))
    .returning(tables.c.club_id)
)
_FREE_PLACES = delete(places).where(places.c.table_id == bindparam("table"))
_GIVE_UP_OTHERS = (
    update(places)
    .where(among_given(places.c.player_id), places.c.table_id == tables.c.id)
    .where(tables.c.state == lobby_pb2.TABLE_STATE_PLAYING, ~_IS_THE_TABLE)
    .values(given_up=True)
)
_SAVE_STATE = (
    update(tables).where(_IS_THE_TABLE).values(finished_at=case((bindparam("is_finished"), func.now())))
)

_THEIRS = places.alias()
_HAS_PLACE = tables.c.id.in_(
    select(_THEIRS.c.table_id).where(
        _THEIRS.c.player_id == bindparam("player"), _THEIRS.c.kept == bindparam("is_kept")
    )
)
# Until a quick match has started, its players are still in the queue.
_IS_IN_QUEUE = _has_origin(Origin.QUEUE) & _IS_STARTING
_UNFINISHED = _TABLES.where(_HAS_PLACE, tables.c.state < lobby_pb2.TABLE_STATE_FINISHED, ~_IS_IN_QUEUE)
STARTING_TABLES = select(tables.c.id).where(_IS_STARTING, _IS_UNLEASED)
CALLED_OFF_TABLES = select(tables.c.id).where(
    tables.c.called_off, tables.c.state < lobby_pb2.TABLE_STATE_FINISHED
)


class StartLease(NamedTuple):
    """The right to start a table's match, with what the start needs beside the Table."""

    origin: Origin
    until: datetime
    # The seats whose partner quick match chose.
    random_seats: list[int] | None
    ends_at: datetime | None
    table_age_seconds: float


async def find_table(db: AsyncConnection, table_id: str, *, lock: bool = False) -> Table | None:
    if lock:
        # A statement of its own, so that the next sees the places as whoever had the lock left them.
        await db.execute(_LOCK, {"table": table_id})
    return next(iter(await _read(db, _THE_TABLE, table=table_id)), None)


async def get_table(db: AsyncConnection, table_id: str, *, lock: bool = False) -> Table:
    table = await find_table(db, table_id, lock=lock) if is_table_id(table_id) else None
    if table is None:
        raise not_found("table", reason="table_gone")
    return table


async def find_tables(db: AsyncConnection, ids: Collection[str]) -> list[Table]:
    return await _find(db, among(tables.c.id, ids))


async def lock_unstarted(db: AsyncConnection, ids: Collection[str]) -> None:
    """Locks those of the tables whose match has not started, so that nobody sits down at them."""
    query = select(tables.c.id).where(among(tables.c.id, ids), tables.c.state < lobby_pb2.TABLE_STATE_PLAYING)
    await db.execute(query.order_by(tables.c.id).with_for_update())


async def lock_gathering_of(db: AsyncConnection, player_id: str) -> list[Table]:
    """Locks and returns the gathering tables at which the player is seated, or has a seat kept."""
    theirs = select(_THEIRS.c.table_id).where(_THEIRS.c.player_id == player_id)
    return await _lock_gathering(db, tables.c.id.in_(theirs))


async def lock_gathering_in(db: AsyncConnection, club_id: str) -> list[Table]:
    """Locks and returns the club's gathering tables, without those of its tournaments."""
    return await _lock_gathering(db, (tables.c.club_id == club_id) & _has_origin(Origin.CLUB))


async def latest_after(db: AsyncConnection, table_id: str) -> str:
    """Returns the last of the tables that "one more" has opened after this one, or "" if none."""
    chain = (
        select(tables.c.id, tables.c.created_at).where(tables.c.previous_id == table_id).cte(recursive=True)
    )
    chain = chain.union_all(select(_NEXT.c.id, _NEXT.c.created_at).where(_NEXT.c.previous_id == chain.c.id))
    return await db.scalar(select(chain.c.id).order_by(chain.c.created_at.desc()).limit(1)) or ""


async def unfinished_in_club(db: AsyncConnection, club_id: str, most: int) -> list[Table]:
    is_open = (tables.c.club_id == club_id) & (tables.c.state < lobby_pb2.TABLE_STATE_FINISHED)
    return await _newest(db, is_open & _has_origin(Origin.CLUB), most)


async def unfinished_tables_of(db: AsyncConnection, player_id: str) -> list[Table]:
    return await _read(db, _UNFINISHED, player=player_id, is_kept=False)


async def is_in_rated_match(db: AsyncConnection, player_id: str) -> bool:
    """Returns whether the player is in a rated match, or in a tournament's."""
    counts = tables.c.rated | _has_origin(Origin.TOURNAMENT)
    is_running = tables.c.state.in_([lobby_pb2.TABLE_STATE_STARTING, lobby_pb2.TABLE_STATE_PLAYING])
    query = select(exists().where(_HAS_PLACE, is_running, counts))
    return bool(await db.scalar(query, {"player": player_id, "is_kept": False}))


async def newest_in_hall(db: AsyncConnection, most: int) -> list[Table]:
    """Returns the newest tables of the hall that are still gathering."""
    is_gathering = tables.c.state == lobby_pb2.TABLE_STATE_GATHERING
    return await _newest(db, tables.c.public & is_gathering & _has_origin(Origin.HALL), most)


async def newest_to_watch(
    db: AsyncConnection, most: int, of_listed_tournament: ColumnElement[bool]
) -> list[Table]:
    """Returns the newest public matches. A table leads to its tournament, so unlisted ones' are left out."""
    is_playing = tables.c.state == lobby_pb2.TABLE_STATE_PLAYING
    is_listed = ~_has_origin(Origin.TOURNAMENT) | of_listed_tournament
    return await _newest(db, tables.c.public & is_playing & is_listed, most)


async def add_table(
    db: AsyncConnection,
    table: Table,
    origin: Origin,
    *,
    random_seats: list[int] | None = None,
    previous_id: str | None = None,
    ends_at: datetime | None = None,
) -> None:
    row = {
        "id": table.id,
        "state": table.state,
        "rules": table.rules.SerializeToString(),
        "clock": table.clock.SerializeToString(),
        "practice": table.practice,
        "bot_level": table.bot_level,
        "rated": table.rated,
        "public": table.public,
        "tally": list(table.tally),
        "origin": origin.value,
        "random_seats": random_seats,
        "host_id": table.host_id or None,
        "previous_id": previous_id,
        "club_id": table.club_id or None,
        "tournament_id": table.tournament_id or None,
        "ends_at": ends_at,
    }
    await db.execute(_ADD_TABLE, row)
    await _add_places(db, table)


async def save_seating(db: AsyncConnection, table: Table) -> None:
    await db.execute(_FREE_PLACES, {"table": table.id})
    await _add_places(db, table)
    await save_state(db, table)


async def save_state(db: AsyncConnection, table: Table) -> None:
    is_finished = table.state == lobby_pb2.TABLE_STATE_FINISHED
    values = {"state": table.state, "tally": list(table.tally), "host_id": table.host_id or None}
    await db.execute(_SAVE_STATE, {"table": table.id, "is_finished": is_finished, **values})


async def give_up_other_seats(db: AsyncConnection, table: Table) -> None:
    """Marks the seats of this table's players in other matches as given up for good."""
    await db.execute(_GIVE_UP_OTHERS, {"table": table.id, "ids": seating.seated_ids(table)})


async def save_score(db: AsyncConnection, score: RoundScore) -> str | None:
    """Stores the score unless a later round's has come first, and then returns the table's club."""
    values = {"score": list(score.score), "rounds_scored": score.round}
    club_id: str | None = await db.scalar(
        _SAVE_SCORE, {"table": score.table_id, "round": score.round, **values}
    )
    return club_id


async def save_result(db: AsyncConnection, summary: MatchSummary) -> None:
    await db.execute(
        update(tables).where(tables.c.id == summary.match_id).values(result=summary.SerializeToString())
    )


async def is_called_off(db: AsyncConnection, table_id: str) -> bool:
    return bool(await db.scalar(select(tables.c.called_off).where(tables.c.id == table_id)))


async def results_at(db: AsyncConnection, ids: Collection[str]) -> dict[str, MatchSummary]:
    query = select(tables.c.id, tables.c.result).where(among(tables.c.id, ids), tables.c.result.is_not(None))
    return {table_id: MatchSummary.FromString(result) for table_id, result in await db.execute(query)}


async def call_off(db: AsyncConnection, table_id: str, awarded_to: int | None = None) -> None:
    """Marks a match as decided by its tournament, for `Matches.end_called_off` to end."""
    row = update(tables).where(tables.c.id == table_id)
    await db.execute(row.values(called_off=True, awarded_to=awarded_to))


async def sweep_called_off(db: AsyncConnection) -> dict[str, int | None]:
    """Deletes called-off tables whose start has failed, and returns each playing one's `awarded_to`."""
    await db.execute(
        delete(tables).where(tables.c.called_off, tables.c.state == lobby_pb2.TABLE_STATE_GATHERING)
    )
    playing = CALLED_OFF_TABLES.where(tables.c.state == lobby_pb2.TABLE_STATE_PLAYING)
    return {row.id: row.awarded_to for row in await db.execute(playing.add_columns(tables.c.awarded_to))}


async def delete_table(db: AsyncConnection, table_id: str) -> None:
    await db.execute(delete(tables).where(tables.c.id == table_id))


async def take_start_lease(db: AsyncConnection, table_id: str) -> StartLease | None:
    """Returns the lease, or None if the table is not starting or somebody else has it."""
    row = (await db.execute(_TAKE_START_LEASE, {"table": table_id})).first()
    return StartLease(Origin(row[0]), *row[1:]) if row else None


async def release_start_lease(db: AsyncConnection, table_id: str, lease: StartLease) -> bool:
    """Ends the lease and locks the table. Returns False if somebody else has taken the lease since."""
    row = update(tables).where(tables.c.id == table_id, tables.c.start_lease == lease.until)
    return await db.scalar(row.values(start_lease=None).returning(tables.c.id)) is not None


async def seconds_since_end(db: AsyncConnection, table_id: str) -> float:
    return await db.scalar(select(seconds_since(tables.c.finished_at)).where(tables.c.id == table_id)) or 0


async def starting_table_ids(db: AsyncConnection) -> Sequence[str]:
    """Returns the full tables that nobody is starting at this moment."""
    oldest = STARTING_TABLES.order_by(tables.c.created_at).limit(100)
    return (await db.scalars(oldest.with_for_update(skip_locked=True))).all()


async def public_seats_kept_before(db: AsyncConnection, time: datetime) -> list[tuple[str, str]]:
    """Returns the table and player of each seat in the hall that was kept before this time.

    A seat counts as kept when its player was invited.
    """
    is_fresh = exists().where(
        invitations.c.table_id == places.c.table_id,
        invitations.c.recipient_id == places.c.player_id,
        invitations.c.created_at > time,
    )
    is_open = tables.c.public & (tables.c.state == lobby_pb2.TABLE_STATE_GATHERING) & _has_origin(Origin.HALL)
    query = (
        select(places.c.table_id, places.c.player_id).join(tables).where(is_open, places.c.kept, ~is_fresh)
    )
    return [(table_id, player_id) for table_id, player_id in await db.execute(query)]


async def playing_since_before(db: AsyncConnection, time: datetime) -> list[Table]:
    return await _find(db, (tables.c.state == lobby_pb2.TABLE_STATE_PLAYING) & (tables.c.created_at < time))


async def delete_finished_older_than(db: AsyncConnection, age: timedelta, most: int) -> None:
    is_old = (tables.c.state == lobby_pb2.TABLE_STATE_FINISHED) & (tables.c.created_at < func.now() - age)
    await db.execute(
        delete(tables).where(tables.c.id.in_(select(tables.c.id).where(is_old).limit(most).correlate(None)))
    )


async def delete_gathering_before(db: AsyncConnection, time: datetime) -> Sequence[str]:
    is_stale = (tables.c.state == lobby_pb2.TABLE_STATE_GATHERING) & (tables.c.created_at < time)
    return (await db.scalars(delete(tables).where(is_stale).returning(tables.c.id))).all()


async def _add_places(db: AsyncConnection, table: Table) -> None:
    taken = {seat: place for seat, place in enumerate(table.places) if place.player.id or place.kept_for.id}
    columns = {
        "seats": list(taken),
        "players": [place.player.id or place.kept_for.id for place in taken.values()],
        "are_kept": [not place.player.id for place in taken.values()],
    }
    await db.execute(_ADD_PLACES, {"table": table.id, **columns})


async def _lock_gathering(db: AsyncConnection, which: ColumnElement[bool]) -> list[Table]:
    query = select(tables.c.id).where(which, tables.c.state == lobby_pb2.TABLE_STATE_GATHERING)
    ids = (await db.scalars(query.order_by(tables.c.id).with_for_update())).all()
    return await find_tables(db, ids) if ids else []


async def _newest(db: AsyncConnection, which: ColumnElement[bool], most: int) -> list[Table]:
    newest = select(tables.c.id).where(which).order_by(tables.c.created_at.desc())
    return await _find(db, tables.c.id.in_(newest.limit(most).correlate(None)))


async def _find(db: AsyncConnection, which: ColumnElement[bool]) -> list[Table]:
    return await _read(db, _TABLES.where(which))


async def _read(db: AsyncConnection, query: Select[*tuple[Any, ...]], **parameters: object) -> list[Table]:
    found: dict[str, Table] = {}
    for row in await db.execute(query, parameters):
        if row.id not in found:
            rules = Rules.FromString(row.rules)
            found[row.id] = Table(
                id=row.id,
                state=row.state,
                rules=rules,
                clock=Clock.FromString(row.clock),
                practice=row.practice,
                bot_level=row.bot_level,
                rated=row.rated,
                public=row.public,
                tally=row.tally,
                next_table_id=row.next_id,
                host_id=row.host_id,
                club_id=row.club_id,
                members_only=bool(row.club_id),
                tournament_id=row.tournament_id,
                score=row.score,
                places=(lobby_pb2.Place(bot=row.practice and seat > 0) for seat in range(rules.players)),
            )
        place = found[row.id].places[row.seat]
        (place.kept_for if row.kept else place.player).CopyFrom(
            player_of(row.player_id, row.name, row.name_key)
        )
        place.given_up = row.given_up and row.state == lobby_pb2.TABLE_STATE_PLAYING
    for table in found.values():
        if table.state == lobby_pb2.TABLE_STATE_GATHERING:
            # An earlier release stores no host, and does not pass the table on.
            seating.settle_host(table)
    return list(found.values())
