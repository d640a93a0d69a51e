"""Tiles as numbers: a tile is its place in TILES, and a set of tiles is a mask with a bit for each."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from kozel_bot.search.compiling import compiled
from kozel_engine import TILES, Tile

NUMBER = {tile: number for number, tile in enumerate(TILES)}
# The suit of an end that is closed, or not open yet.
NO_SUIT = 7

ALL = (1 << 28) - 1
PIPS = np.array([tile.pips for tile in TILES])
LOW = np.array([tile.low for tile in TILES])
OF_SUIT = np.array([sum(1 << NUMBER[tile] for tile in TILES if tile.has(suit)) for suit in range(8)])
DOUBLE_OF = np.array([NUMBER[Tile(suit, suit)] for suit in range(7)])
DOUBLES = sum(1 << int(number) for number in DOUBLE_OF)
DOUBLE_BLANK, DOUBLE_SIX = 1, 1 << 27


def _population_count(_: Any, tiles: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, given: builder.ctpop(given[0])


count: Any = intrinsic(_population_count)


@compiled
def first(tiles: int) -> int:
    """Returns the lowest-numbered tile of a set."""
    return int(count((tiles & -tiles) - 1))


@compiled
def pips(tiles: int) -> int:
    total = 0
    while tiles:
        total += PIPS[first(tiles)]
        tiles &= tiles - 1
    return total


@compiled
def must_be_redealt(hand: int) -> bool:
    """Returns whether a hand has six of a suit or five doubles."""
    longest = 0
    for suit in range(7):
        longest = max(longest, count(hand & OF_SUIT[suit]))
    return bool(longest >= 6 or count(hand & DOUBLES) >= 5)
