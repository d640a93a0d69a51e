"""A round in play, and its moves.

The ends are four suits of four bits, L first. A move has a byte for each tile, in the order of laying: the
tile's number plus 1, its end times 32, and 128 if it is face down. The move 0 is a knock or a draw.
"""

import numpy as np

from kozel_bot.search.compiling import Struct, compiled
from kozel_bot.search.network import NETWORK_ROWS, NETWORK_WIDTH
from kozel_bot.search.tiles import (
    DOUBLE_OF,
    DOUBLE_SIX,
    DOUBLES,
    LOW,
    NO_SUIT,
    OF_SUIT,
    PIPS,
    count,
    first,
)

NO_ENDS = 0x7777
FACE_DOWN = 128
# Osel's four doubles, each face up, face down or kept, and every other tile on each of its suits.
MAX_MOVES = 128
# What a seat has done with a suit: brought it to an end, laid a tile on it, left it open, brought it again.
BROUGHT, COVERED, LEFT_OPEN, BROUGHT_AGAIN = 1, 2, 4, 8

# The rules and the standing, which a round does not change. Sets of sides and of suits are bit masks.
CONTEXT = np.dtype(
    [
        *(
            (name, "i8")
            for name in ("players", "sides", "step", "osel", "sea", "two_doubles", "draw", "redeal")
        ),
        *((name, "i8") for name in ("always_first_lead", "fisherman_leads", "makes_eggs", "pays_for_all")),
        *((name, "i8") for name in ("threshold", "lone_blank", "lone_six", "target", "eggs", "staked")),
        ("score", "i8", 4),
        ("hanging", "i8", 4),
        ("coefficients", "f8", 6),
        ("network", "f4", (NETWORK_ROWS, NETWORK_WIDTH)),
    ]
)
POSITION = np.dtype(
    [
        ("hands", "i8", 4),
        ("boneyard", "i8"),
        ("rng", "i8"),
        # The rest is known to everybody. `forced` is the tile that has to be led, as a set.
        *((name, "i8") for name in ("turn", "ends", "laid", "crossed", "forced", "boneyard_count", "staked")),
        *((name, "i8") for name in ("last_tiles", "last_mover", "fisherman")),
        ("counts", "i8", 4),
        # By seat: the suits that it cannot hold, and four bits a suit for what it has done with them.
        ("voids", "i8", 4),
        ("marks", "i8", 4),
    ]
)


@compiled
def next_random(position: Struct) -> float:
    """Returns a number from 0 up to 1. The generator is in the struct, so a copy has the same luck."""
    position.rng = position.rng * 6364136223846793005 + 1442695040888963407
    return float((position.rng >> 33) & 0x7FFFFFFF) / 0x80000000


@compiled
def suit_at(ends: int, end: int) -> int:
    return ends >> 4 * end & 7


@compiled
def suits_at(ends: int) -> int:
    """Returns the set of suits at the open ends."""
    return (1 << (ends & 7) | 1 << (ends >> 4 & 7) | 1 << (ends >> 8 & 7) | 1 << (ends >> 12)) & 127


@compiled
def fitting(ends: int) -> int:
    """Returns the set of tiles that fit an open end."""
    return int(OF_SUIT[ends & 7] | OF_SUIT[ends >> 4 & 7] | OF_SUIT[ends >> 8 & 7] | OF_SUIT[ends >> 12])


@compiled
def tiles_of(move: int) -> int:
    tiles = 0
    while move:
        tiles |= 1 << (move & 31) - 1
        move >>= 8
    return tiles


@compiled
def ends_after(context: Struct, position: Struct, move: int) -> int:
    ends, awaits_cross = position.ends, context.osel and not position.crossed
    while move:
        tile, end, face_down = (move & 31) - 1, move >> 5 & 3, move & FACE_DOWN
        if position.laid:
            suit = NO_SUIT if face_down else PIPS[tile] - suit_at(ends, end)
            ends = ends & ~(7 << 4 * end) | suit << 4 * end
        else:
            # For a lead, an end other than L says that it is turned round.
            left = PIPS[tile] - LOW[tile] if end else LOW[tile]
            ends = 0x7700 | left | PIPS[tile] - left << 4
        if awaits_cross and DOUBLES >> tile & 1:
            awaits_cross = False
            if not face_down:
                ends = ends & 0xFF | LOW[tile] * 0x1100
        move >>= 8
    return int(ends)


