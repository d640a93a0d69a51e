"""Storing a change to a booking, with what follows from it. The caller holds the booking's lock."""

from kozel.v1.meeting_pb2 import BOOKING_STATE_CANCELLED
from kozel_lobby.meetings import attendance, booking_store, reminders
from kozel_lobby.meetings.booking import Booking
from kozel_lobby.meetings.booking_calls import withdraw_calls
from kozel_lobby.storage.stores import Change


async def save_booking(change: Change, booking: Booking) -> None:
    if booking.state == BOOKING_STATE_CANCELLED:
        await reminders.unschedule(change.db, booking.id)
    await booking_store.save(change.db, booking)
    change.notice.changed_inboxes.extend(booking.player_ids)
    change.notice.changed_pages.extend(filter(None, [booking.settings.club_id]))


async def remove_attendees(change: Change, booking: Booking, player_ids: set[str]) -> None:
    """Frees the players' seats. The booking is still to be saved, since its host may have changed."""
    await attendance.remove(change.db, booking.id, player_ids)
    await withdraw_calls(change, booking, player_ids)
    booking.remove(player_ids)
    change.notice.changed_inboxes.extend(player_ids)
