"""The part of a finished match from which somebody plays on. Pure."""

from kozel.v1.round_pb2 import Move, Round, Showdown
from kozel.v1.table_pb2 import ENDING_PLAYED_OUT, TableView
from kozel_api.refusal import bad_request

# A table replica replays them all whenever it loads the table.
MAX_COPIED_ROUNDS = 200


def copied_rounds(replay: TableView, round_number: int, moves: int, seat: int) -> list[Round]:
    """Returns the deals and the moves up to a position, with the seats turned so that `seat` is seat 0.

    Raises BAD_REQUEST if the match has no such position, or is decided in it.
    """
    _check_position(replay, round_number, moves, seat)
    rounds = [_turned(round_, seat) for round_ in replay.rounds[:round_number]]
    del rounds[-1].moves[moves:]
    return rounds


def _check_position(replay: TableView, round_number: int, moves: int, seat: int) -> None:
    if seat >= len(replay.seats):
        raise bad_request(f"the seats are 0 to {len(replay.seats) - 1}")
    if not 1 <= round_number <= len(replay.rounds):
        raise bad_request(f"round counts from 1, and this match has {len(replay.rounds)}")
    if round_number > MAX_COPIED_ROUNDS:
        message = f"a match can be played on only from its first {MAX_COPIED_ROUNDS} rounds"
        raise bad_request(message, reason="play_on_too_late")
    made = len(replay.rounds[round_number - 1].moves)
    if moves > made:
        raise bad_request(f"round {round_number} has {made} moves")
    if (round_number, moves) == (len(replay.rounds), made) and replay.outcome.ending == ENDING_PLAYED_OUT:
        raise bad_request("the match is decided in this position", reason="play_on_decided")


def _turned(round_: Round, first_seat: int) -> Round:
    """Returns the round with `first_seat` as seat 0, which a practice table's player always has."""
    hands = round_.showdown.dealt
    return Round(
        moves=(Move(seat=(move.seat - first_seat) % len(hands), action=move.action) for move in round_.moves),
        showdown=Showdown(
            dealt=[*hands[first_seat:], *hands[:first_seat]], boneyard=round_.showdown.boneyard
        ),
    )
