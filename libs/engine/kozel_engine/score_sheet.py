"""The score sheet: a line for each round, and the standing between rounds."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from kozel_engine.rules import Rules


class RoundEnd(StrEnum):
    OUT = "out"
    FISH = "fish"
    EGGS = "eggs"


class Knockout(StrEnum):
    """Why a round of Sea Kozel won the match at once."""

    BALD = "bald"
    STAKE_WON = "stake_won"
    STAKE_LOST = "stake_lost"
    SIX = "six"


class Standing(NamedTuple):
    """How the match stands between rounds, by side."""

    score: tuple[int, ...]
    hanging: tuple[int, ...]
    eggs: int = 0
    on_stake: tuple[int, ...] = ()

    @staticmethod
    def blank(rules: Rules) -> Standing:
        return Standing((0,) * rules.sides, (0,) * rules.sides)


class SideEntry(NamedTuple):
    """What a round did to one side."""

    won: bool
    worth: int
    # A loser's penalty, or in Sea Kozel the winner's gain. It does not include the eggs.
    charge: int = 0
    eggs: int = 0
    written: int = 0
    hung: int = 0
    burnt: int = 0
    wiped: int = 0
    on_stake: bool = False


class SheetLine(NamedTuple):
    end: RoundEnd
    # By seat.
    worth: tuple[int, ...]
    sides: tuple[SideEntry, ...]
    before: Standing
    after: Standing
    knockout: Knockout | None = None
