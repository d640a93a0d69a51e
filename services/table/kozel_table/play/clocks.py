"""What a table is waiting for, and until when."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter
from typing import Any

from kozel_table.play.absences import Absences
from kozel_table.play.attendance import Attendance
from kozel_table.play.game import Game
from kozel_table.play.stopwatch import Stopwatch
from kozel_table.play.timing import Timing
from kozel_table.play.uptime import Uptime
from kozel_table.play.votes import all_here_agree_to_pause

_ASK_AGAIN_SECONDS = 0.5


class Alarm(Enum):
    """What the table does by itself when a deadline passes."""

    DEAL = auto()
    FORCED_MOVE = auto()
    TIMEOUT = auto()
    FALLBACK = auto()
    PAUSE = auto()
    RESUME = auto()
    AWAY = auto()
    ABANDON = auto()
    TIME_UP = auto()
    CALL = auto()


@dataclass(slots=True)
class Deadline:
    at: float
    alarm: Alarm
    seat: int = 0


class Clocks:
    """A table's deadlines.

    A wait that an empty table or our own outage interrupts starts again. After a pause it continues.
    """

    def __init__(
        self, game: Game, attendance: Attendance[Any], absences: Absences, timing: Timing, uptime: Uptime
    ) -> None:
        self._game = game
        self._attendance = attendance
        self._absences = absences
        self._timing = timing
        self._uptime = uptime
        self._turn_seconds = game.turn_seconds * timing.scale
        self._step = game.step
        self.waiting_since: float | None = None
        self.bot_since: float | None = None
        self._empty_since: float | None = None
        self._paused_since: float | None = None
        self._waited_before_pause = 0.0
        self._abandon_not_before = 0.0
        self.stopwatch = Stopwatch(uptime)
        if attendance.cut_off:
            # The table has been reloaded, and only its last owner knew when the turn began.
            self.stopwatch.invalidate()

    @property
    def ends_at(self) -> float | None:
        """The match's time limit, put off by our outages since the match began."""
        game = self._game
        if game.ends_at is None or game.downtime_at_start is None:
            return game.ends_at
        return game.ends_at + max(0, self._uptime.downtime - game.downtime_at_start)

    def update(self, now: float) -> None:
        """Starts and stops the waits to match the table's state. Call it after every change."""
        game = self._game
        if game.step != self._step:
            self._step, self.waiting_since, self.bot_since = game.step, None, None
            self.stopwatch.start_turn(now)
        if game.paused != (self._paused_since is not None):
            self._pause_or_resume(now)
        mover = game.mover
        if not self._is_running():
            self.waiting_since = None
        elif self.waiting_since is None:
            self.waiting_since = now
            self.stopwatch.start_if_idle(now)
        if mover in self._attendance.cut_off and not game.seats[mover].bot:
            self.stopwatch.invalidate()
        if self.waiting_since is None or mover is None or not game.seats[mover].bot or self._move_is_forced():
            self.bot_since = None
        elif self.bot_since is None:
            self.bot_since = now
        if self._is_attended():
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = now

    def restart(self, now: float) -> None:
        """Starts the present wait and every absence afresh, since we may have kept players from acting."""
        self.stopwatch.invalidate()
        self._ignore_absence_before(now)
        if self.waiting_since is not None:
            self.waiting_since = now

    def note_arrival(self, seat: int) -> None:
        """Leaves a turn untimed if the lobby's outage may have kept its player out. Call it on attaching."""
        if seat == self._game.mover and seat in self._attendance.never_attached:
            self.stopwatch.invalidate_if_begun_before(self._uptime.lobby_since)

    def _pause_or_resume(self, now: float) -> None:
        if self._game.paused:
            self._paused_since = now
            if self.waiting_since is not None:
                self._waited_before_pause = now - self.waiting_since
        elif self._paused_since is not None:
            self.stopwatch.add_pause(now - self._paused_since)
            self._paused_since = None
            self.waiting_since, self._waited_before_pause = now - self._waited_before_pause, 0
            self._ignore_absence_before(now)

    def overdue(self, now: float) -> Deadline | None:
        """Returns the earliest deadline that has passed, not counting time lost to our outages."""
        self._ignore_absence_before(self._uptime.since)
        self._ignore_lobby_outage_before(self._uptime.lobby_since)
        deadline = self.next_deadline()
        if deadline is None or deadline.at > now:
            return None
        if deadline.alarm is Alarm.ABANDON and self._uptime.confirmed_at < self._abandon_at():
            self._abandon_not_before = now + _ASK_AGAIN_SECONDS
            return None
        return deadline

    def _ignore_lobby_outage_before(self, time: float) -> None:
        """Restarts, at `time`, the waits of players who may have been unable to get a ticket."""
        game, attendance = self._game, self._attendance
        never_attached = attendance.never_attached.intersection(game.humans())
        if not never_attached:
            return
        for seat in never_attached & attendance.away_since.keys():
            attendance.away_since[seat] = max(attendance.away_since[seat], time)
        if self._empty_since is not None:
            self._empty_since = max(self._empty_since, time)
        if self.waiting_since is not None and (game.mover in never_attached or not game.match.rounds):
            self.waiting_since = max(self.waiting_since, time)

    def _ignore_absence_before(self, time: float) -> None:
        """Restarts, at `time`, every absence that began before it."""
        if self._empty_since is not None:
            self._empty_since = max(self._empty_since, time)
        for seat, since in self._attendance.away_since.items():
            self._attendance.away_since[seat] = max(since, time)

    def next_deadline(self) -> Deadline | None:
        attendance, mover = self._attendance, self._game.mover
        # Nearly always, a round is in play with everybody there, and only the turn can run out.
        if (
            mover is not None
            and self.waiting_since is not None
            and self._empty_since is None
            and not (attendance.away_since or attendance.offer_pause)
            and not (self._absences.uncalled or self._absences.repeat_at)
        ):
            return self._turn_deadline(mover, self.waiting_since)
        return min(self._deadlines(), key=attrgetter("at"), default=None)

    def countdown(self, now: float) -> tuple[int, int] | None:
        """Returns the milliseconds left in the present wait, and those of the reserve after them.

        It is the same whether or not the move is forced, which only the mover may know.
        """
        game, mover = self._game, self._game.mover
        if self._paused_since is not None:
            return _ms(self._paused_since + self._timing.longest_pause - now), 0
        if self.waiting_since is None:
            return None
        if mover is None:
            return _ms(self.waiting_since + self._deal_wait() - now), 0
        if not game.turn_seconds or game.seats[mover].bot:
            return None
        turn_left = self.waiting_since + self._turn_seconds - now
        reserve = self._reserve(mover)
        return (_ms(turn_left), _ms(reserve)) if turn_left > 0 else (0, _ms(reserve + turn_left))

    def awaits_choice_of(self, seat: int) -> bool:
        return self._game.mover == seat and self.waiting_since is not None and not self._move_is_forced()

    def seconds_left_for(self, seat: int, now: float) -> float | None:
        """Returns the time until the seat's turn runs out or a bot takes it, if either is coming."""
        losses = (Alarm.TIMEOUT, Alarm.AWAY)
        left = (each.at - now for each in self._deadlines() if each.seat == seat and each.alarm in losses)
        return min(left, default=None)

    def reserve_spent_ms(self, seat: int, now: float) -> int:
        """Returns how much of its reserve the seat has spent in all, if it moves now.

        It is unscaled, so that a stored match outlives a change of the time scale.
        """
        spent = self._game.seats[seat].reserve_spent_ms
        if self.waiting_since is None or not self._game.turn_seconds:
            return spent
        overrun = now - (self.waiting_since + self._turn_seconds)
        if overrun <= 0:
            return spent
        return min(spent + _ms(overrun / self._timing.scale), self._game.reserve_seconds * 1000)

    def _deadlines(self) -> Iterator[Deadline]:
        game, timing, mover = self._game, self._timing, self._game.mover
        if game.outcome is not None:
            return
        if game.trailing_side is not None and (ends_at := self.ends_at) is not None:
            yield Deadline(ends_at, Alarm.TIME_UP)
        if self._paused_since is not None:
            yield Deadline(self._paused_since + timing.longest_pause, Alarm.RESUME)
            return
        if (offers := self._attendance.offer_pause) and all_here_agree_to_pause(game, self._attendance):
            # The last who had not answered has gone, unless they are only reloading the page.
            gone = (since for seat, since in self._attendance.away_since.items() if seat not in offers)
            yield Deadline(max(gone, default=0) + timing.reload, Alarm.PAUSE, min(offers))
        if self._empty_since is not None:
            yield Deadline(max(self._abandon_at(), self._abandon_not_before), Alarm.ABANDON)
        for seat, since in self._attendance.away_since.items():
            if not game.seats[seat].bot:
                yield Deadline(since + timing.away, Alarm.AWAY, seat)
        yield from self._call_deadlines()
        if self.waiting_since is None:
            return
        if mover is None:
            yield Deadline(self.waiting_since + self._deal_wait(), Alarm.DEAL)
        elif deadline := self._turn_deadline(mover, self.waiting_since):
            yield deadline

    def _call_deadlines(self) -> Iterator[Deadline]:
        """Yields when to call absent players: as their turn begins, or well before a bot takes the seat."""
        timing, away_since = self._timing, self._attendance.away_since
        for seat, at in self._absences.repeat_at.items():
            yield Deadline(at, Alarm.CALL, seat)
        for seat, since in self._absences.uncalled.items():
            if self._game.seats[seat].bot:
                continue
            if self.awaits_choice_of(seat):
                # The call waits a moment, since the player may only be reloading the page.
                yield Deadline(max(self.waiting_since or 0, since + timing.reload), Alarm.CALL, seat)
            if seat in away_since:
                yield Deadline(away_since[seat] + timing.call_away, Alarm.CALL, seat)

    def _turn_deadline(self, mover: int, began: float) -> Deadline | None:
        timing = self._timing
        if self.bot_since is not None:
            return Deadline(self.bot_since + timing.bot_pause + timing.bot_grace, Alarm.FALLBACK, mover)
        if self._move_is_forced():
            return Deadline(began + timing.forced_move, Alarm.FORCED_MOVE, mover)
        if self._game.turn_seconds:
            return Deadline(began + self._turn_seconds + self._reserve(mover), Alarm.TIMEOUT, mover)
        return None

    def _abandon_at(self) -> float:
        return (self._empty_since or 0) + self._timing.abandon

    def _is_running(self) -> bool:
        game, attendance = self._game, self._attendance
        if game.outcome is not None or game.paused or not attendance.connections:
            return False
        if not attendance.cut_off:
            return True
        cut_off = [seat for seat in attendance.cut_off if not game.seats[seat].bot]
        if game.match.rounds:
            return game.mover not in cut_off
        return all(game.seats[seat].entropy for seat in cut_off)

    def _is_attended(self) -> bool:
        for seat in self._attendance.connections:
            if not self._game.seats[seat].bot:
                return True
        return self._game.paused

    def _move_is_forced(self) -> bool:
        """Returns whether the mover has no tile to lay, and so must knock or draw."""
        round_ = self._game.match.rounds[-1]
        return not round_.line.is_empty and not round_.line.takes_any(round_.hands[round_.turn])

    def _deal_wait(self) -> float:
        return self._timing.between_rounds if self._game.match.rounds else self._timing.entropy_wait

    def _reserve(self, seat: int) -> float:
        return (
            self._game.reserve_seconds - self._game.seats[seat].reserve_spent_ms / 1000
        ) * self._timing.scale


def _ms(seconds: float) -> int:
    return round(seconds * 1000) if seconds > 0 else 0
