"""Decides which connections get which parts of an update."""

from typing import Generic

from kozel_table.play.attendance import Attendance, Connection
from kozel_table.play.effects import Effects
from kozel_table.play.frame_parts import frame_update
from kozel_table.play.game import Game
from kozel_table.play.views import ViewBuilder


class UpdateFanOut(Generic[Connection]):
    def __init__(self, game: Game, attendance: Attendance[Connection], views: ViewBuilder) -> None:
        self._game = game
        self._attendance = attendance
        self._views = views
        self._sent_flags = attendance.flags()

    def add_for_move(self, effects: Effects[Connection], now: float, answer: bytes) -> None:
        """Adds the update for a move alone. Only the seat that made it and the next to move get a hand."""
        views, game = self._views, self._game
        public = views.next_update("moved", now)
        effects.version = views.encoded_version
        last_mover = game.match.rounds[-1].plays[-1].seat
        others: list[Connection] = []
        for seat, recipients in self._attendance.connections.items():
            if seat == last_mover:
                effects.frames.append((recipients.copy(), frame_update(public + views.hand(seat)) + answer))
            elif seat == game.mover:
                effects.frames.append((recipients.copy(), frame_update(public + views.hand(seat))))
            else:
                others += recipients
        # Spectators come last, or the players would wait for up to 2,000 writes.
        others += self._attendance.spectators
        if others:
            effects.frames.append((others, frame_update(public)))

    def add_for_event(
        self,
        effects: Effects[Connection],
        now: float,
        answering: int | None,
        answer: bytes,
        skipping: Connection | None,
    ) -> None:
        """Adds an update for each seat that has something of its own, and one shared by all the others."""
        flags = self._attendance.flags()
        if flags == self._sent_flags and not effects.entries and not effects.needs_check:
            return
        self._sent_flags = flags
        public = self._views.next_update(effects.stepped_by, now)
        effects.version = self._views.encoded_version
        seats = self._views.seats(None)
        others: list[Connection] = []
        for seat, recipients in self._attendance.connections.items():
            if skipping is not None:
                recipients = [connection for connection in recipients if connection != skipping]
            own = self._views.hand(seat) if effects.stepped_by else b""
            if self._attendance.offer_resignation or seat in self._attendance.given_up:
                own += self._views.seats(seat)
            elif own or seat == answering:
                own += seats
            else:
                others += recipients
                continue
            frame = frame_update(public + own)
            if seat == answering:
                frame += answer
            if recipients:
                effects.frames.append((recipients.copy(), frame))
        others += self._attendance.spectators
        if others:
            effects.frames.append((others, frame_update(public + seats)))
