"""What the bot has learnt of each kind of table, and the styles that it expects others to play in."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kozel_bot.search.compiling import Struct, blank
from kozel_bot.search.styles import PLAIN_TRAITS, STYLE, TRAITS
from kozel_engine import Rules

# Written by `python -m bench.train_bot`.
LORE_FILE = Path(__file__).with_name("lore.json")
COURTYARD = {"pips": 6, "doubles": 24, "answers": 6, "goes_out": 100}
HEAVIEST = {"pips": 6}


class Lore(NamedTuple):
    odds: list[float]
    # The learnt style at its best, and as a good player who is not the bot might have it.
    own: Struct
    skilled: Struct
    # Those that another seat may have, and how likely each is before it has played.
    styles: Struct
    habits: list[float]


def kind_of(rules: Rules) -> str:
    return f"{rules.variant}, {'pairs' if rules.pairs else rules.players}"


def style_from(weights: dict[str, float] | dict[str, int], sharpness: float, slips: float) -> Struct:
    style = blank(STYLE)
    style["weights"] = [sharpness * weights.get(trait, 0) for trait in TRAITS]
    style["slips"] = slips
    style["reads"] = PLAIN_TRAITS if set(weights) <= set(TRAITS[:PLAIN_TRAITS]) else len(TRAITS)
    return style


@cache
def lore_of(kind: str) -> Lore:
    learnt = json.loads(LORE_FILE.read_text())[kind]
    skilled = style_from(learnt["weights"], 0.5, 0.03)
    expected = (
        (skilled, 0.4),
        (style_from(COURTYARD, 10, 0.01), 0.2),
        (style_from(COURTYARD, 0.15, 0.05), 0.2),
        (style_from(HEAVIEST, 10, 0.01), 0.1),
        (style_from({}, 0, 1), 0.1),
    )
    styles = np.array([style for style, _ in expected], STYLE)
    return Lore(
        learnt["odds"],
        style_from(learnt["weights"], 50, 0),
        skilled,
        styles,
        [share for _, share in expected],
    )
