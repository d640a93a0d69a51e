"""A booking, and its rules. Pure."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1 import meeting_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_STARTED, ERROR_CODE_SEAT_TAKEN
from kozel.v1.lobby_pb2 import Table
from kozel.v1.plan_pb2 import Plan
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, bad_request, forbidden, too_late, too_many
from kozel_api.times import timestamp
from kozel_lobby.tables.seating import opposite

LEAST_AHEAD, MOST_AHEAD = timedelta(minutes=5), timedelta(days=14)
# Each move calls everybody who is coming, at any hour.
MAX_MOVES = 5


@dataclass(slots=True)
class Attendee:
    player: Player
    seat: int
    # An IANA name as the client gave it, or empty.
    time_zone: str
    # The booking's sequence number when they last said that they would come.
    sequence: int
    # Until this time they are ready to begin early.
    ready_until: datetime | None = None
    # They did not come in time, and their seat was freed.
    missed: bool = False


@dataclass(slots=True)
class Booking:
    """A booking as it stood at `read_at`."""

    # The table with nobody at it.
    settings: Table
    starts_at: datetime
    host_id: str
    read_at: datetime
    state: pb.BookingState.ValueType = pb.BOOKING_STATE_BOOKED
    sequence: int = 0
    opened_at: datetime | None = None
    # In the order in which they said that they would come.
    attendees: list[Attendee] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.settings.id

    @property
    def is_booked(self) -> bool:
        return self.state == pb.BOOKING_STATE_BOOKED

    @property
    def player_ids(self) -> list[str]:
        return [one.player.id for one in self.attendees]

    @property
    def ready_ids(self) -> list[str]:
        return [one.player.id for one in self.attendees if one.ready_until and one.ready_until > self.read_at]

    @property
    def has_free_seat(self) -> bool:
        return len(self.attendees) < len(self.settings.places)

    def attendee(self, player_id: str) -> Attendee | None:
        return next((one for one in self.attendees if one.player.id == player_id), None)

    def check_booked(self) -> None:
        if self.state == pb.BOOKING_STATE_CANCELLED:
            raise too_late("the booking is cancelled", reason="booking_cancelled")
        if not self.is_booked:
            raise RefusedError(
                ERROR_CODE_ALREADY_STARTED, "the booking's time has come", reason="booking_opened"
            )

    def check_host(self, player_id: str) -> None:
        if player_id != self.host_id:
            raise forbidden("only the host may do this", reason="booking_host_only")

    def book_seat(
        self, player: Player, seat: int | None, time_zone: str, partner_ids: Collection[str]
    ) -> Attendee:
        """Books or changes the player's seat, for the present time. Raises SEAT_TAKEN or BAD_REQUEST."""
        own = self.attendee(player.id)
        taken = {one.seat for one in self.attendees if one is not own}
        free = [one for one in range(len(self.settings.places)) if one not in taken]
        if not free:
            raise RefusedError(ERROR_CODE_SEAT_TAKEN, "every seat is booked", reason="booking_full")
        if seat is None:
            seat = own.seat if own else self._best_seat(free, partner_ids)
        if seat >= len(self.settings.places):
            raise bad_request(f"the seats are 0 to {len(self.settings.places) - 1}")
        if seat in taken:
            raise RefusedError(ERROR_CODE_SEAT_TAKEN, "somebody has booked that seat")
        if own is None:
            self.attendees.append(own := Attendee(player, seat, time_zone, self.sequence))
        own.seat, own.time_zone, own.sequence = seat, time_zone or own.time_zone, self.sequence
        return own

    def remove(self, player_ids: set[str]) -> None:
        """Takes the players off, passes the booking on if its host is gone, and cancels it if all are."""
        self.attendees = [one for one in self.attendees if one.player.id not in player_ids]
        if self.is_booked and not self.attendees:
            self.cancel()
        elif self.is_booked and self.host_id not in self.player_ids:
            self.host_id = self.player_ids[0]

    def move(self, starts_at: datetime) -> None:
        if self.sequence >= MAX_MOVES:
            raise too_many(MAX_MOVES, "moves of a booking", reason="booking_moved_often")
        self.starts_at, self.sequence = starts_at, self.sequence + 1
        for one in self.attendees:
            one.ready_until = None
            if one.player.id == self.host_id:
                one.sequence = self.sequence

    def cancel(self) -> None:
        self.state, self.sequence = pb.BOOKING_STATE_CANCELLED, self.sequence + 1

    def table(self) -> Table:
        """Returns the table as it would open now."""
        table = deepcopy(self.settings)
        table.booked, table.host_id = True, self.host_id
        for one in self.attendees:
            table.places[one.seat].kept_for.CopyFrom(one.player)
        return table

    def shown_to(self, reader_id: str) -> pb.Booking:
        own = self.attendee(reader_id)
        return pb.Booking(
            id=self.id,
            state=self.state,
            starts_at=timestamp(self.starts_at),
            table=self.table(),
            you_are_coming=own is not None,
            moved=self._has_moved_for(own),
            ready_player_ids=self.ready_ids,
            sequence=self.sequence,
            you_missed=bool(own and own.missed),
            your_time_zone=own.time_zone if own else "",
        )

    def plan_for(self, reader_id: str) -> Plan:
        host = self.attendee(self.host_id)
        return Plan(
            booking_id=self.id,
            host=host.player if host else None,
            starts_at=timestamp(self.starts_at),
            rules=self.settings.rules,
            rated=self.settings.rated,
            coming=len(self.attendees),
            is_on=self.state == pb.BOOKING_STATE_OPENED,
            cancelled=self.state == pb.BOOKING_STATE_CANCELLED,
            moved=self._has_moved_for(self.attendee(reader_id)),
        )

    def _best_seat(self, free: list[int], partner_ids: Collection[str]) -> int:
        """Chooses the seat opposite a partner. Others leave the one opposite the host until last."""
        if not self.settings.rules.pairs:
            return free[0]
        facing = {opposite(one.seat): one.player.id for one in self.attendees}
        return min(
            free, key=lambda seat: (facing.get(seat) not in partner_ids, facing.get(seat) == self.host_id)
        )

    def _has_moved_for(self, attendee: Attendee | None) -> bool:
        return self.is_booked and attendee is not None and attendee.sequence < self.sequence


def checked_start(asked: Timestamp, now: datetime) -> datetime:
    """Returns the time, in whole seconds. Raises BAD_REQUEST unless a table can be booked for it."""
    if asked.seconds < (now + LEAST_AHEAD).timestamp():
        raise bad_request("a table is booked at least 5 minutes ahead", reason="booking_too_soon")
    if asked.seconds > (now + MOST_AHEAD).timestamp():
        raise bad_request("a table is booked at most 14 days ahead", reason="booking_too_far")
    return datetime.fromtimestamp(asked.seconds, UTC)