@compiled
def list_moves(context: Struct, position: Struct, hand: int, moves: Struct) -> int:
    """Fills `moves` with the ways to lay tiles, and returns how many. Ends of one suit count as one."""
    found = doubles = seen = 0
    leads = 0 if position.laid else position.forced or hand
    while leads:
        moves[found] = first(leads) + 1
        found, leads = found + 1, leads & leads - 1
    for end in range(4):
        suit = suit_at(position.ends, end)
        tiles = 0 if seen >> suit & 1 else hand & OF_SUIT[suit]
        seen |= 1 << suit
        if tiles & DOUBLES:
            doubles = doubles << 8 | DOUBLE_OF[suit] + 1 | end << 5
            tiles &= ~DOUBLES
        while tiles:
            moves[found] = first(tiles) + 1 | end << 5
            found, tiles = found + 1, tiles & tiles - 1
    if not doubles:
        return found

    # Each digit of `way` says whether one double is kept, laid, or laid face down.
    base, ways, rest = 3 if context.osel else 2, 1, doubles
    while rest:
        ways, rest = ways * base, rest >> 8
    for way in range(1, ways):
        move, rest = 0, doubles
        while way:
            if way % base:
                move = move << 8 | rest & 255 | (FACE_DOWN if way % base == 2 else 0)
            way, rest = way // base, rest >> 8
        if move > 255 and not context.two_doubles:
            continue
        moves[found] = move
        found += 1
        if move > 255 and context.osel and not position.crossed and not move & move >> 8 & FACE_DOWN:
            moves[found] = move >> 8 | (move & 255) << 8
            found += 1
    return found


@compiled
def seat_after(context: Struct, seat: int) -> int:
    # The same as `%`, which is slow enough to show in a profile.
    seat += context.step
    return int(seat - context.players if seat >= context.players else seat)


@compiled
def side_of(context: Struct, seat: int) -> int:
    return int(seat - context.sides if seat >= context.sides else seat)


@compiled
def _marks_after(position: Struct, move: int, ends: int) -> int:
    marks = position.marks[position.turn]
    if not position.laid:
        return int(marks | BROUGHT << 4 * suit_at(ends, 0) | BROUGHT << 4 * suit_at(ends, 1))
    covered, brought = suit_at(position.ends, move >> 5 & 3), suit_at(ends, move >> 5 & 3)
    if brought != covered:
        marks |= (BROUGHT_AGAIN if marks >> 4 * brought & BROUGHT else BROUGHT) << 4 * brought
    for end in range(4):
        suit = suit_at(position.ends, end)
        marks |= (COVERED if suit == covered else LEFT_OPEN) << 4 * suit
    return int(marks)


@compiled
def apply_public_move(context: Struct, position: Struct, move: int) -> None:
    """Applies all that everybody sees of a move. It leaves the hands alone, so they may be unknown."""
    seat, before = position.turn, suits_at(position.ends)
    if not move and position.boneyard_count:
        position.boneyard_count -= 1
        position.counts[seat] += 1
        position.voids[seat] = before
        return
    position.turn = seat_after(context, seat)
    if not move:
        position.voids[seat] |= before
        return
    tiles, side = tiles_of(move), side_of(context, seat)
    if (
        context.sea
        and not position.laid
        and not position.forced
        and tiles == DOUBLE_SIX
        and context.score[side]
    ):
        position.staked |= 1 << side
    ends = ends_after(context, position, move)
    position.marks[seat] = _marks_after(position, move, ends)
    position.ends = ends
    position.laid |= tiles
    position.counts[seat] -= count(tiles)
    position.last_tiles, position.last_mover = tiles, seat
    if tiles & DOUBLES:
        position.crossed = 1
    else:
        position.fisherman = seat


@compiled
def play(context: Struct, position: Struct, move: int) -> bool:
    """Makes a move with the hands known, and returns whether the round is over. A draw takes any tile."""
    seat = position.turn
    if not move and position.boneyard_count:
        tiles = position.boneyard
        for _ in range(int(next_random(position) * count(tiles))):
            tiles &= tiles - 1
        position.hands[seat] |= tiles & -tiles
        position.boneyard ^= tiles & -tiles
    position.hands[seat] &= ~tiles_of(move)
    apply_public_move(context, position, move)
    if not position.hands[seat] or position.ends == NO_ENDS:
        return True
    held = position.hands[0] | position.hands[1] | position.hands[2] | position.hands[3]
    return not position.boneyard_count and not held & fitting(position.ends)
