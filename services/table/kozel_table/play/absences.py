"""Which players are not looking at their table, and which of them have been called back to it.

An absence begins when a seat's last page is hidden or disconnected, and ends when one is in sight again. It
gets one call. NATS or the lobby may be down just then, so the call is repeated while the player is needed.
"""

from collections.abc import Sequence
from typing import Any

from kozel.internal.v1.events_pb2 import Absence
from kozel.internal.v1.table_log_pb2 import OpenCall, Pending
from kozel_runtime.contracts.subjects import ABSENCE_REPEATED_FOR_SECONDS
from kozel_table.play.attendance import Attendance
from kozel_table.play.game import Game

_REPEAT_SECONDS = 5


class Absences:
    def __init__(self, game: Game, attendance: Attendance[Any], pending: Pending, now: float) -> None:
        self._game = game
        self._attendance = attendance
        # The absent seats that have not been called, each with the time at which its absence began.
        self.uncalled: dict[int, float] = {}
        self.called = set(pending.called)
        # The calls whose players are still needed, and when the lobby is next told of each.
        self.open_calls = {call.seat: call for call in pending.open_calls}
        self.repeat_at: dict[int, float] = {}
        for seat in self.open_calls:
            self._plan_repeat(seat, now)
        for seat in range(len(game.seats)):
            self.update(seat, now)

    def update(self, seat: int, now: float) -> None:
        """Begins or ends the seat's absence. Call it after a change in the seat's connections."""
        if self._attendance.is_looking(seat):
            self.uncalled.pop(seat, None)
            self.called.discard(seat)
        elif seat not in self.called and not self._game.practice:
            self.uncalled.setdefault(seat, now)

    def call(self, seat: int, now: float, *, is_to_move: bool, seconds_left: float | None) -> Absence:
        """Makes the seat's call, or repeats it."""
        if seat not in self.open_calls:
            del self.uncalled[seat]
            self.called.add(seat)
            step = self._game.step if is_to_move else None
            self.open_calls[seat] = OpenCall(seat=seat, at_ms=round(now * 1000), step=step)
        self._plan_repeat(seat, now)
        call = self.open_calls[seat]
        absence = self._absence_of(call)
        absence.is_to_move = call.HasField("step")
        if seconds_left is not None:
            absence.ms_left = max(round(seconds_left * 1000), 0)
        return absence

    def end_needless_calls(self) -> Sequence[Absence]:
        """Ends the calls whose players are back or no longer awaited, and returns the lobby's messages."""
        needless = [call for call in self.open_calls.values() if not self._is_needed(call)]
        for call in needless:
            del self.open_calls[call.seat]
            self.repeat_at.pop(call.seat, None)
        return [self._absence_of(call, is_over=True) for call in needless]

    def _plan_repeat(self, seat: int, now: float) -> None:
        if now < self.open_calls[seat].at_ms / 1000 + ABSENCE_REPEATED_FOR_SECONDS:
            self.repeat_at[seat] = now + _REPEAT_SECONDS
        else:
            self.repeat_at.pop(seat, None)

    def _is_needed(self, call: OpenCall) -> bool:
        game, seat = self._game, call.seat
        if seat not in self.called or game.seats[seat].bot or game.paused or game.outcome is not None:
            return False
        return call.step == game.step if call.HasField("step") else seat not in self._attendance.connections

    def _absence_of(self, call: OpenCall, *, is_over: bool = False) -> Absence:
        player_id = self._game.seats[call.seat].player_id
        return Absence(table_id=self._game.id, player_id=player_id, called_at_ms=call.at_ms, is_over=is_over)
