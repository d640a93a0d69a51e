"""What the bot has learnt for each kind of table, and the styles that it expects others to play in."""

import json
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from kozel_bot.search.compiling import Struct, new_struct
from kozel_bot.search.styles import BASIC_FEATURES, FEATURES, STYLE
from kozel_engine import Rules

# Written by `python -m bench.train_bot`.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
COURTYARD = {"pips": 6, "doubles": 24, "answers": 6, "goes_out": 100}
HEAVIEST = {"pips": 6}

# What a search takes the other seats for, before it has seen them play.
Model = Literal["varied", "strong", "careless"]


class Weights(NamedTuple):
    # Of the formula that turns a score into chances: see `estimate_chances`.
    coefficients: list[float]
    # The learnt style at its best, and as a good player who is not the bot might have it.
    own: Struct
    skilled: Struct
    # The styles that another seat may have, and how likely each is before it has played.
    styles: Struct
    style_priors: dict[Model, list[float]]


def table_kind(rules: Rules) -> str:
    """Returns the key in weights.json for these rules, such as "kozel, pairs"."""
    return f"{rules.variant}, {'pairs' if rules.pairs else rules.players}"


def style_from(weights: dict[str, float] | dict[str, int], sharpness: float, random_share: float) -> Struct:
    """Returns a style. The higher its `sharpness`, the more surely it picks its best-scoring move."""
    style = new_struct(STYLE)
    style["weights"] = [sharpness * weights.get(feature, 0) for feature in FEATURES]
    style["random_share"] = random_share
    style["feature_count"] = (
        BASIC_FEATURES if set(weights) <= set(FEATURES[:BASIC_FEATURES]) else len(FEATURES)
    )
    return style


@cache
def weights_for(kind: str) -> Weights:
    learnt = json.loads(WEIGHTS_FILE.read_text())[kind]
    skilled = style_from(learnt["weights"], 0.5, 0.03)
    expected = (
        (skilled, 0.4),
        (style_from(COURTYARD, 10, 0.01), 0.2),
        (style_from(COURTYARD, 0.15, 0.05), 0.2),
        (style_from(HEAVIEST, 10, 0.01), 0.1),
        (style_from({}, 0, 1), 0.1),
    )
    styles = np.array([style for style, _ in expected], STYLE)
    return Weights(
        learnt["coefficients"],
        style_from(learnt["weights"], 50, 0),
        skilled,
        styles,
        {
            "varied": [share for _, share in expected],
            "strong": [1, 0, 0, 0, 0],
            "careless": [0, 0, 0.6, 0.2, 0.2],
        },
    )
