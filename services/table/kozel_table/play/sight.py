"""What a seat is shown. Each message is built up from what its reader may see; nothing is blanked."""

from typing import Any

from kozel.v1 import round_pb2, table_pb2
from kozel.v1.rules_pb2 import Clock
from kozel_api.moves import move_to_proto
from kozel_api.rounds import (
    round_to_proto,
    showdown_to_proto,
    standing_to_proto,
    status_to_proto,
    tiles_to_proto,
)
from kozel_api.rules import rules_to_proto
from kozel_table.play.clocks import Clocks
from kozel_table.play.company import Company
from kozel_table.play.game import Game


class Sight:
    """A `seat` of None is a spectator's."""

    def __init__(self, game: Game, epoch: int, company: Company[Any], clocks: Clocks) -> None:
        self._game = game
        self._epoch = epoch
        self._revision = 0
        # The step that it is for, and the move.
        self.hint: tuple[int, round_pb2.Action] | None = None
        # Encoded once, since they are most of every view.
        self._ended_rounds: dict[int, bytes] = {}
        self._company = company
        self._clocks = clocks

    def view(self, seat: int | None, now: float) -> table_pb2.TableView:
        game = self._game
        return table_pb2.TableView(
            table_id=game.id,
            version=self.version(),
            rules=rules_to_proto(game.match.rules),
            clock=Clock(turn_seconds=game.turn_seconds, reserve_seconds=game.reserve_seconds),
            practice=game.practice,
            rated=game.rated,
            public=game.public,
            tournament_id=game.tournament_id,
            seats=self.seats(seat),
            shuffle=self._shuffle(),
            rounds=map(self._round, range(1, len(game.match.rounds) + 1)),
            standing=standing_to_proto(game.match.standing),
            status=self._status(now),
            outcome=game.outcome,
            your_seat=seat,
            hand=None if seat is None else self.hand(seat),
        )

    def next_update(self, stepped_by: str | None, now: float) -> table_pb2.Update:
        """Its public part. `stepped_by` is the kind of entry that has just advanced the step, if one has."""
        self._revision += 1
        game = self._game
        number = len(game.match.rounds)
        update = table_pb2.Update(
            version=self.version(),
            after_step=game.step - bool(stepped_by),
            status=self._status(now),
            outcome=game.outcome,
        )
        if stepped_by == "moved":
            seat, move = game.match.round.plays[-1]
            update.move.CopyFrom(
                round_pb2.Move(seat=seat, action=move_to_proto(move), by=game.movers[-1][-1])
            )
        elif stepped_by == "dealt":
            update.new_round.CopyFrom(self._round(number))
            if number == 1:
                update.shuffle.CopyFrom(self._shuffle())
        if stepped_by and number and (showdown := self._showdown(number)):
            update.showdown.CopyFrom(showdown)
        return update

    def hand(self, seat: int) -> table_pb2.Hand:
        match = self._game.match
        if not match.rounds:
            return table_pb2.Hand()
        legal = map(move_to_proto, match.round.legal_moves) if seat == self._game.mover else ()
        hint = (
            self.hint[1]
            if self.hint and self.hint[0] == self._game.step and seat == self._game.mover
            else None
        )
        return table_pb2.Hand(tiles=tiles_to_proto(match.round.hands[seat]), legal=legal, hint=hint)

    def seats(self, reader: int | None) -> list[table_pb2.Seat]:
        game, company = self._game, self._company
        rules = game.match.rules
        own_side = () if reader is None else rules.seats_of(rules.side_of(reader))
        seats = [seat.to_proto(named=True) for seat in game.seats]
        for number, seat in enumerate(seats):
            seat.connected = number in company.connections
            seat.ready = number in company.ready if game.match.rounds else bool(game.seats[number].entropy)
            seat.offers_pause = number in company.offer_pause
            seat.offers_resignation = number in company.offer_resignation and number in own_side
        return seats

    def version(self) -> table_pb2.Version:
        return table_pb2.Version(epoch=self._epoch, step=self._game.step, revision=self._revision)

    def _status(self, now: float) -> table_pb2.Status:
        status = status_to_proto(self._game.match, self._game.phase)
        status.paused = self._game.paused
        if self._game.ends_at is not None:
            status.limit_ms = max(0, round((self._game.ends_at - now) * 1000))
        if countdown := self._clocks.countdown(now):
            status.countdown.CopyFrom(countdown)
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
        return showdown_to_proto(game.match, number, game.chain.link(number))
