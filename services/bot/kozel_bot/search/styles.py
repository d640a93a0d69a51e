"""How a player chooses without looking ahead. A style is a weight for each trait of a move."""

import math

import numpy as np

from kozel_bot.search.compiling import Struct, compiled
from kozel_bot.search.position import (
    FACE_DOWN,
    MOST_MOVES,
    ends_after,
    fitting,
    list_moves,
    roll,
    suit_at,
    suits_at,
    tiles_of,
)
from kozel_bot.search.tiles import ALL, DOUBLE_BLANK, DOUBLE_SIX, DOUBLES, OF_SUIT, count, pips

# In the order of `describe`. A style that needs only the first few is quicker to play.
TRAITS = (
    *("pips", "doubles", "answers", "goes_out"),
    *("next_lacks", "next_must_knock", "partner_lacks", "partner_must_knock", "last_lacks"),
    *("unseen_answers", "unseen_doubles", "partners_suits", "nexts_suits", "lasts_suits", "own_suits"),
    *("suits_kept", "no_answer", "safe_ends", "doubles_at_ends", "weak_doubles", "blank", "six", "one_suit"),
    *("fish", "face_down", "answers_when_second", "partners_suits_when_second", "lone_danger"),
    *("pips_when_late", "unseen_when_late", "answers_last_tile", "support_of_doubles"),
)
PLAIN_TRAITS = 4
_TRAITS = len(TRAITS)

# `slips` is the share of moves made at random, and `reads` how many of the traits matter.
STYLE = np.dtype([("weights", "f8", _TRAITS), ("slips", "f8"), ("reads", "i8")])
# Room to think in, since compiled code should allocate nothing.
DESK = np.dtype([("moves", "i8", MOST_MOVES), ("merits", "f8", MOST_MOVES), ("traits", "f8", _TRAITS)])


@compiled
def describe(stakes: Struct, position: Struct, hand: int, move: int, reads: int, traits: Struct) -> None:
    """From the mover's own `hand` and what everybody knows, and nothing else."""
    tiles, ends = tiles_of(move), ends_after(stakes, position, move)
    kept = hand & ~tiles
    answers = 0
    for end in range(4):
        answers += count(kept & OF_SUIT[suit_at(ends, end)])
    shed = pips(tiles)
    traits[0], traits[1], traits[2], traits[3] = shed / 6, count(tiles & DOUBLES), answers, kept == 0
    if reads <= PLAIN_TRAITS:
        return

    seat, suits, fits = position.turn, suits_at(ends), fitting(ends)
    following = (seat + stakes.step) % stakes.players
    partner = (following + stakes.step) % stakes.players
    last = (seat + stakes.players - stakes.step) % stakes.players
    paired = stakes.sides < stakes.players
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

    traits[4] = count(suits & position.voids[following])
    traits[5] = suits & ~position.voids[following] == 0
    traits[6] = paired * count(suits & position.voids[partner])
    traits[7] = paired and suits & ~position.voids[partner] == 0
    traits[8] = count(suits & position.voids[last])
    traits[9], traits[10] = count(unseen & fits) / 2, count(unseen & fits & DOUBLES)
    traits[11], traits[12] = partners_suits, count(suits & position.shown[following])
    traits[13], traits[14] = count(suits & position.shown[last]), count(suits & position.shown[seat])
    traits[15], traits[16], traits[17] = suits_kept, answers == 0, safe_ends
    traits[18], traits[19] = count(kept & fits & DOUBLES), weak_doubles
    traits[20], traits[21] = tiles & DOUBLE_BLANK != 0, tiles & DOUBLE_SIX != 0
    traits[22] = count(suits) == 1
    traits[23] = 0 if (unseen | kept) & fits or not kept else _lightness(stakes, position, kept, unseen)
    traits[24] = count(move & FACE_DOWN * 0x01010101)
    traits[25], traits[26] = is_second * answers, is_second * partners_suits
    traits[27] = kept & (DOUBLE_BLANK | DOUBLE_SIX) != 0 and count(kept) == 1
    traits[28], traits[29] = is_late * shed / 6, is_late * count(unseen & fits) / 2
    traits[30], traits[31] = count(kept) == 1 and answers > 0, support


@compiled
def _lightness(stakes: Struct, position: Struct, kept: int, unseen: int) -> float:
    """From -1 to 1: how much lighter the mover's side looks than the others."""
    seat, share, rivals = position.turn, pips(unseen) / max(1, count(unseen)), 0.0
    own = float(pips(kept))
    for other in range(stakes.players):
        if other % stakes.sides != seat % stakes.sides:
            rivals += share * position.counts[other] / (stakes.sides - 1)
        elif other != seat:
            own += share * position.counts[other]
    return math.tanh((rivals - own) / 10)


@compiled
def merit(stakes: Struct, position: Struct, hand: int, move: int, style: Struct, desk: Struct) -> float:
    describe(stakes, position, hand, move, style.reads, desk.traits)
    total = 0.0
    for trait in range(style.reads):
        total += style.weights[trait] * desk.traits[trait]
    return total


@compiled
def ponder(stakes: Struct, position: Struct, hand: int, found: int, style: Struct, desk: Struct) -> float:
    """Gives the `found` moves on the desk odds that add up to 1. Returns the log of the scale."""
    best, total = -1e30, 0.0
    for at in range(found):
        desk.merits[at] = merit(stakes, position, hand, desk.moves[at], style, desk)
        best = max(best, desk.merits[at])
    for at in range(found):
        behind = desk.merits[at] - best
        desk.merits[at] = 1.0 if behind == 0 else 0.0 if behind < -9 else math.exp(behind)
        total += desk.merits[at]
    for at in range(found):
        desk.merits[at] /= total
    return best + (math.log(total) if total > 1 else 0.0)


@compiled
def pick(stakes: Struct, position: Struct, style: Struct, desk: Struct) -> int:
    hand = position.hands[position.turn]
    found, luck = list_moves(stakes, position, hand, desk.moves), roll(position)
    if found <= 1:
        return int(desk.moves[0]) if found else 0
    if luck < style.slips:
        return int(desk.moves[int(luck / style.slips * found)])
    ponder(stakes, position, hand, found, style, desk)
    luck, at = (luck - style.slips) / (1 - style.slips), 0
    while at < found - 1 and luck >= desk.merits[at]:
        luck, at = luck - desk.merits[at], at + 1
    return int(desk.moves[at])


@compiled
def likelihood(stakes: Struct, position: Struct, hand: int, move: int, style: Struct, desk: Struct) -> float:
    """That a player of this style, with this hand, makes this move."""
    found = list_moves(stakes, position, hand, desk.moves)
    if found <= 1 or style.slips >= 1:
        return 1 / max(1, found)
    scale = ponder(stakes, position, hand, found, style, desk)
    for at in range(found):
        if desk.moves[at] == move:
            return float(style.slips / found + (1 - style.slips) * desk.merits[at])
    # It was laid on another end of the same suit, or written in another order.
    odds = math.exp(merit(stakes, position, hand, move, style, desk) - scale)
    return float(style.slips / found + (1 - style.slips) * odds)
