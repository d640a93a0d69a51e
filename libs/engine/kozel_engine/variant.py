from typing import NamedTuple

from kozel_engine.line import CrossLine, Line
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
