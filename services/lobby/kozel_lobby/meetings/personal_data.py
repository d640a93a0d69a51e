"""The part of booked tables and evenings in an export, an erasure and retention."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from google.protobuf.message import Message
from sqlalchemy import delete, func
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.plan_pb2 import Evening
from kozel_api.times import timestamp
from kozel_lobby.accounts.person import Person
from kozel_lobby.clubs import club_tables
from kozel_lobby.meetings import booking_store
from kozel_lobby.meetings.attendance import occasions_of
from kozel_lobby.meetings.booking_changes import remove_attendees, save_booking
from kozel_lobby.meetings.evenings import OCCASION_PREFIX, start_of
from kozel_lobby.meetings.schema import attendance
from kozel_lobby.storage.stores import Change

# A booking is kept this long after its time, so that its link says what became of it.
_BOOKING_LIFE = timedelta(days=7)
# This is counted from the promise, which is made a day ahead at most.
_EVENING_PROMISE_LIFE = timedelta(days=2)
_IS_FOR_AN_EVENING = attendance.c.occasion.startswith(OCCASION_PREFIX)


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    bookings = [booking.shown_to(player_id) for booking in await booking_store.bookings_of(db, player_id)]
    await club_tables.hide_unlisted_clubs(db, [booking.table for booking in bookings], player_id)
    evenings = [one for one in await occasions_of(db, player_id) if one.startswith(OCCASION_PREFIX)]
    return {
        "bookings": bookings,
        "evenings": [Evening(starts_at=timestamp(start_of(one))) for one in evenings],
    }


async def erase(change: Change, person: Person) -> None:
    await remove_from_everything(change, person.id)


async def remove_from_everything(change: Change, player_id: str) -> None:
    """Frees the player's booked seats, and forgets their promises. The caller holds the player's lock."""
    for booking_id in await booking_store.ids_of(change.db, player_id):
        booking = await booking_store.get_booking(change.db, booking_id, lock=True)
        await remove_attendees(change, booking, {player_id})
        await save_booking(change, booking)
    await change.db.execute(delete(attendance).where(attendance.c.player_id == player_id))


async def delete_expired(change: Change) -> None:
    await booking_store.delete_past(change.db, _BOOKING_LIFE)
    is_old = attendance.c.created_at < func.now() - _EVENING_PROMISE_LIFE
    await change.db.execute(delete(attendance).where(_IS_FOR_AN_EVENING, is_old))
