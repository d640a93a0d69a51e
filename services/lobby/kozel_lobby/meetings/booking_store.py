from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, bindparam, delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import Table
from kozel.v1.meeting_pb2 import BOOKING_STATE_BOOKED, BOOKING_STATE_CANCELLED
from kozel_api.refusal import not_found
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.meetings import reminders
from kozel_lobby.meetings.attendance import CAN_COME
from kozel_lobby.meetings.booking import Attendee, Booking
from kozel_lobby.meetings.schema import attendance, bookings
from kozel_lobby.tables.schema import places
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.stores.statements import Statement

MAX_LISTED = 10
# More are read than listed, since those with no free seat are left out.
_READ_FOR_A_LIST = 40

_PLAYER = bindparam("player", type_=Text)
_IS_BOOKED = bookings.c.state == BOOKING_STATE_BOOKED
_IS_AWAITED = exists().where(places.c.table_id == bookings.c.id, places.c.player_id == _PLAYER, places.c.kept)
_STILL_MATTERS = (
    _IS_BOOKED
    | _IS_AWAITED
    | ((bookings.c.state == BOOKING_STATE_CANCELLED) & (bookings.c.starts_at > func.now()))
)
_THEIRS = (
    select(bookings.c.id)
    .join_from(attendance, bookings, attendance.c.occasion == bookings.c.id)
    .where(attendance.c.player_id == _PLAYER)
)
# A condition on the parameter `player`, for the inbox.
HAS_PLANS = _THEIRS.where(_STILL_MATTERS).exists()


def _reading(ids: Select[str]) -> Statement:
    """Returns a statement with a row for each who can come to these bookings, or one if nobody can."""
    coming = attendance.join(players, (players.c.id == attendance.c.player_id) & CAN_COME)
    return Statement(
        select(
            *bookings.c["id", "state", "starts_at", "sequence", "host_id", "opened_at", "settings"],
            func.clock_timestamp().label("read_at"),
            *attendance.c["player_id", "seat", "time_zone", "ready_until", "missed"],
            attendance.c.sequence.label("agreed_sequence"),
            *players.c["name", "name_key", "face"],
        )
        .outerjoin_from(bookings, coming, attendance.c.occasion == bookings.c.id)
        .where(bookings.c.id.in_(ids.correlate(None)))
        .order_by(bookings.c.starts_at, bookings.c.id, attendance.c.created_at)
    )


def _soonest(which: ColumnElement[bool]) -> Statement:
    ids = select(bookings.c.id).where(_IS_BOOKED, which)
    return _reading(ids.order_by(bookings.c.starts_at).limit(_READ_FOR_A_LIST))


_ONE = _reading(select(bookings.c.id).where(bookings.c.id == bindparam("booking")))
_OF_PLAYER, _PLANS = _reading(_THEIRS), _reading(_THEIRS.where(_STILL_MATTERS))
_PUBLIC, _OF_CLUB = _soonest(bookings.c.public), _soonest(bookings.c.club_id == bindparam("club"))
_COUNT_BOOKED = Statement(_THEIRS.where(_IS_BOOKED).with_only_columns(func.count()))


async def find_booking(db: AsyncConnection, booking_id: str) -> Booking | None:
    rows = await _ONE.rows(db, booking=booking_id) if is_table_id(booking_id) else []
    return next(iter(_bookings_of(rows)), None)


async def get_booking(db: AsyncConnection, booking_id: str, *, lock: bool = False) -> Booking:
    """Returns the booking. With `lock` it drops those who can no longer come. Raises NOT_FOUND."""
    if lock and is_table_id(booking_id):
        await reminders.lock(db, booking_id)
        # Their seats may now be taken, so the end of a ban must not bring them back.
        unable = exists().where(players.c.id == attendance.c.player_id, ~CAN_COME)
        await db.execute(delete(attendance).where(attendance.c.occasion == booking_id, unable))
    booking = await find_booking(db, booking_id)
    if booking is None:
        raise not_found("booking", reason="booking_gone")
    return booking


async def bookings_of(db: AsyncConnection, player_id: str) -> list[Booking]:
    return _bookings_of(await _OF_PLAYER.rows(db, player=player_id))


async def planned_by(db: AsyncConnection, player_id: str) -> list[Booking]:
    """Returns the player's bookings that are ahead, cancelled or not, or whose table waits for them."""
    return _bookings_of(await _PLANS.rows(db, player=player_id))


async def soonest_public(db: AsyncConnection) -> list[Booking]:
    """Returns the next public bookings that have a free seat."""
    soonest = _bookings_of(await _PUBLIC.rows(db))
    return [one for one in soonest if one.is_booked and one.has_free_seat][:MAX_LISTED]


async def soonest_in_club(db: AsyncConnection, club_id: str) -> list[Booking]:
    return [one for one in _bookings_of(await _OF_CLUB.rows(db, club=club_id)) if one.is_booked][:MAX_LISTED]


async def booked_ids_in_club(db: AsyncConnection, club_id: str) -> Sequence[str]:
    return (await db.scalars(select(bookings.c.id).where(_IS_BOOKED, bookings.c.club_id == club_id))).all()


async def ids_of(db: AsyncConnection, player_id: str) -> Sequence[str]:
    """Returns the bookings that the player has said they would come to, in locking order."""
    return (await db.scalars(_THEIRS.order_by(bookings.c.id), {"player": player_id})).all()


async def count_booked(db: AsyncConnection, player_id: str) -> int:
    return int(await _COUNT_BOOKED.scalar(db, player=player_id))


async def add(db: AsyncConnection, booking: Booking) -> None:
    table = booking.settings
    await db.execute(
        insert(bookings).values(
            id=booking.id,
            settings=table.SerializeToString(),
            public=table.public,
            club_id=table.club_id or None,
            **_changing_columns(booking),
        )
    )


async def save(db: AsyncConnection, booking: Booking) -> None:
    """Stores the booking without its attendees."""
    await db.execute(update(bookings).where(bookings.c.id == booking.id).values(_changing_columns(booking)))


async def delete_past(db: AsyncConnection, age: timedelta) -> None:
    is_old = ~_IS_BOOKED & (bookings.c.starts_at < func.now() - age)
    deleted = delete(bookings).where(is_old).returning(bookings.c.id).cte()
    await db.execute(delete(attendance).where(attendance.c.occasion.in_(select(deleted.c.id))))


def _changing_columns(booking: Booking) -> dict[str, object]:
    return {
        name: getattr(booking, name) for name in ("state", "starts_at", "sequence", "host_id", "opened_at")
    }


def _bookings_of(rows: list[Any]) -> list[Booking]:
    return [_booking_of(list(of_one)) for _, of_one in groupby(rows, lambda row: row.id)]


def _booking_of(rows: list[Any]) -> Booking:
    first = rows[0]
    booking = Booking(
        settings=Table.FromString(first.settings),
        starts_at=first.starts_at,
        host_id=first.host_id,
        read_at=first.read_at,
        state=first.state,
        sequence=first.sequence,
        opened_at=first.opened_at,
        attendees=[
            Attendee(
                player_of(row.player_id, row.name, row.name_key, row.face),
                row.seat,
                row.time_zone,
                row.agreed_sequence,
                row.ready_until,
                row.missed,
            )
            for row in rows
            if row.player_id
        ],
    )
    # The host, or everybody, may be among those who can no longer come.
    booking.remove(set())
    return booking
