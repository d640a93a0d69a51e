"""What players do to a booking before its time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import NamedTuple

from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import meeting_pb2 as pb
from kozel.v1.lobby_pb2 import Table
from kozel_api.refusal import forbidden, too_many
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.person import Person
from kozel_lobby.clubs import club_tables
from kozel_lobby.clubs.store import check_member
from kozel_lobby.meetings import attendance, booking_store, call_words, reminders
from kozel_lobby.meetings.booking import Booking, checked_start
from kozel_lobby.meetings.booking_calls import BookingCalls, withdraw_calls
from kozel_lobby.meetings.booking_changes import remove_attendees
from kozel_lobby.meetings.booking_steps import BookingSteps
from kozel_lobby.people import pairs, relationships
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import store as tables
from kozel_lobby.time_zones import is_time_zone

MAX_BOOKED_SEATS = 5
NEW_BOOKINGS = RateLimit("bookings", 20, 24 * 3600, reason="bookings_a_day")
READY_FOR = timedelta(minutes=2)


class _Changing(NamedTuple):
    change: Change
    booking: Booking
    me: Person


class Bookings:
    def __init__(self, stores: Stores, steps: BookingSteps, calls: BookingCalls) -> None:
        self._stores = stores
        self._steps = steps
        self._calls = calls

    async def show(self, booking_id: str, reader_id: str) -> pb.Booking:
        async with self._stores.connection() as db:
            shown = (await booking_store.get_booking(db, booking_id)).shown_to(reader_id)
            if shown.state == pb.BOOKING_STATE_OPENED:
                if table := await tables.find_table(db, booking_id):
                    shown.table.CopyFrom(table)
                else:
                    shown.state = pb.BOOKING_STATE_LAPSED
            await club_tables.hide_unlisted_clubs(db, [shown.table], reader_id)
        return shown

    async def book(self, table: Table, player_id: str, starts_at: Timestamp, time_zone: str) -> None:
        """Stores a new booking with the player in seat 0, unless a repeat already has."""
        async with (
            self._stores.rate_limits.reserve(NEW_BOOKINGS, player_id) as charge,
            self._stores.change() as change,
        ):
            me = await accounts.get_caller(change.db, player_id, lock=True)
            # A table outlives its booking.
            if await booking_store.find_booking(change.db, table.id) or await tables.find_table(
                change.db, table.id
            ):
                return
            now = await reminders.now(change.db)
            booking = Booking(table, checked_start(starts_at, now), host_id=me.id, read_at=now)
            await _admit(change.db, booking, me)
            charge()
            await booking_store.add(change.db, booking)
            await _book_seat(change.db, booking, me, 0, time_zone)
            await self._steps.schedule(change, booking)
            await self._steps.save(change, booking)

    async def book_seat(self, booking_id: str, player_id: str, seat: int | None, time_zone: str) -> None:
        async with self._changing(booking_id, player_id) as (change, booking, me):
            booking.check_booked()
            if not booking.attendee(me.id):
                await _admit(change.db, booking, me)
            await _book_seat(change.db, booking, me, seat, time_zone)

    async def free_seat(self, booking_id: str, by_id: str, player_id: str) -> None:
        """Frees a seat. Leaving a booking that is cancelled takes it out of the player's plans."""
        async with self._changing(booking_id, by_id) as (change, booking, _):
            if player_id != by_id:
                booking.check_host(by_id)
                booking.check_booked()
                if booking.attendee(player_id):
                    await self._steps.evict(change, booking, {player_id})
            elif booking.attendee(by_id):
                if booking.state != pb.BOOKING_STATE_CANCELLED:
                    booking.check_booked()
                await remove_attendees(change, booking, {by_id})

    async def move(self, booking_id: str, player_id: str, starts_at: Timestamp) -> None:
        async with self._changing(booking_id, player_id) as (change, booking, me):
            booking.check_host(me.id)
            booking.check_booked()
            if starts_at.seconds == booking.starts_at.timestamp():
                return
            booking.move(checked_start(starts_at, booking.read_at))
            await attendance.change(change.db, booking.id, booking.player_ids, ready_until=None)
            await attendance.change(change.db, booking.id, [me.id], sequence=booking.sequence)
            await self._steps.schedule(change, booking)
            await withdraw_calls(change, booking, booking.player_ids)
            others = [one for one in booking.attendees if one.player.id != me.id]
            await self._calls.tell(change, booking, call_words.MOVED, others)

    async def cancel(self, booking_id: str, player_id: str) -> None:
        async with self._changing(booking_id, player_id) as (change, booking, me):
            booking.check_host(me.id)
            if booking.state != pb.BOOKING_STATE_CANCELLED:
                booking.check_booked()
                await self._steps.cancel(change, booking, by_id=me.id)

    async def begin_early(self, booking_id: str, player_id: str, *, ready: bool) -> None:
        async with self._changing(booking_id, player_id) as (change, booking, me):
            own = booking.attendee(me.id)
            if own is None:
                raise forbidden("only those who are coming begin early", reason="booking_not_yours")
            # This is a repeat of the request that opened the table.
            if ready and booking.state == pb.BOOKING_STATE_OPENED:
                return
            booking.check_booked()
            own.ready_until = booking.read_at + READY_FOR if ready else None
            await attendance.change(change.db, booking.id, [me.id], ready_until=own.ready_until)

    async def review(self, booking_id: str) -> None:
        async with self._stores.change() as change:
            booking = await booking_store.get_booking(change.db, booking_id, lock=True)
            await self._steps.review(change, booking)
            await self._steps.save(change, booking)

    @asynccontextmanager
    async def _changing(self, booking_id: str, player_id: str) -> AsyncIterator[_Changing]:
        """Locks the caller and the booking, and then stores what was done to it."""
        async with self._stores.change() as change:
            me = await accounts.get_caller(change.db, player_id, lock=True)
            booking = await booking_store.get_booking(change.db, booking_id, lock=True)
            yield _Changing(change, booking, me)
            await self._steps.save(change, booking)


async def _admit(db: AsyncConnection, booking: Booking, me: Person) -> None:
    """Raises a refusal unless the table would admit the player, and they may book another seat."""
    table = booking.settings
    if table.rated:
        me.check_account()
    if table.public and await relationships.any_block(db, me.id, booking.player_ids):
        raise forbidden("a block keeps the caller from this table", reason="table_blocked")
    if table.club_id:
        await check_member(db, table.club_id, me.id)
    if await booking_store.count_booked(db, me.id) >= MAX_BOOKED_SEATS:
        raise too_many(MAX_BOOKED_SEATS, "booked seats", reason="too_many_bookings")


async def _book_seat(
    db: AsyncConnection, booking: Booking, me: Person, seat: int | None, time_zone: str
) -> None:
    partner_ids = [pairs.partner_in(pair, me.id).id for pair in await pairs.pairs_of(db, me.id)]
    own = booking.book_seat(me.player, seat, time_zone if is_time_zone(time_zone) else "", partner_ids)
    await attendance.add(db, booking.id, me.id, seat=own.seat, time_zone=own.time_zone, sequence=own.sequence)
