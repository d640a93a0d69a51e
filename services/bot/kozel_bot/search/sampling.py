"""Samples deals that agree with all that a seat has seen, weighted by how well they explain the play.

A deal is an order of the 28 tiles: seven for each seat, and then the boneyard. A Metropolis walk swaps two at
a time. It may pass through deals that violate a rule, at a penalty: otherwise knocks could leave some valid
deals unreachable.
"""

import math

import numpy as np

from kozel_bot.search.compiling import Struct, compiled, entry_point
from kozel_bot.search.position import POSITION, apply_public_move, fitting, next_random, tiles_of
from kozel_bot.search.styles import MAX_STYLES, weigh_styles
from kozel_bot.search.tiles import ALL, count, first, must_be_redealt

# The longest round has each of 28 tiles after three knocks, and 14 draws.
MAX_PLAYS = 128
_VIOLATION_PENALTY = 5.5
_MEMO_BITS = 12
# The usual multiplier for hashing, as a signed number.
_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - 2**64

# What one seat has seen of a round. `outranking` are the tiles that a forced lead shows nobody to have had.
HISTORY = np.dtype(
    [
        *((name, "i8") for name in ("seat", "hand", "length", "outranking")),
        ("moves", "i8", MAX_PLAYS),
        # By seat, then by style: how likely, from earlier rounds.
        ("style_priors", "f8", (4, MAX_STYLES)),
    ]
)
# The deal that the walk has reached, and how likely it is.
SAMPLE = np.dtype(
    [
        # By place in the deal: its tile, and the seat that has had it, or -1.
        ("tiles", "i8", 28),
        ("holders", "i8", 28),
        # By move: the place of the tile that it drew, or -1.
        ("drawn", "i8", MAX_PLAYS),
        # By seat, and in rows 4 and 5 for a swap that is being tried.
        ("violations", "i8", 6),
        ("weights", "f8", 6),
        ("styles", "f8", (6, MAX_STYLES)),
        ("rng", "i8"),
        # The walk comes back to the same hands, so a row of `styles` is kept under a hash of its seat and
        # hand. A sample therefore serves one history only.
        ("memo_keys", "i8", 1 << _MEMO_BITS),
        ("memo", "f8", (1 << _MEMO_BITS, MAX_STYLES)),
    ]
)


@entry_point
def replay(context: Struct, start: Struct, history: Struct) -> Struct:
    """Returns the position before each move and after the last, with no hands in them."""
    positions = np.empty(history.length + 1, POSITION)
    positions[0] = start
    for at in range(history.length):
        positions[at + 1] = positions[at]
        apply_public_move(context, positions[at + 1], history.moves[at])
    return positions


@compiled
def _dealt_to(sample: Struct, seat: int) -> int:
    hand = 0
    for place in range(7 * seat, 7 * seat + 7):
        hand |= 1 << sample.tiles[place]
    return hand


@compiled
def _violations(context: Struct, history: Struct, past: Struct, sample: Struct, seat: int) -> int:
    """Returns how many times the seat's sampled tiles go against what was seen."""
    hand = _dealt_to(sample, seat)
    violations = count(hand & history.outranking) + (context.redeal and must_be_redealt(hand))
    for at in range(history.length):
        if past[at].turn != seat:
            continue
        tiles = tiles_of(history.moves[at])
        violations += count(tiles & ~hand) if tiles else count(hand & fitting(past[at].ends))
        hand &= ~past[at].laid & ~tiles
        if sample.drawn[at] >= 0:
            hand |= 1 << sample.tiles[sample.drawn[at]]
    return int(violations)


@compiled
def _memo_key(context: Struct, sample: Struct, seat: int) -> int:
    key = (_dealt_to(sample, seat) << 2 | seat) * _GOLDEN_RATIO
    for place in range(7 * context.players, 28):
        if sample.holders[place] == seat:
            key = (key ^ key >> 29 ^ sample.tiles[place] + 1) * _GOLDEN_RATIO
    return key


@compiled
def _weigh(
    context: Struct,
    history: Struct,
    past: Struct,
    styles: Struct,
    sample: Struct,
    seat: int,
    row: int,
    scratch: Struct,
) -> None:
    """Writes into `row` of the sample how likely the seat's play is in each style, and the sum's log."""
    key = _memo_key(context, sample, seat)
    slot = key >> 64 - _MEMO_BITS & (1 << _MEMO_BITS) - 1
    likelihoods = sample.memo[slot]
    if sample.memo_keys[slot] != key:
        sample.memo_keys[slot], hand = key, _dealt_to(sample, seat)
        for style in range(len(styles)):
            likelihoods[style] = history.style_priors[seat, style]
        for at in range(history.length):
            if past[at].turn != seat:
                continue
            tiles = tiles_of(history.moves[at])
            if tiles:
                weigh_styles(context, past[at], hand | tiles, history.moves[at], styles, likelihoods, scratch)
                hand &= ~past[at].laid & ~tiles
            elif sample.drawn[at] >= 0:
                hand |= 1 << sample.tiles[sample.drawn[at]]
    total = 0.0
    for style in range(len(styles)):
        sample.styles[row, style] = likelihoods[style]
        total += likelihoods[style]
    sample.weights[row] = math.log(total)


