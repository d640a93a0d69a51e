"""What a seat or a spectator is shown. Each message is built up from what its reader may see."""

from functools import lru_cache
from typing import Any

from kozel.v1 import round_pb2, table_pb2
from kozel.v1.rules_pb2 import Clock
from kozel.v1.table_pb2 import TableView, Update
from kozel_api.rounds import round_to_proto, showdown_to_proto, standing_to_proto
from kozel_api.rules import rules_to_proto
from kozel_table.play import frame_parts
from kozel_table.play.attendance import Attendance
from kozel_table.play.clocks import Clocks
from kozel_table.play.game import Game

_rules = lru_cache(maxsize=64)(rules_to_proto)


class ViewBuilder:
    """Builds views and updates. A `seat` of None is a spectator. Bytes are part of an encoded Update."""

    def __init__(self, game: Game, epoch: int, attendance: Attendance[Any], clocks: Clocks) -> None:
        self._game = game
        self._epoch = epoch
        self._revision = 0
        self._encoded_epoch = frame_parts.version_epoch(epoch)
        self.encoded_version = self.version().SerializeToString()
        # The step that the hint is for, and the hinted move.
        self.hint: tuple[int, round_pb2.Action] | None = None
        # Ended rounds and seats are encoded once, since they are most of every view.
        self._ended_rounds: dict[int, bytes] = {}
        self._encoded_seats = [
            seat.to_proto(named=True, with_bot=False).SerializeToString() for seat in game.seats
        ]
        self._attendance = attendance
        self._clocks = clocks

    def view(self, seat: int | None, now: float) -> TableView:
        """Returns the whole table as the seat may see it."""
        game = self._game
        own = Update.FromString(self.seats(seat) + (b"" if seat is None else self.hand(seat)))
        return TableView(
            table_id=game.id,
            version=self.version(),
            rules=_rules(game.match.rules),
            clock=Clock(turn_seconds=game.turn_seconds, reserve_seconds=game.reserve_seconds),
            practice=game.practice,
            rated=game.rated,
            public=game.public,
            tournament_id=game.tournament_id,
            seats=own.seats,
            shuffle=None if game.copied else self._shuffle(),
            copied=game.copied,
            rounds=map(self._round, range(1, len(game.match.rounds) + 1)),
            standing=standing_to_proto(game.match.standing),
            status=table_pb2.Status.FromString(self._status(now)),
            outcome=game.outcome,
            your_seat=seat,
            hand=None if seat is None else own.hand,
        )

    def next_update(self, stepped_by: str | None, now: float) -> bytes:
        """Raises the revision, and returns the part of its update that everybody is sent.

        `stepped_by` is the kind of entry that has just advanced the step, if one has.
        """
        self._revision += 1
        game = self._game
        self.encoded_version = version = (
            self._encoded_epoch
            + frame_parts.version_step(game.step)
            + frame_parts.version_revision(self._revision)
        )
        update = frame_parts.update_version(version) + frame_parts.update_status(self._status(now))
        if stepped_by == "moved":
            seat, move = game.match.rounds[-1].plays[-1]
            update += frame_parts.update_move(seat, move, game.movers[-1][-1])
        if stepped_by == "dealt" or game.outcome is not None or (stepped_by and game.mover is None):
            update += self._round_boundary(stepped_by).SerializeToString()
        return update

    def hand(self, seat: int) -> bytes:
        """Returns the seat's own tiles, with its legal moves and any hint if it is to move."""
        game = self._game
        if not game.match.rounds:
            return frame_parts.update_hand(b"")
        round_, is_to_move = game.match.rounds[-1], seat == game.mover
        hand = frame_parts.hand(round_.hands[seat], round_.legal_moves if is_to_move else ())
        if self.hint and self.hint[0] == game.step and is_to_move:
            hand += table_pb2.Hand(hint=self.hint[1]).SerializeToString()
        return frame_parts.update_hand(hand)

    def seats(self, reader: int | None) -> bytes:
        """Returns all the seats as `reader` may see them: only partners see an offer to resign."""
        game, attendance = self._game, self._attendance
        rules, encoded = game.match.rules, b""
        for number, seat in enumerate(game.seats):
            flags = frame_parts.seat_flags(
                seat.bot,
                number in attendance.connections,
                number in attendance.ready if game.match.rounds else bool(seat.entropy),
                number in attendance.offer_pause,
                number in attendance.offer_resignation
                and reader is not None
                and rules.side_of(reader) == rules.side_of(number),
                number == reader and number in attendance.given_up,
            )
            encoded += frame_parts.update_seat(self._encoded_seats[number] + flags)
        return encoded

    def version(self) -> table_pb2.Version:
        return table_pb2.Version(epoch=self._epoch, step=self._game.step, revision=self._revision)

    def _round_boundary(self, stepped_by: str | None) -> Update:
        """Returns what an update has in addition when a round starts or ends, or the match ends."""
        number = len(self._game.match.rounds)
        return Update(
            outcome=self._game.outcome,
            new_round=self._round(number) if stepped_by == "dealt" else None,
            shuffle=self._shuffle() if stepped_by == "dealt" and number == 1 else None,
            showdown=self._showdown(number) if stepped_by and number else None,
        )

    def _status(self, now: float) -> bytes:
        """Returns an encoded Status."""
        game, match = self._game, self._game.match
        status = frame_parts.status_phase(game.phase, game.paused, self._clocks.countdown(now))
        if match.rounds:
            round_ = match.rounds[-1]
            status += frame_parts.status_line(round_.turn, match.on_stake, *round_.line.ends.items())
            status += frame_parts.status_tile_counts(bytes(map(len, round_.hands)))
            if round_.boneyard:
                status += frame_parts.status_boneyard_count(len(round_.boneyard))
        if game.ends_at is not None and (ends_at := self._clocks.ends_at) is not None:
            status += table_pb2.Status(limit_ms=max(0, round((ends_at - now) * 1000))).SerializeToString()
        return status

    def _shuffle(self) -> table_pb2.Shuffle:
        game = self._game
        return table_pb2.Shuffle(
            commitment=game.chain.commitment, entropy=game.entropy if game.match.rounds else ()
        )

    def _round(self, number: int) -> round_pb2.Round:
        if number in self._ended_rounds:
            return round_pb2.Round.FromString(self._ended_rounds[number])
        round_ = round_to_proto(self._game.match, number, self._game.movers[number - 1])
        if showdown := self._showdown(number):
            round_.showdown.CopyFrom(showdown)
            self._ended_rounds[number] = round_.SerializeToString()
        return round_

    def _showdown(self, number: int) -> round_pb2.Showdown | None:
        game = self._game
        if game.outcome is None and not game.match.rounds[number - 1].is_over:
            return None
        return showdown_to_proto(game.match, number, game.reveal(number) or b"")
