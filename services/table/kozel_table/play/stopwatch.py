"""Measures how long the present turn has taken."""

from kozel_table.play.uptime import Uptime


class Stopwatch:
    """Times a turn from its start, less its pauses. Unlike the turn's deadline, it never starts again.

    A turn that overlaps one of our outages is not timed. We notice an outage only seconds after it has
    begun, so whatever we subtracted would be a guess.
    """

    __slots__ = ("_began", "_is_invalid", "_paused", "_uptime")

    def __init__(self, uptime: Uptime) -> None:
        self._uptime = uptime
        self._began: float | None = None
        self._paused = 0.0
        self._is_invalid = False

    def start_turn(self, now: float) -> None:
        self._began, self._paused, self._is_invalid = now, 0.0, False

    def start_if_idle(self, now: float) -> None:
        """Starts the first turn of a table that opens in mid-round, as when played on from a position."""
        if self._began is None:
            self._began = now

    def add_pause(self, seconds: float) -> None:
        self._paused += seconds

    def invalidate(self) -> None:
        """Leaves the present turn without a time."""
        self._is_invalid = True

    def invalidate_if_begun_before(self, time: float) -> None:
        if self._began is not None and self._began < time:
            self._is_invalid = True

    def read_ms(self, now: float) -> int | None:
        """Returns the turn's time so far, or None if that is not known."""
        if self._began is None or self._is_invalid or self._began < self._uptime.since:
            return None
        return max(0, round((now - self._began - self._paused) * 1000))
