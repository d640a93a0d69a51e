"""Describes a move to the network, using only the mover's own hand and what everybody knows.

Each fact has a block of the network's rows, with a row for each value that it can take.
"""

from itertools import accumulate

from kozel_bot.search.compiling import Struct, compiled
from kozel_bot.search.network import NETWORK_ROWS
from kozel_bot.search.position import FACE_DOWN, fitting, seat_after, side_of, suit_at, suits_at
from kozel_bot.search.tiles import ALL, DOUBLE_BLANK, DOUBLE_SIX, DOUBLES, OF_SUIT, count, first, pips

# What a move does to a suit: takes it off the ends, lays its double, brings it, brings it to every end,
# covers one of its ends, or leaves it.
_CLOSES, _DOUBLES, _BRINGS, _SQUARES, _THINS, _LEAVES = range(6)
# The rows of a suit: its number, its tiles, and what each of four seats has shown of it.
_SUIT_TILES, _SUIT_MARKS, _ROWS_A_MARK = 7, 7 + 5 * 7 * 3, 17
_ROWS_A_SUIT = _SUIT_MARKS + 4 * _ROWS_A_MARK
_SIZES = (3 * 64, 64, 15 * 4, 28, 5 * 5, 8 * 8, 6 * 3, 4 * 8, 8 * 8, 3 * 8, 9 * 8, 6 * _ROWS_A_SUIT)
(
    _COUNTS,
    _SCORE,
    _BONEYARD,
    _TILE,
    _SHAPE,
    _SUITS_KEPT,
    _WEAK_DOUBLES,
    _LONE_DANGER,
    _ANSWERS,
    _LINK,
    _LIGHTNESS,
    _SUIT,
    _END,
) = accumulate(_SIZES, initial=1)
assert _END <= NETWORK_ROWS

ROUND_INPUTS = 5
MAX_INPUTS = 64


@compiled
def _score_band(context: Struct, side: int) -> int:
    """Returns 0 or 1 for a side with no score, and up to 7 by how far it is from the target."""
    if not context.score[side]:
        return int(context.hanging[side] > 0)
    left = context.target - context.score[side] - context.eggs
    return int(2 + (left > 8) + (left > 18) + (left > 32) + (left > 50) + (left > 70))


@compiled
def describe_round(context: Struct, position: Struct, rows: Struct) -> None:
    """Fills in the first ROUND_INPUTS rows, which all the moves of a turn share."""
    seat = other = position.turn
    side, rival = side_of(context, seat), -1
    for place in range(3):
        other = seat_after(context, other)
        rows[place] = (
            _COUNTS + 64 * place + 8 * min(7, position.counts[seat]) + min(7, position.counts[other])
        )
        other_side = side_of(context, other)
        if other_side != side and (rival < 0 or context.score[other_side] > context.score[rival]):
            rival = other_side
    rows[3] = _SCORE + 8 * _score_band(context, side) + _score_band(context, rival)
    stakes = (position.staked >> side & 1) + 2 * (position.staked >> rival & 1)
    rows[4] = _BONEYARD + 4 * position.boneyard_count + stakes


@compiled
def describe_move(
    context: Struct, position: Struct, kept: int, move: int, tiles: int, ends: int, rows: Struct
) -> int:
    """Fills in the rows after those of the round, and returns how many there are in all."""
    before, after, unseen = suits_at(position.ends), suits_at(ends), ALL & ~(position.laid | tiles | kept)
    suits_kept = weak = supported = open_ends = 0
    for suit in range(7):
        own = kept & OF_SUIT[suit]
        suits_kept += own != 0
        if own & DOUBLES:
            weak += max(0, 4 - count((unseen | kept) & OF_SUIT[suit]))
            supported += count(own) > 1
    for end in range(4):
        open_ends += suit_at(ends, end) < 7
    fits, size = fitting(ends), min(7, count(kept))
    link = OF_SUIT[suit_at(ends, 0)] & OF_SUIT[suit_at(ends, 1)] & ~DOUBLES if count(after) > 1 else 0
    shape = 4 if move & FACE_DOWN * 0x01010101 else count(tiles) - 1

    rows[5] = _TILE + first(tiles)
    rows[6] = _SHAPE + 5 * shape + open_ends
    rows[7] = _SUITS_KEPT + 8 * suits_kept + size
    rows[8] = _WEAK_DOUBLES + 3 * min(5, weak) + min(2, supported)
    rows[9] = _LONE_DANGER + 8 * ((kept & DOUBLE_BLANK != 0) + 2 * (kept & DOUBLE_SIX != 0)) + size
    rows[10] = _ANSWERS + 8 * min(7, count(kept & fits)) + size
    rows[11] = _LINK + 8 * (1 if link & kept else 2 if link & unseen else 0) + min(7, count(unseen & fits))
    rows[12] = (
        _LIGHTNESS + 8 * _lightness(context, position, kept, unseen) + min(7, count((unseen | kept) & fits))
    )
    found, suits = 13, before | after
    while suits:
        suit, suits = first(suits), suits & suits - 1
        if not after >> suit & 1:
            role = _CLOSES
        elif not tiles & OF_SUIT[suit]:
            role = _LEAVES
        elif tiles & DOUBLES:
            role = _DOUBLES
        elif not before >> suit & 1:
            role = _BRINGS
        else:
            role = _THINS if suit == suit_at(position.ends, move >> 5 & 3) else _SQUARES
        _describe_suit(context, position, suit, kept, unseen, _SUIT + role * _ROWS_A_SUIT, rows, found)
        found += 6
    return found


@compiled
def _describe_suit(
    context: Struct, position: Struct, suit: int, kept: int, unseen: int, block: int, rows: Struct, at: int
) -> None:
    own, others = kept & OF_SUIT[suit], unseen & OF_SUIT[suit]
    double = 1 if own & DOUBLES else 2 if others & DOUBLES else 0
    rows[at] = block + suit
    rows[at + 1] = block + _SUIT_TILES + 21 * min(4, count(own)) + 3 * count(others) + double
    seat = position.turn
    for place in range(4):
        marks = 16 if position.voids[seat] >> suit & 1 else position.marks[seat] >> 4 * suit & 15
        rows[at + 2 + place] = block + _SUIT_MARKS + _ROWS_A_MARK * place + marks
        seat = seat_after(context, seat)


@compiled
def _lightness(context: Struct, position: Struct, kept: int, unseen: int) -> int:
    """Returns, from 0 to 8, how much lighter the hands of the mover's side look than the others."""
    seat, rivals, partners = position.turn, 0, 0
    for other in range(context.players):
        if side_of(context, other) != side_of(context, seat):
            rivals += position.counts[other]
        elif other != seat:
            partners += position.counts[other]
    own = (
        context.lone_blank if kept == DOUBLE_BLANK else context.lone_six if kept == DOUBLE_SIX else pips(kept)
    )
    lead = pips(unseen) / max(1, count(unseen)) * (rivals / (context.sides - 1) - partners) - own
    return int(min(8.0, max(0.0, lead / 4 + 4.5)))
