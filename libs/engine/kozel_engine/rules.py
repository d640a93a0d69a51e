"""A table's settings, with their defaults and allowed values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kozel_engine.errors import RulesError, quoted

# The values that each setting may have. The first is the default, except in a range.
_CHOICES: dict[str, Sequence[object]] = {
    "variant": ("kozel", "sea", "osel"),
    "players": (4, 2, 3),
    "pairs": (True, False),
    "direction": ("clockwise", "counterclockwise"),
    "first_lead": ("1-1", "6-6"),
    "next_lead": ("went_out", "first_lead"),
    "after_fish": ("last_mover", "fisherman"),
    "two_doubles": (True, False),
    "draw": (True, False),
    "redeal": (True, False),
    "fish_tie": ("eggs", "void"),
    "fish_charge": ("own", "all"),
    "threshold": range(31),
    "lone_blank": range(101),
    "lone_six": range(101),
    "target": range(25, 502),
}
_DEFAULTS = {name: choices[0] for name, choices in _CHOICES.items()} | {
    "threshold": 13,
    "lone_blank": 25,
    "lone_six": 50,
    "target": 101,
}
_SEA_DEFAULTS = {"threshold": 25, "target": 125}


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """A table's settings. `Rules()` is pairs Kozel; `Rules(variant="sea")` changes what it names."""

    variant: str
    players: int
    pairs: bool
    direction: str
    first_lead: str
    next_lead: str
    after_fish: str
    two_doubles: bool
    draw: bool
    redeal: bool
    fish_tie: str
    fish_charge: str
    threshold: int
    lone_blank: int
    lone_six: int
    target: int

    def __init__(self, /, **settings: object) -> None:
        for name, value in settings.items():
            _check(name, value)
        defaults = _DEFAULTS | {"pairs": settings.get("players", 4) == 4}
        if settings.get("variant") == "sea":
            defaults |= _SEA_DEFAULTS
        for name, value in (defaults | settings).items():
            object.__setattr__(self, name, value)
        self._check_together()

    def _check_together(self) -> None:
        if self.pairs and self.players != 4:
            raise RulesError("pairs", "needs four players")
        if self.variant == "sea" and self.sides != 2:
            raise RulesError("variant", "can be sea only with two players or two pairs")
        if self.fish_charge == "all" and (self.sides != 2 or self.variant == "sea"):
            raise RulesError("fish_charge", "can be all only with two sides, and not in Sea Kozel")

    @property
    def sides(self) -> int:
        return 2 if self.pairs else self.players

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def seat_after(self, seat: int) -> int:
        return (seat + (1 if self.direction == "clockwise" else -1)) % self.players

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @staticmethod
    def from_dict(settings: Mapping[str, object]) -> Rules:
        return Rules(**settings)


def _check(name: str, value: object) -> None:
    choices = _CHOICES.get(name)
    if choices is None:
        raise RulesError(name, f"is unknown; the settings are {', '.join(_CHOICES)}")
    # The types are compared too, since 1 == True and 4.0 == 4.
    if type(value) is not type(choices[0]) or value not in choices:
        if isinstance(choices, range):
            allowed = f"a whole number from {choices[0]} to {choices[-1]}"
        else:
            allowed = " or ".join(sorted(str(choice).lower() for choice in choices))
        if isinstance(value, str) and not isinstance(choices[0], str):
            allowed += ", without quotes"
        raise RulesError(name, f"must be {allowed}, not {quoted(value)}")
