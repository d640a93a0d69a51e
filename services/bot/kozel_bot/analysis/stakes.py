"""Puts choices on one scale, whatever the score, so that they can be added up into an accuracy."""

import random
from functools import lru_cache

import numpy as np

from kozel_api.tile_masks import mask_of
from kozel_bot.knowledge import PublicRound
from kozel_bot.packing import pack_round
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.evaluation import EVALUATION
from kozel_bot.search.playouts import evaluate
from kozel_engine import TILES, Rules, Standing

# A choice has the most weight if it is worth this share of a round's swing.
_FULL_STAKE = 0.5
_ENDINGS = 120
_MOST_TILES_LEFT = 3
# Below this a match is decided, and what is left of a difference is rounding.
_LEAST_SWING = 1e-6


def stake_of(spread: float, rules: Rules, standing: Standing, side: int) -> float:
    """Returns the weight of a choice whose best and worst moves are `spread` apart in chance.

    Far ahead or behind, no move changes the chance much, so it is measured against what a round can change.
    The cap of 1 keeps one decisive choice from outweighing a whole match.
    """
    return min(1.0, spread / (_FULL_STAKE * _swings(rules, standing)[side]))


@lru_cache(maxsize=64)
def _swings(rules: Rules, standing: Standing) -> list[float]:
    """Returns, by side, the standard deviation of its chance over ordinary endings of a round."""
    context, _, past = pack_round(rules, standing, PublicRound(0, False, ()))
    ended, after, chances = past[0], new_struct(EVALUATION), []
    for last_mover, hands in _endings(rules.players):
        ended["last_mover"], ended["hands"][: rules.players] = last_mover, hands
        evaluate(context, ended, after)
        chances.append(after["chances"][: rules.sides].copy())
    return [max(_LEAST_SWING, float(swing)) for swing in np.std(chances, axis=0)]


@lru_cache
def _endings(players: int) -> list[tuple[int, list[int]]]:
    """Returns rounds in which each seat in turn has gone out, and left the others a few tiles."""
    generator, endings = random.Random(0), []
    for _ in range(_ENDINGS // players):
        tiles = generator.sample(TILES, len(TILES))
        left = [
            mask_of(tiles[seat::players][: generator.randint(1, _MOST_TILES_LEFT)])
            for seat in range(1, players)
        ]
        hands = [0, *left]
        endings += [(seat, hands[-seat:] + hands[:-seat]) for seat in range(players)]
    return endings
