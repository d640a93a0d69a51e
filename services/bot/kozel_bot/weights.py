"""What the bot has learnt for each kind of table, and the styles that it expects others to play in."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kozel_bot.search.compiling import Struct, new_struct
from kozel_bot.search.styles import FEATURES, STYLE
from kozel_engine import Rules

# A file for each kind of table, written by `python -m bench.train_bot`.
WEIGHTS_FOLDER = Path(__file__).with_name("learnt")

# How a search assumes that the other seats play, before it has seen them do so.
Model = Literal["varied", "strong", "careless"]


def style(random_share: float, **weights: float) -> Struct:
    """Returns a style. The larger its weights, the more surely it picks its best-scoring move."""
    made = new_struct(STYLE)
    made["weights"] = [weights.get(feature, 0) for feature in FEATURES]
    made["random_share"] = random_share
    return made


# The style of the bot itself when it does not search, and that of a good player who is not the bot.
OWN = style(0, network=1000)
SKILLED = style(0.02, network=15)
# The styles that another seat may have, each with its share under "varied", "strong" and "careless".
_EXPECTED = (
    (style(0.01, network=40), 0.2, 0.4, 0),
    (SKILLED, 0.25, 0.6, 0),
    (style(0.05, network=5, pips=0.1, doubles=0.5, answers=0.2, goes_out=5), 0.2, 0, 0.3),
    (style(0.05, pips=0.15, doubles=3.6, answers=0.9, goes_out=15), 0.15, 0, 0.4),
    (style(0.01, pips=10, doubles=240, answers=60, goes_out=1000), 0.1, 0, 0),
    (style(0.01, pips=10), 0.05, 0, 0.15),
    (style(1), 0.05, 0, 0.15),
)
STYLES = np.array([row[0] for row in _EXPECTED], STYLE)
STYLE_PRIORS: dict[Model, list[float]] = {
    "varied": [row[1] for row in _EXPECTED],
    "strong": [row[2] for row in _EXPECTED],
    "careless": [row[3] for row in _EXPECTED],
}


class Weights(NamedTuple):
    # `estimate_chances` uses these to turn a score into chances.
    coefficients: NDArray[np.float64]
    network: NDArray[np.float32]


def weights_file(rules: Rules) -> Path:
    return WEIGHTS_FOLDER / f"{rules.variant}-{'pairs' if rules.pairs else rules.players}.npz"


@cache
def read_weights(file: Path) -> Weights:
    with np.load(file) as learnt:
        return Weights(learnt["coefficients"], learnt["network"].astype(np.float32))
