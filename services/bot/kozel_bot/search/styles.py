"""How a player chooses without looking ahead. A style is a weight for each feature of a move."""

import math

import numpy as np

from kozel_bot.search.compiling import Struct, compiled
from kozel_bot.search.position import (
    FACE_DOWN,
    MAX_MOVES,
    ends_after,
    fitting,
    list_moves,
    next_random,
    suit_at,
    suits_at,
    tiles_of,
)
from kozel_bot.search.tiles import ALL, DOUBLE_BLANK, DOUBLE_SIX, DOUBLES, OF_SUIT, count, pips

# In the order of `compute_features`. A style that needs only the first few is quicker to play.
FEATURES = (
    *("pips", "doubles", "answers", "goes_out"),
    *("next_lacks", "next_must_knock", "partner_lacks", "partner_must_knock", "last_lacks"),
    *("unseen_answers", "unseen_doubles", "partners_suits", "nexts_suits", "lasts_suits", "own_suits"),
    *("suits_kept", "no_answer", "safe_ends", "doubles_at_ends", "weak_doubles", "blank", "six", "one_suit"),
    *("fish", "face_down", "answers_when_second", "partners_suits_when_second", "lone_danger"),
    *("pips_when_late", "unseen_when_late", "answers_last_tile", "support_of_doubles"),
)
BASIC_FEATURES = 4
_FEATURE_COUNT = len(FEATURES)

# `random_share` is the share of moves made at random, and `feature_count` how many of the features are used.
STYLE = np.dtype([("weights", "f8", _FEATURE_COUNT), ("random_share", "f8"), ("feature_count", "i8")])
# Scratch space, so that compiled code allocates nothing.
SCRATCH = np.dtype(
    [("moves", "i8", MAX_MOVES), ("probabilities", "f8", MAX_MOVES), ("features", "f8", _FEATURE_COUNT)]
)


@compiled
def compute_features(
    context: Struct, position: Struct, hand: int, move: int, feature_count: int, features: Struct
) -> None:
    """Fills in a move's features, using only the mover's own `hand` and what everybody knows."""
    tiles, ends = tiles_of(move), ends_after(context, position, move)
    kept = hand & ~tiles
    answers = 0
    for end in range(4):
        answers += count(kept & OF_SUIT[suit_at(ends, end)])
    shed = pips(tiles)
    features[0], features[1], features[2], features[3] = shed / 6, count(tiles & DOUBLES), answers, kept == 0
    if feature_count <= BASIC_FEATURES:
        return

    seat, suits, fits = position.turn, suits_at(ends), fitting(ends)
    following = (seat + context.step) % context.players
    partner = (following + context.step) % context.players
    last = (seat + context.players - context.step) % context.players
    paired = context.sides < context.players
    unseen = ALL & ~position.laid & ~hand
    suits_kept = safe_ends = weak_doubles = support = 0
    for suit in range(7):
        own = kept & OF_SUIT[suit]
        suits_kept += own != 0
        if own:
            out = count(unseen & OF_SUIT[suit])
            safe_ends += suits >> suit & 1 and out == 0
            if own & DOUBLES:
                weak_doubles += max(0, 4 - out - count(own))
                support += count(own) > 1
    partners_suits = paired * count(suits & position.shown[partner])
    is_second = paired and position.counts[partner] < position.counts[seat]
    is_late = min(position.counts[following], position.counts[last]) <= 2

    features[4] = count(suits & position.voids[following])
    features[5] = suits & ~position.voids[following] == 0
    features[6] = paired * count(suits & position.voids[partner])
    features[7] = paired and suits & ~position.voids[partner] == 0
    features[8] = count(suits & position.voids[last])
    features[9], features[10] = count(unseen & fits) / 2, count(unseen & fits & DOUBLES)
    features[11], features[12] = partners_suits, count(suits & position.shown[following])
    features[13], features[14] = count(suits & position.shown[last]), count(suits & position.shown[seat])
    features[15], features[16], features[17] = suits_kept, answers == 0, safe_ends
    features[18], features[19] = count(kept & fits & DOUBLES), weak_doubles
    features[20], features[21] = tiles & DOUBLE_BLANK != 0, tiles & DOUBLE_SIX != 0
    features[22] = count(suits) == 1
    features[23] = 0 if (unseen | kept) & fits or not kept else _lightness(context, position, kept, unseen)
    features[24] = count(move & FACE_DOWN * 0x01010101)
    features[25], features[26] = is_second * answers, is_second * partners_suits
    features[27] = kept & (DOUBLE_BLANK | DOUBLE_SIX) != 0 and count(kept) == 1
    features[28], features[29] = is_late * shed / 6, is_late * count(unseen & fits) / 2
    features[30], features[31] = count(kept) == 1 and answers > 0, support


