"""Checks a player's commands: a move (a tile, a knock or a draw), a pause, resigning, leaving and so on."""

from typing import Any

from kozel.internal.v1.table_log_pb2 import Entry
from kozel.v1 import errors_pb2 as errors
from kozel.v1 import table_pb2
from kozel_api.faults import refusal_of, refusing_faults
from kozel_api.moves import move_from_proto
from kozel_api.refusal import RefusedError, bad_request
from kozel_engine import MAX_ENTROPY_BYTES, Move, NotationError
from kozel_table.play.attendance import Attendance
from kozel_table.play.game import Game
from kozel_table.play.votes import agreed_resignation, all_here_agree_to_pause

MAX_COMMAND_ID = 40
MAX_INTERRUPTIONS = 100


class Commands:
    """Turns commands into moves and other entries. Nothing is changed until every check has passed."""

    def __init__(self, game: Game, epoch: int, attendance: Attendance[Any]) -> None:
        self._game = game
        self._epoch = epoch
        self._attendance = attendance

    def decide(self, seat: int, command: table_pb2.Command) -> Move | Entry | None:
        """Returns the command's move or entry, or None if it adds nothing to the log. Raises RefusedError.

        Whether a move is legal is left to the engine, which checks it as it is made.
        """
        kind = command.WhichOneof("kind")
        if not 1 <= len(command.id) <= MAX_COMMAND_ID:
            raise bad_request(f"a command's id has 1 to {MAX_COMMAND_ID} characters")
        if kind is None:
            raise bad_request("the command does not say what to do")
        self._check_not_over()
        if kind == "play" and not self._game.seats[seat].bot:
            return self._move_of(command)
        if kind == "leave":
            return self._leave(seat)
        if kind == "take_back":
            return self._take_back(seat)
        if kind == "entropy":
            return self._entropy(seat, command.entropy)
        if kind == "hidden":
            return None
        if kind == "ready":
            self._ready(seat, command.ready)
            return None
        if self._game.seats[seat].bot:
            raise RefusedError(errors.ERROR_CODE_BOT_HAS_SEAT, "a bot holds the seat: take it back first")
        if kind == "ask_hint":
            self._check_hint(seat)
            return None
        if kind == "pause":
            return self._pause(seat, command.pause)
        return self._resign(seat, command.resign)

    def decide_for_bot(self, seat: int, command: table_pb2.Command, *, as_hint: bool) -> Move:
        """Returns the bot's move. Raises RefusedError if it may not be made or hinted."""
        self._check_not_over()
        if as_hint:
            self._check_hint(seat)
        elif seat >= len(self._game.seats) or not self._game.seats[seat].bot:
            raise RefusedError(errors.ERROR_CODE_NOT_YOUR_TURN, "no bot holds the seat")
        move = self._move_of(command)
        with refusing_faults():
            self._game.match.round.check(move, seat)
        return move

    def _check_hint(self, seat: int) -> None:
        if not self._game.practice:
            raise RefusedError(
                errors.ERROR_CODE_NOT_ALLOWED,
                "there are hints only at practice tables",
                reason="hints_only_in_practice",
            )
        if seat != self._game.mover:
            raise RefusedError(errors.ERROR_CODE_NOT_YOUR_TURN, "a hint is for one's own turn")

    def _check_not_over(self) -> None:
        if self._game.outcome is not None:
            raise RefusedError(errors.ERROR_CODE_MATCH_OVER, "the match is over")

    def _move_of(self, command: table_pb2.Command) -> Move:
        game, version = self._game, command.version
        if version.step != game.step or version.epoch != self._epoch:
            raise RefusedError(errors.ERROR_CODE_STALE, "the move does not carry the table's present version")
        if game.paused:
            raise RefusedError(errors.ERROR_CODE_PAUSED, "the match is paused")
        try:
            return move_from_proto(command.play)
        except NotationError as error:
            raise refusal_of(error) from None

    def _entropy(self, seat: int, entropy: bytes) -> Entry:
        if not 1 <= len(entropy) <= MAX_ENTROPY_BYTES:
            raise bad_request(f"entropy is 1 to {MAX_ENTROPY_BYTES} bytes")
        if self._game.match.rounds or self._game.seats[seat].entropy:
            raise RefusedError(errors.ERROR_CODE_TOO_LATE, "this seat's part in the shuffle is settled")
        return Entry(seat=seat, entropy=entropy)

    def _ready(self, seat: int, after_round: int) -> None:
        # A `ready` that arrives after the next deal is ignored, not refused.
        if self._game.phase == table_pb2.PHASE_BETWEEN_ROUNDS and after_round == len(self._game.match.rounds):
            self._attendance.ready.add(seat)

    def _pause(self, seat: int, wanted: bool) -> Entry | None:
        offers = self._attendance.offer_pause
        if not wanted:
            offers.clear()
            return Entry(seat=seat, paused=False) if self._game.paused else None
        if self._game.paused:
            return None
        self._check_interruptions(seat)
        offers.add(seat)
        return (
            Entry(seat=seat, paused=True) if all_here_agree_to_pause(self._game, self._attendance) else None
        )

    def _resign(self, seat: int, wanted: bool) -> Entry | None:
        rules, offers = self._game.match.rules, self._attendance.offer_resignation
        if not wanted:
            offers.difference_update(rules.seats_of(rules.side_of(seat)))
            return None
        offers.add(seat)
        if entry := agreed_resignation(self._game, self._attendance):
            entry.seat = seat
        return entry

    def _leave(self, seat: int) -> Entry | None:
        has_left = self._game.seats[seat].bot == table_pb2.BOT_REASON_LEFT
        return None if has_left else Entry(seat=seat, bot=table_pb2.BOT_REASON_LEFT)

    def _take_back(self, seat: int) -> Entry | None:
        if not self._game.seats[seat].bot:
            return None
        if seat in self._attendance.given_up:
            raise RefusedError(
                errors.ERROR_CODE_SEAT_GIVEN_UP, "the player has since sat down at another table"
            )
        self._check_interruptions(seat)
        return Entry(seat=seat, bot=table_pb2.BOT_REASON_UNSPECIFIED)

    def _check_interruptions(self, seat: int) -> None:
        if self._game.seats[seat].interruptions >= MAX_INTERRUPTIONS:
            message = f"a seat may pause or come back {MAX_INTERRUPTIONS} times in a match"
            raise RefusedError(errors.ERROR_CODE_NOT_ALLOWED, message, reason="too_many_interruptions")
