"""A booked table on a running site, with the time in the test's hands."""

import time
from dataclasses import dataclass
from datetime import timedelta

from kozel.v1 import meeting_pb2 as pb
from tests.community.users import sql
from tests.waiting import eventually

HOUR = 3600


def in_seconds(seconds):
    return {"seconds": int(time.time()) + seconds}


async def run_step(site, occasion, late_seconds=0):
    """Makes the occasion's next step due, and waits until a lobby has done it."""
    [(due_at,)] = sql(
        site,
        "UPDATE lobby.reminders SET due_at = now() - :late * interval '1 second' WHERE occasion = :id"
        " RETURNING due_at",
        id=occasion,
        late=late_seconds,
    )
    waiting = "SELECT 1 FROM lobby.reminders WHERE occasion = :id AND due_at = :at"
    await eventually(lambda: not sql(site, waiting, id=occasion, at=due_at))


@dataclass
class BookingDriver:
    site: object
    id: str

    async def seen_by(self, person):
        return (await person.call(pb.GetBookingRequest(booking_id=self.id))).booking

    async def coming(self, reader):
        return [place.kept_for.id for place in (await self.seen_by(reader)).table.places if place.kept_for.id]

    async def come(self, *people, **options):
        for person in people:
            answer = await person.call(pb.BookSeatRequest(booking_id=self.id, **options))
        return answer.booking

    async def leave(self, person, player_id=""):
        return (await person.call(pb.FreeBookedSeatRequest(booking_id=self.id, player_id=player_id))).booking

    async def move(self, person, starts_at):
        return (await person.call(pb.MoveBookingRequest(booking_id=self.id, starts_at=starts_at))).booking

    async def cancel(self, person):
        return (await person.call(pb.CancelBookingRequest(booking_id=self.id))).booking

    async def begin(self, person, ready=True):
        return (await person.call(pb.BeginEarlyRequest(booking_id=self.id, ready=ready))).booking

    async def step(self, minutes_after_start=None):
        """Runs the next step, as if it were so long after the booking's time."""
        if minutes_after_start is not None:
            sql(
                self.site,
                "UPDATE lobby.bookings SET starts_at = now() - :ago,"
                " opened_at = CASE WHEN opened_at IS NOT NULL THEN now() - :ago END WHERE id = :id",
                id=self.id,
                ago=timedelta(minutes=minutes_after_start),
            )
        await run_step(self.site, self.id)


async def book(site, host, seconds_ahead=HOUR, **table):
    request = pb.BookTableRequest(table=table, starts_at=in_seconds(seconds_ahead), time_zone="Asia/Almaty")
    return BookingDriver(site, (await host.call(request)).booking.id)