@compiled
def _lightness(context: Struct, position: Struct, kept: int, unseen: int) -> float:
    """Returns, from -1 to 1, how much lighter the hands of the mover's side look than the others."""
    seat, share, rivals = position.turn, pips(unseen) / max(1, count(unseen)), 0.0
    own = float(pips(kept))
    for other in range(context.players):
        if other % context.sides != seat % context.sides:
            rivals += share * position.counts[other] / (context.sides - 1)
        elif other != seat:
            own += share * position.counts[other]
    return math.tanh((rivals - own) / 10)


@compiled
def move_score(
    context: Struct, position: Struct, hand: int, move: int, style: Struct, scratch: Struct
) -> float:
    compute_features(context, position, hand, move, style.feature_count, scratch.features)
    total = 0.0
    for feature in range(style.feature_count):
        total += style.weights[feature] * scratch.features[feature]
    return total


@compiled
def weigh_moves(
    context: Struct, position: Struct, hand: int, found: int, style: Struct, scratch: Struct
) -> float:
    """Gives the `found` moves in `scratch` their softmax probabilities. Returns the log of the divisor."""
    best, total = -1e30, 0.0
    for at in range(found):
        scratch.probabilities[at] = move_score(context, position, hand, scratch.moves[at], style, scratch)
        best = max(best, scratch.probabilities[at])
    for at in range(found):
        behind = scratch.probabilities[at] - best
        scratch.probabilities[at] = 1.0 if behind == 0 else 0.0 if behind < -9 else math.exp(behind)
        total += scratch.probabilities[at]
    for at in range(found):
        scratch.probabilities[at] /= total
    return best + (math.log(total) if total > 1 else 0.0)


@compiled
def pick(context: Struct, position: Struct, style: Struct, scratch: Struct) -> int:
    """Draws a move for the seat to move, as a player of this style would."""
    hand = position.hands[position.turn]
    found, rolled = list_moves(context, position, hand, scratch.moves), next_random(position)
    if found <= 1:
        return int(scratch.moves[0]) if found else 0
    if rolled < style.random_share:
        return int(scratch.moves[int(rolled / style.random_share * found)])
    weigh_moves(context, position, hand, found, style, scratch)
    rolled, at = (rolled - style.random_share) / (1 - style.random_share), 0
    while at < found - 1 and rolled >= scratch.probabilities[at]:
        rolled, at = rolled - scratch.probabilities[at], at + 1
    return int(scratch.moves[at])


@compiled
def likelihood(
    context: Struct, position: Struct, hand: int, move: int, style: Struct, scratch: Struct
) -> float:
    """Returns the probability that a player of this style, with this hand, makes this move."""
    found = list_moves(context, position, hand, scratch.moves)
    if found <= 1 or style.random_share >= 1:
        return 1 / max(1, found)
    scale = weigh_moves(context, position, hand, found, style, scratch)
    for at in range(found):
        if scratch.moves[at] == move:
            return float(style.random_share / found + (1 - style.random_share) * scratch.probabilities[at])
    # It was laid on another end of the same suit, or written in another order.
    probability = math.exp(move_score(context, position, hand, move, style, scratch) - scale)
    return float(style.random_share / found + (1 - style.random_share) * probability)
