from collections.abc import Iterable
from typing import NamedTuple

from kozel_engine.line import CrossLine, Line
from kozel_engine.move import Move
from kozel_engine.rules import Rules
from kozel_engine.scoring import Scoring
from kozel_engine.sea_scoring import SeaScoring


class Variant(NamedTuple):
    line: type[Line] = Line
    scoring: type[Scoring] = Scoring


VARIANTS = {
    "kozel": Variant(),
    "sea": Variant(scoring=SeaScoring),
    "osel": Variant(line=CrossLine),
}


def lay_line(rules: Rules, moves: Iterable[Move]) -> Line:
    """The line that legal moves make, for somebody who has seen them and not the hands."""
    line = VARIANTS[rules.variant].line(rules)
    for move in moves:
        for placement in move.placements:
            line.lay(placement)
    return line
