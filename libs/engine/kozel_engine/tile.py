"""The 28 tiles and their notation."""

from __future__ import annotations

import re
from functools import total_ordering
from typing import Any, final

from kozel_engine.errors import NotationError, quoted

# Between the halves, people type a hyphen, a colon or a bar, and editors turn the hyphen into any dash.
# U+FFFD is what is left of a dash that was saved in a Windows code page.
HALVES = r"([0-9]+)\s*[-:|\u2010-\u2015\u2212\ufffd]\s*([0-9]+)"
_TILE = re.compile(HALVES)


@final
@total_ordering
class Tile:
    """A domino tile. There is one object for each, so `Tile(4, 1) is Tile(1, 4)`."""

    __slots__ = ("_text", "high", "is_double", "low", "pips")

    low: int
    high: int
    pips: int
    is_double: bool
    _text: str

    def __new__(cls, one: int, other: int) -> Tile:
        try:
            return _BY_HALVES[one, other]
        except KeyError:
            raise NotationError(f"there is no tile {one}-{other}: a half has 0 to 6 pips") from None

    @staticmethod
    def parse(text: str) -> Tile:
        found = _TILE.fullmatch(text.strip())
        if not found:
            raise NotationError(f"{quoted(text)} is not a tile: write its halves as in 1-4")
        return Tile(*read_halves(*found.groups()))

    def has(self, suit: int) -> bool:
        return suit == self.low or suit == self.high

    def other_half(self, suit: int) -> int:
        return self.pips - suit

    def __lt__(self, other: Tile) -> bool:
        return (self.low, self.high) < (other.low, other.high)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a tile cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Tile, (self.low, self.high)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Tile({self.low}, {self.high})"


def read_halves(one: str, other: str) -> tuple[int, int]:
    if len(one) > 1 or len(other) > 1:
        raise NotationError(f"there is no tile {quoted(f'{one}-{other}')}: a half is one digit, 0 to 6")
    return int(one), int(other)


def _new_tile(low: int, high: int) -> Tile:
    tile = object.__new__(Tile)
    attributes = {
        "low": low,
        "high": high,
        "pips": low + high,
        "is_double": low == high,
        "_text": f"{low}-{high}",
    }
    for name, value in attributes.items():
        object.__setattr__(tile, name, value)
    return tile


SUITS = range(7)
TILES = tuple(_new_tile(low, high) for low in SUITS for high in range(low, 7))
_BY_HALVES = {halves: tile for tile in TILES for halves in ((tile.low, tile.high), (tile.high, tile.low))}
DOUBLE_BLANK = Tile(0, 0)
DOUBLE_SIX = Tile(6, 6)
