"""Calling those who are coming to a booked table, each with the time on their own clock."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from kozel.v1.call_pb2 import CALL_KIND_BOOKED_TIME
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call
from kozel_lobby.calls.times import body_at
from kozel_lobby.meetings import call_words
from kozel_lobby.meetings.booking import Attendee, Booking
from kozel_lobby.storage.stores import Change


class BookingCalls:
    """All of a booking's calls have one topic, so a later one replaces what is no longer true."""

    def __init__(self, site_zone: ZoneInfo) -> None:
        self._site_zone = site_zone

    async def tell(
        self,
        change: Change,
        booking: Booking,
        words: call_words.Words,
        whom: Iterable[Attendee],
        good_after: timedelta = timedelta(),
    ) -> None:
        """Calls with news that names the booking's time, and is of use until so long after it."""
        await self._call(change, booking, words, whom, booking.starts_at, f"/b/{booking.id}", good_after)

    async def call_to_table(
        self, change: Change, booking: Booking, whom: Iterable[Attendee], until: datetime
    ) -> None:
        await self._call(change, booking, call_words.NOW, whom, until, f"/b/{booking.id}/sit")

    async def _call(
        self,
        change: Change,
        booking: Booking,
        words: call_words.Words,
        whom: Iterable[Attendee],
        time: datetime,
        path: str,
        good_after: timedelta = timedelta(),
    ) -> None:
        seconds_good = (time + good_after - booking.read_at).total_seconds()
        for one in whom if seconds_good > 0 else ():
            body = body_at(words.body, time, one.time_zone, self._site_zone)
            call = Call(
                CALL_KIND_BOOKED_TIME, _topic(booking), words.title, body, path, seconds_good, asked_for=True
            )
            await outbox.place(change, call, [one.player.id])


async def withdraw_calls(change: Change, booking: Booking, player_ids: Collection[str]) -> None:
    await outbox.withdraw(change.db, _topic(booking), player_ids)


def _topic(booking: Booking) -> str:
    return f"booking:{booking.id}"
