"""Deals that agree with all that a seat has seen, each as often as the others' play makes it likely.

A deal is an order of the 28 tiles: seven for each seat, and then the boneyard. A Metropolis walk swaps two
at a time. It may pass through deals that break a rule, at a price, or tight knocks would cut it in parts.
"""

import math

import numpy as np

from kozel_bot.search.compiling import Struct, compiled, entry
from kozel_bot.search.position import POSITION, fitting, make, roll, tiles_of
from kozel_bot.search.styles import likelihood
from kozel_bot.search.tiles import ALL, count, first, is_lopsided

MOST_STYLES = 8
# Each of 28 tiles after three knocks, and 14 draws.
MOST_PLAYS = 128
_PRICE_OF_A_FAULT = 5.5

# What one seat has seen of a round. `outranking` are the tiles that a forced lead shows nobody to have had.
STORY = np.dtype(
    [
        *((name, "i8") for name in ("seat", "hand", "length", "outranking")),
        ("moves", "i8", MOST_PLAYS),
        # By seat, then by style: how likely, from earlier rounds.
        ("habits", "f8", (4, MOST_STYLES)),
    ]
)
GUESS = np.dtype(
    [
        # By place in the deal: its tile, and the seat that has had it, or -1.
        ("tiles", "i8", 28),
        ("holders", "i8", 28),
        # By move: the place of the tile that it drew, or -1.
        ("drawn", "i8", MOST_PLAYS),
        # By seat, and in rows 4 and 5 for a swap that is being tried.
        ("faults", "i8", 6),
        ("weights", "f8", 6),
        ("styles", "f8", (6, MOST_STYLES)),
        ("chance", "i8"),
    ]
)


@entry
def retell(stakes: Struct, start: Struct, story: Struct) -> Struct:
    """The position before each move and after the last, with no hands in them."""
    positions = np.empty(story.length + 1, POSITION)
    positions[0] = start
    for at in range(story.length):
        positions[at + 1] = positions[at]
        make(stakes, positions[at + 1], story.moves[at])
    return positions


@compiled
def _weigh(
    stakes: Struct,
    story: Struct,
    past: Struct,
    styles: Struct,
    guess: Struct,
    seat: int,
    row: int,
    desk: Struct,
) -> None:
    hand = 0
    for place in range(7 * seat, 7 * seat + 7):
        hand |= 1 << guess.tiles[place]
    faults = count(hand & story.outranking) + (stakes.redeal and is_lopsided(hand))
    for style in range(len(styles)):
        guess.styles[row, style] = story.habits[seat, style]
    for at in range(story.length):
        position, move = past[at], story.moves[at]
        if position.turn != seat:
            continue
        if not move:
            faults += count(hand & fitting(position.ends))
            if guess.drawn[at] >= 0:
                hand |= 1 << guess.tiles[guess.drawn[at]]
            continue
        tiles = tiles_of(move)
        faults += count(tiles & ~hand)
        hand |= tiles
        for style in range(len(styles)):
            if story.habits[seat, style]:
                guess.styles[row, style] *= likelihood(stakes, position, hand, move, styles[style], desk)
        hand &= ~position.laid & ~tiles
    total = 0.0
    for style in range(len(styles)):
        total += guess.styles[row, style]
    guess.faults[row], guess.weights[row] = faults, math.log(total) - _PRICE_OF_A_FAULT * faults


@compiled
def _note_holders(stakes: Struct, story: Struct, past: Struct, guess: Struct) -> None:
    for place in range(28):
        guess.holders[place] = place // 7 if place < 7 * stakes.players else -1
    place = 7 * stakes.players
    for at in range(story.length):
        guess.drawn[at] = -1
        if not story.moves[at] and past[at].stock:
            guess.drawn[at], guess.holders[place] = place, past[at].turn
            place += 1


@entry
def weigh_all(
    stakes: Struct, story: Struct, past: Struct, styles: Struct, guess: Struct, desk: Struct
) -> None:
    """For a guess whose tiles are the true deal: fills in how likely each seat's play was in each style."""
    _note_holders(stakes, story, past, guess)
    for seat in range(stakes.players):
        _weigh(stakes, story, past, styles, guess, seat, seat, desk)


