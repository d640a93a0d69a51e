"""A booking's timed steps: the reminder, opening its table, calling the absent, and freeing their seats."""

from datetime import datetime, timedelta

from kozel.v1 import meeting_pb2 as pb
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, Table
from kozel_lobby.clubs import club_tables
from kozel_lobby.meetings import attendance, booking_store, call_words, reminders
from kozel_lobby.meetings.booking import Booking
from kozel_lobby.meetings.booking_calls import BookingCalls, withdraw_calls
from kozel_lobby.meetings.booking_changes import remove_attendees, save_booking
from kozel_lobby.meetings.reminders import Due, Step
from kozel_lobby.people import relationships
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import seating
from kozel_lobby.tables import store as tables
from kozel_lobby.tables.grace import Grace
from kozel_lobby.tables.origin import origin_of_opened
from kozel_lobby.tables.seat_changes import announce_table, stand_up
from kozel_lobby.tables.seat_store import add_table

REMINDER_AHEAD = timedelta(minutes=15)
# Whoever is looking at the site sits down within this time, and is not called.
CALL_AFTER = timedelta(seconds=10)
SEAT_KEPT = timedelta(minutes=5)
# A table opens this late after an outage, and waits this long for its first player.
LONGEST_WAIT = timedelta(minutes=30)
RECHECK_AFTER = timedelta(seconds=15)

_REMIND, _OPEN, _CALL, _FREE = "booking-remind", "booking-open", "booking-call", "booking-free"


class BookingSteps:
    """The caller of each method holds the booking's lock."""

    def __init__(self, calls: BookingCalls, grace: Grace, time_scale: float) -> None:
        self._calls = calls
        self._grace = grace
        self._scale = time_scale

    def by_name(self) -> dict[str, Step]:
        return {_REMIND: self._remind, _OPEN: self._open, _CALL: self._call_absent, _FREE: self._free_seats}

    async def schedule(self, change: Change, booking: Booking) -> None:
        """Sets the first step for the booking's time."""
        remind_at = booking.starts_at - REMINDER_AHEAD
        if remind_at > booking.read_at:
            await reminders.schedule(change.db, booking.id, _REMIND, remind_at)
        else:
            await reminders.schedule(change.db, booking.id, _OPEN, booking.starts_at)

    async def save(self, change: Change, booking: Booking) -> None:
        """Stores the booking, and first opens its table if all who are coming would begin now."""
        if booking.is_booked and booking.ready_ids == booking.player_ids:
            await self._open_table(change, booking)
        await save_booking(change, booking)

    async def evict(self, change: Change, booking: Booking, player_ids: set[str]) -> None:
        """Frees the seats of players who did not ask for it, and tells them."""
        leaving = [one for one in booking.attendees if one.player.id in player_ids]
        await remove_attendees(change, booking, player_ids)
        await self._calls.tell(change, booking, call_words.SEAT_LOST, leaving, good_after=SEAT_KEPT)

    async def cancel(self, change: Change, booking: Booking, *, by_id: str = "") -> None:
        booking.cancel()
        if by_id:
            await remove_attendees(change, booking, {by_id})
        await withdraw_calls(change, booking, booking.player_ids)
        await self._calls.tell(change, booking, call_words.CANCELLED, booking.attendees, good_after=SEAT_KEPT)

    async def review(self, change: Change, booking: Booking) -> None:
        """Takes off those whom the table would no longer admit, and cancels it if its club has closed.

        Of two with a block between them, the host stays, or else whoever booked first.
        """
        db, club_id = change.db, booking.settings.club_id
        if not booking.is_booked:
            return
        if club_id and not await club_tables.is_open(db, club_id):
            await self.cancel(change, booking)
            return
        staying: list[str] = []
        for player_id in sorted(booking.player_ids, key=lambda one: one != booking.host_id):
            is_outsider = club_id and not await club_tables.is_member(db, club_id, player_id)
            is_blocked = booking.settings.public and await relationships.any_block(db, player_id, staying)
            if not (is_outsider or is_blocked):
                staying.append(player_id)
        if unwelcome := set(booking.player_ids).difference(staying):
            await self.evict(change, booking, unwelcome)

    async def _remind(self, change: Change, due: Due) -> None:
        booking = await booking_store.get_booking(change.db, due.occasion, lock=True)
        await self.review(change, booking)
        if booking.is_booked:
            await self._calls.tell(change, booking, call_words.SOON, booking.attendees)
            await reminders.schedule(change.db, booking.id, _OPEN, booking.starts_at)
        await self.save(change, booking)

    async def _open(self, change: Change, due: Due) -> None:
        booking = await booking_store.get_booking(change.db, due.occasion, lock=True)
        if booking.read_at > booking.starts_at + LONGEST_WAIT:
            booking.state = pb.BOOKING_STATE_LAPSED
        await self._open_table(change, booking)
        await self.save(change, booking)

    async def _open_table(self, change: Change, booking: Booking) -> None:
        await self.review(change, booking)
        if not booking.is_booked:
            return
        booking.state, booking.opened_at = pb.BOOKING_STATE_OPENED, booking.read_at
        table = booking.table()
        await add_table(change.db, table, origin_of_opened(table))
        announce_table(change, table, [])
        await withdraw_calls(change, booking, booking.player_ids)
        await reminders.schedule(change.db, booking.id, _CALL, booking.read_at + CALL_AFTER * self._scale)

    async def _call_absent(self, change: Change, due: Due) -> None:
        booking = await booking_store.get_booking(change.db, due.occasion, lock=True)
        if absent_ids := _absent_from(booking, await tables.find_table(change.db, booking.id)):
            absent = [one for one in booking.attendees if one.player.id in absent_ids]
            await self._calls.call_to_table(change, booking, absent, self._kept_until(booking))
            await reminders.schedule(change.db, booking.id, _FREE, self._kept_until(booking))

    async def _free_seats(self, change: Change, due: Due) -> None:
        booking = await booking_store.get_booking(change.db, due.occasion, lock=True)
        table = await tables.find_table(change.db, booking.id, lock=True)
        absent_ids = _absent_from(booking, table)
        if not table or not absent_ids:
            return
        # While nobody waits, a free seat is of use to nobody, and freeing all would close the table.
        extra = timedelta() if seating.seated_ids(table) else (LONGEST_WAIT - SEAT_KEPT) * self._scale
        now = await self._grace.deadline_clock(change.db, SEAT_KEPT.total_seconds())
        if now is None or now < self._kept_until(booking) + extra:
            await reminders.schedule(
                change.db, booking.id, _FREE, booking.read_at + RECHECK_AFTER * self._scale
            )
            return
        await attendance.change(change.db, booking.id, absent_ids, missed=True)
        await stand_up(change, table, absent_ids)

    def _kept_until(self, booking: Booking) -> datetime:
        return (booking.opened_at or booking.starts_at) + SEAT_KEPT * self._scale


def _absent_from(booking: Booking, table: Table | None) -> list[str]:
    """Returns those whose booked seats are still kept, and not a partner who has been kept one since.

    A guest is nobody's partner, and is no longer in the booking if they have signed out since it opened.
    """
    if table is None or table.state != TABLE_STATE_GATHERING:
        return []
    return [one.id for one in seating.kept_for(table) if one.guest or one.id in booking.player_ids]
