"""Who is connected to a table, who is ready, and who offers to pause or resign."""

from collections.abc import Collection, Hashable
from itertools import chain
from typing import Generic, TypeVar

from kozel.internal.v1.table_log_pb2 import Pending

Connection = TypeVar("Connection", bound=Hashable)


class Attendance(Generic[Connection]):
    """A seat is present while it has a connection. Without one it is either away, or cut off by our fault."""

    def __init__(self, players: Collection[int], pending: Pending, now: float, *, cut_off: bool) -> None:
        self.connections: dict[int, list[Connection]] = {}
        self._seats: dict[Connection, int] = {}
        # Connections whose page is out of sight.
        self._hidden: set[Connection] = set()
        # Spectators keep no clock running and no table alive, and the players are not told of them.
        self.spectators: set[Connection] = set()
        self.cut_off: set[int] = set(players) if cut_off else set()
        self.away_since: dict[int, float] = {} if cut_off else dict.fromkeys(players, now)
        # Seats that have not connected since the table was loaded, and so may still need a ticket.
        self.never_attached: set[int] = set(players)
        # Seats whose players have sat down at other tables.
        self.given_up: set[int] = set()
        self.ready = set(pending.ready)
        self.offer_pause = set(pending.offer_pause)
        self.offer_resignation = set(pending.offer_resignation)

    def seat_of(self, connection: Connection) -> int | None:
        return self._seats.get(connection)

    def is_looking(self, seat: int) -> bool:
        return not self._hidden.issuperset(self.connections.get(seat, ()))

    def set_hidden(self, connection: Connection, hidden: bool) -> None:
        if hidden:
            self._hidden.add(connection)
        else:
            self._hidden.discard(connection)

    def attach(self, connection: Connection, seat: int, now: float) -> None:
        if connection not in self.connections.setdefault(seat, []):
            self.connections[seat].append(connection)
        self._seats[connection] = seat
        self.cut_off.discard(seat)
        self.never_attached.discard(seat)
        self.away_since.pop(seat, None)
        self._update_cut_off_timers(now)

    def detach(self, connection: Connection, now: float, *, our_fault: bool) -> None:
        self.spectators.discard(connection)
        self._hidden.discard(connection)
        seat = self._seats.pop(connection, None)
        if seat is None:
            return
        self.connections[seat].remove(connection)
        if not self.connections[seat]:
            del self.connections[seat]
            if our_fault:
                self.cut_off.add(seat)
            else:
                self.away_since[seat] = now
            self._update_cut_off_timers(now)

    def detach_all(self) -> list[Connection]:
        """Removes every connection, spectators included, and returns them."""
        everybody = [*chain.from_iterable(self.connections.values()), *self.spectators]
        self.connections.clear()
        self._seats.clear()
        self._hidden.clear()
        self.spectators.clear()
        return everybody

    def _update_cut_off_timers(self, now: float) -> None:
        """Counts a cut-off seat as away only while another is connected, which shows that the site works."""
        for seat in self.cut_off:
            if self.connections:
                self.away_since.setdefault(seat, now)
            else:
                self.away_since.pop(seat, None)

    def drop_offers_of(self, seat: int) -> None:
        self.offer_pause.discard(seat)
        self.offer_resignation.discard(seat)

    def flags(self) -> tuple[int | None, ...]:
        """Returns a value that changes whenever the attendance that players are shown does."""
        offers = (*self.offer_pause, None, *self.offer_resignation)
        return (*self.connections, None, *self.ready, None, *offers, None, *self.given_up)