@compiled
def begin(stakes: Struct, story: Struct, past: Struct, styles: Struct, guess: Struct, desk: Struct) -> None:
    """A first guess, in which each seat has had what it has laid."""
    _note_holders(stakes, story, past, guess)
    for place in range(28):
        guess.tiles[place] = -1
    rest = ALL
    # A tile laid straight after a draw is the one that was drawn.
    for at in range(1, story.length):
        if story.moves[at] and guess.drawn[at - 1] >= 0:
            guess.tiles[guess.drawn[at - 1]] = first(tiles_of(story.moves[at]))
            rest ^= tiles_of(story.moves[at])
    for at in range(story.length + 1):
        seat = past[at].turn if at < story.length else story.seat
        tiles = rest & (tiles_of(story.moves[at]) if at < story.length else story.hand)
        rest ^= tiles
        for place in range(28):
            if tiles and guess.holders[place] == seat and guess.tiles[place] < 0:
                guess.tiles[place], tiles = first(tiles), tiles & tiles - 1
    for place in range(28):
        if guess.tiles[place] < 0:
            tiles = rest
            for _ in range(int(roll(guess) * count(rest))):
                tiles &= tiles - 1
            guess.tiles[place] = first(tiles)
            rest ^= tiles & -tiles
    for seat in range(stakes.players):
        if seat != story.seat:
            _weigh(stakes, story, past, styles, guess, seat, seat, desk)


@compiled
def wander(stakes: Struct, story: Struct, past: Struct, styles: Struct, guess: Struct, desk: Struct) -> None:
    """One step of the walk."""
    known = past[story.length].laid | story.hand
    for _ in range(64):
        one, other = int(roll(guess) * 28), int(roll(guess) * 28)
        seat, rival = guess.holders[one], guess.holders[other]
        if seat != rival and not (known >> guess.tiles[one] | known >> guess.tiles[other]) & 1:
            break
        # Within a hand, only when a tile was drawn matters.
        if seat == rival and seat >= 0 and seat != story.seat and max(one, other) >= 7 * stakes.players:
            rival = -1
            break
    else:
        return
    guess.tiles[one], guess.tiles[other] = guess.tiles[other], guess.tiles[one]
    gain = 0.0
    for row in (4, 5):
        holder = seat if row == 4 else rival
        if holder >= 0:
            _weigh(stakes, story, past, styles, guess, holder, row, desk)
            gain += guess.weights[row] - guess.weights[holder]
    if gain < 0 and roll(guess) >= math.exp(gain):
        guess.tiles[one], guess.tiles[other] = guess.tiles[other], guess.tiles[one]
        return
    for row in (4, 5):
        holder = seat if row == 4 else rival
        if holder >= 0:
            guess.faults[holder], guess.weights[holder] = guess.faults[row], guess.weights[row]
            for style in range(len(styles)):
                guess.styles[holder, style] = guess.styles[row, style]


@compiled
def is_sound(guess: Struct) -> bool:
    return not (guess.faults[0] | guess.faults[1] | guess.faults[2] | guess.faults[3])


@compiled
def deal_out(guess: Struct, position: Struct) -> None:
    """Gives the guessed hands to a position that has none."""
    for place in range(28):
        tile = 1 << guess.tiles[place] & ~position.laid
        if guess.holders[place] >= 0:
            position.hands[guess.holders[place]] |= tile
        else:
            position.boneyard |= tile


@compiled
def style_of(guess: Struct, seat: int, styles: int) -> int:
    """One of the first `styles`, drawn by how well each explains the seat's play with its guessed hand."""
    total = 0.0
    for style in range(styles):
        total += guess.styles[seat, style]
    luck, style = roll(guess) * total, 0
    while style < styles - 1 and luck >= guess.styles[seat, style]:
        luck, style = luck - guess.styles[seat, style], style + 1
    return style