@compiled
def _note_holders(context: Struct, history: Struct, past: Struct, sample: Struct) -> None:
    for place in range(28):
        sample.holders[place] = place // 7 if place < 7 * context.players else -1
    place = 7 * context.players
    for at in range(history.length):
        sample.drawn[at] = -1
        if not history.moves[at] and past[at].boneyard_count:
            sample.drawn[at], sample.holders[place] = place, past[at].turn
            place += 1


@entry_point
def weigh_all(
    context: Struct, history: Struct, past: Struct, styles: Struct, sample: Struct, scratch: Struct
) -> None:
    """Fills in how likely each seat's play was in each style, for a sample that is the true deal."""
    _note_holders(context, history, past, sample)
    for seat in range(context.players):
        _weigh(context, history, past, styles, sample, seat, seat, scratch)


@compiled
def first_sample(
    context: Struct, history: Struct, past: Struct, styles: Struct, sample: Struct, scratch: Struct
) -> None:
    """Starts the walk at a random deal in which each seat has the tiles that it has laid."""
    _note_holders(context, history, past, sample)
    for place in range(28):
        sample.tiles[place] = -1
    rest = ALL
    # A tile laid straight after a draw is the one that was drawn.
    for at in range(1, history.length):
        if history.moves[at] and sample.drawn[at - 1] >= 0:
            sample.tiles[sample.drawn[at - 1]] = first(tiles_of(history.moves[at]))
            rest ^= tiles_of(history.moves[at])
    for at in range(history.length + 1):
        seat = past[at].turn if at < history.length else history.seat
        tiles = rest & (tiles_of(history.moves[at]) if at < history.length else history.hand)
        rest ^= tiles
        for place in range(28):
            if tiles and sample.holders[place] == seat and sample.tiles[place] < 0:
                sample.tiles[place], tiles = first(tiles), tiles & tiles - 1
    for place in range(28):
        if sample.tiles[place] < 0:
            tiles = rest
            for _ in range(int(next_random(sample) * count(rest))):
                tiles &= tiles - 1
            sample.tiles[place] = first(tiles)
            rest ^= tiles & -tiles
    for seat in range(context.players):
        if seat != history.seat:
            sample.violations[seat] = _violations(context, history, past, sample, seat)
            _weigh(context, history, past, styles, sample, seat, seat, scratch)


@compiled
def walk_step(
    context: Struct, history: Struct, past: Struct, styles: Struct, sample: Struct, scratch: Struct
) -> None:
    """Tries swapping two hidden tiles, and keeps or undoes the swap by the Metropolis rule."""
    known = past[history.length].laid | history.hand
    for _ in range(64):
        one, other = int(next_random(sample) * 28), int(next_random(sample) * 28)
        seat, rival = sample.holders[one], sample.holders[other]
        if seat != rival and not (known >> sample.tiles[one] | known >> sample.tiles[other]) & 1:
            break
        # Within a hand, only when a tile was drawn matters.
        if seat == rival and seat >= 0 and seat != history.seat and max(one, other) >= 7 * context.players:
            rival = -1
            break
    else:
        return
    sample.tiles[one], sample.tiles[other] = sample.tiles[other], sample.tiles[one]
    # The most that the swap can gain is if it explains the play perfectly, so many are refused unweighed.
    needed, gain = math.log(next_random(sample) + 1e-12), 0.0
    for row in (4, 5):
        holder = seat if row == 4 else rival
        if holder >= 0:
            sample.violations[row] = _violations(context, history, past, sample, holder)
            gain -= _VIOLATION_PENALTY * (sample.violations[row] - sample.violations[holder])
            gain -= sample.weights[holder]
    for row in (4, 5):
        holder = seat if row == 4 else rival
        if holder >= 0 and gain >= needed:
            _weigh(context, history, past, styles, sample, holder, row, scratch)
            gain += sample.weights[row]
    if gain < needed:
        sample.tiles[one], sample.tiles[other] = sample.tiles[other], sample.tiles[one]
        return
    for row in (4, 5):
        holder = seat if row == 4 else rival
        if holder >= 0:
            sample.violations[holder], sample.weights[holder] = sample.violations[row], sample.weights[row]
            for style in range(len(styles)):
                sample.styles[holder, style] = sample.styles[row, style]


@compiled
def is_valid(sample: Struct) -> bool:
    """Returns whether the sampled deal agrees with everything that was seen."""
    return not (sample.violations[0] | sample.violations[1] | sample.violations[2] | sample.violations[3])


@compiled
def deal_out(sample: Struct, position: Struct) -> None:
    """Gives the sampled hands to a position that has none."""
    for place in range(28):
        tile = 1 << sample.tiles[place] & ~position.laid
        if sample.holders[place] >= 0:
            position.hands[sample.holders[place]] |= tile
        else:
            position.boneyard |= tile


@compiled
def style_of(sample: Struct, seat: int, styles: int) -> int:
    """Draws one of the first `styles`, by how well each explains the seat's play with its sampled hand."""
    total = 0.0
    for style in range(styles):
        total += sample.styles[seat, style]
    rolled, style = next_random(sample) * total, 0
    while style < styles - 1 and rolled >= sample.styles[seat, style]:
        rolled, style = rolled - sample.styles[seat, style], style + 1
    return style
