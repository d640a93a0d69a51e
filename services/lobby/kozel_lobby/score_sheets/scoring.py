"""Scores the rounds that a real table has entered, with the engine's own scoring."""

from collections.abc import Sequence
from typing import NamedTuple

from kozel.v1.score_sheet_pb2 import Held, SheetRound
from kozel_api.refusal import bad_request
from kozel_engine import TILES, Rules, Standing
from kozel_engine.scoring import Count
from kozel_engine.tile import DOUBLE_BLANK, DOUBLE_SIX
from kozel_engine.variant import VARIANTS

MAX_ROUNDS = 500
_ALL_PIPS = sum(tile.pips for tile in TILES)


class Tally(NamedTuple):
    standing: Standing
    goats: tuple[int, ...]


def tally_of(rules: Rules, rounds: Sequence[SheetRound], start: Standing | None = None) -> Tally:
    """Returns how the match stands after these rounds. Raises BAD_REQUEST for one that cannot have been."""
    if len(rounds) > MAX_ROUNDS:
        raise bad_request(f"a sheet has at most {MAX_ROUNDS} rounds")
    scoring, tally = VARIANTS[rules.variant].scoring(rules), Tally(start or Standing.blank(rules), ())
    for number, round_ in enumerate(rounds, 1):
        if fault := "the match was over" if tally.goats else _fault_in(rules, round_):
            raise bad_request(f"round {number} of the sheet: {fault}")
        line = scoring.score_count(_count_of(rules, round_), tally.standing)
        tally = Tally(line.after, scoring.goats(line))
    return tally


def _count_of(rules: Rules, round_: SheetRound) -> Count:
    # A side's worth is given to its first seat.
    worth = tuple(
        held.pips + held.lone_blank * rules.lone_blank + held.lone_six * rules.lone_six
        for held in round_.held
    )
    return Count(
        worth,
        round_.went_out if round_.HasField("went_out") else None,
        [DOUBLE_BLANK] * round_.out_with_blank + [DOUBLE_SIX] * round_.out_with_six,
        round_.chose_six if round_.HasField("chose_six") else None,
    )


def _fault_in(rules: Rules, round_: SheetRound) -> str:
    if len(round_.held) != rules.sides or max(round_.went_out, round_.chose_six) >= rules.sides:
        return f"the table has {rules.sides} sides"
    went_out = [round_.went_out] if round_.HasField("went_out") else []
    if [side for side, held in enumerate(round_.held) if held == Held()] != went_out:
        return "every side holds something, but for one that went out"
    if (round_.out_with_blank or round_.out_with_six) and not went_out:
        return "nobody goes out in a fish"
    if sum(held.pips for held in round_.held) > _ALL_PIPS:
        return f"all the tiles together have {_ALL_PIPS} pips"
    blanks = round_.out_with_blank + sum(held.lone_blank for held in round_.held)
    sixes = round_.out_with_six + sum(held.lone_six for held in round_.held)
    return "there is one 0-0 and one 6-6" if max(blanks, sixes) > 1 else ""
