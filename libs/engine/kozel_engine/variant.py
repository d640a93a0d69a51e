"""The variants of the game. Each is a kind of line and a kind of scoring."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kozel_engine.line import CrossLine, Line
from kozel_engine.move import Move
from kozel_engine.rules import Rules
from kozel_engine.scoring import Scoring
from kozel_engine.sea_scoring import SeaScoring


class Variant(NamedTuple):
    line: type[Line] = Line
    scoring: type[Scoring] = Scoring
    # Whether points are won, and not penalties.
    counts_up: bool = False


VARIANTS = {
    "kozel": Variant(),
    "sea": Variant(scoring=SeaScoring, counts_up=True),
    "osel": Variant(line=CrossLine),
}


def lay_line(rules: Rules, moves: Iterable[Move]) -> Line:
    """Returns the line that these legal moves make. It needs no hands."""
    line = VARIANTS[rules.variant].line(rules)
    for move in moves:
        for placement in move.placements:
            line.lay(placement)
    return line


def margin(rules: Rules, score: Sequence[int], side: int) -> int:
    """Returns by how much one of two sides is ahead; below 0 if it is behind."""
    more = score[side] - score[1 - side]
    return more if VARIANTS[rules.variant].counts_up else -more
