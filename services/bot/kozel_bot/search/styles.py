"""How a player chooses without looking ahead. A style is a weight for each feature of a move."""

import math

import numpy as np

from kozel_bot.search.compiling import Struct, compiled
from kozel_bot.search.inputs import MAX_INPUTS, describe_move, describe_round
from kozel_bot.search.network import evaluate_network
from kozel_bot.search.position import MAX_MOVES, ends_after, list_moves, next_random, suit_at, tiles_of
from kozel_bot.search.tiles import DOUBLES, OF_SUIT, count, pips

# In the order of `_describe`. "network" is what the trained network makes of the move.
FEATURES = ("network", "pips", "doubles", "answers", "goes_out")
_FEATURE_COUNT = len(FEATURES)
MAX_STYLES = 8

# `random_share` is the share of moves made at random.
STYLE = np.dtype([("weights", "f8", _FEATURE_COUNT), ("random_share", "f8")])
# Scratch space, so that compiled code allocates nothing.
SCRATCH = np.dtype(
    [
        ("moves", "i8", MAX_MOVES),
        ("features", "f8", (MAX_MOVES, _FEATURE_COUNT)),
        ("odds", "f8", MAX_MOVES),
        ("rows", "i8", MAX_INPUTS),
    ]
)


@compiled
def _describe(
    context: Struct, position: Struct, hand: int, found: int, needs_network: bool, scratch: Struct
) -> None:
    """Fills in the features of the first `found` moves in `scratch`."""
    if needs_network:
        describe_round(context, position, scratch.rows)
    for at in range(found):
        move = scratch.moves[at]
        tiles, ends = tiles_of(move), ends_after(context, position, move)
        kept, answers, value = hand & ~tiles, 0, 0.0
        for end in range(4):
            answers += count(kept & OF_SUIT[suit_at(ends, end)])
        if needs_network:
            inputs = describe_move(context, position, kept, move, tiles, ends, scratch.rows)
            value = evaluate_network(context.network, scratch.rows, inputs)
        scratch.features[at, 0], scratch.features[at, 1] = value, pips(tiles)
        scratch.features[at, 2], scratch.features[at, 3] = count(tiles & DOUBLES), answers
        scratch.features[at, 4] = kept == 0


@compiled
def _score(style: Struct, scratch: Struct, at: int) -> float:
    total = 0.0
    for feature in range(_FEATURE_COUNT):
        total += style.weights[feature] * scratch.features[at, feature]
    return total


@compiled
def _fill_odds(style: Struct, found: int, scratch: Struct) -> float:
    """Gives the described moves their softmax odds, with 1 for the best, and returns the sum."""
    best, total = -1e30, 0.0
    for at in range(found):
        scratch.odds[at] = _score(style, scratch, at)
        best = max(best, scratch.odds[at])
    for at in range(found):
        behind = scratch.odds[at] - best
        scratch.odds[at] = 1.0 if behind == 0 else 0.0 if behind < -9 else math.exp(behind)
        total += scratch.odds[at]
    return total


@compiled
def score_moves(context: Struct, position: Struct, hand: int, style: Struct, scratch: Struct) -> int:
    """Lists the ways to lay tiles in `scratch`, with their scores as `odds`, and returns how many."""
    found = list_moves(context, position, hand, scratch.moves)
    _describe(context, position, hand, found, style.weights[0] != 0, scratch)
    for at in range(found):
        scratch.odds[at] = _score(style, scratch, at)
    return found


@compiled
def pick(context: Struct, position: Struct, style: Struct, scratch: Struct) -> int:
    """Draws a move for the seat to move, as a player of this style would."""
    hand = position.hands[position.turn]
    found, rolled = list_moves(context, position, hand, scratch.moves), next_random(position)
    if found <= 1:
        return int(scratch.moves[0]) if found else 0
    if rolled < style.random_share:
        return int(scratch.moves[int(rolled / style.random_share * found)])
    _describe(context, position, hand, found, style.weights[0] != 0, scratch)
    rolled, at = (
        (rolled - style.random_share) / (1 - style.random_share) * _fill_odds(style, found, scratch),
        0,
    )
    while at < found - 1 and rolled >= scratch.odds[at]:
        rolled, at = rolled - scratch.odds[at], at + 1
    return int(scratch.moves[at])


@compiled
def weigh_styles(
    context: Struct,
    position: Struct,
    hand: int,
    move: int,
    styles: Struct,
    likelihoods: Struct,
    scratch: Struct,
) -> None:
    """Multiplies each style's likelihood by the probability that, with this hand, it makes this move."""
    found, played, needs_network = list_moves(context, position, hand, scratch.moves), -1, False
    if found <= 1:
        return
    for at in range(found):
        if scratch.moves[at] == move:
            played = at
    # It may have been laid on another end of the same suit, or written in another order.
    scratch.moves[found] = move
    described, played = (found, played) if played >= 0 else (found + 1, found)
    for style in range(len(styles)):
        needs_network |= likelihoods[style] > 0 and styles[style].weights[0] != 0
    _describe(context, position, hand, described, needs_network, scratch)
    for style in range(len(styles)):
        if likelihoods[style]:
            total, at_random = _fill_odds(styles[style], described, scratch), styles[style].random_share
            if described > found:
                total = max(1.0, total - scratch.odds[played])
            likelihoods[style] *= at_random / found + (1 - at_random) * scratch.odds[played] / total
