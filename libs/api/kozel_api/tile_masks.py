"""A set of tiles as a number, with a bit for each of `TILES`."""

from collections.abc import Iterable

from kozel_engine import TILES, Tile

_BITS = {tile: 1 << place for place, tile in enumerate(TILES)}


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum(_BITS[tile] for tile in tiles)
