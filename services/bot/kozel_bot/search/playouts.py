"""Playing a round to its end, to see what a move or a deal is worth."""

import numpy as np

from kozel_bot.search.beliefs import GUESS, begin, deal_out, is_sound, style_of, wander
from kozel_bot.search.compiling import Struct, blank, compiled, entry
from kozel_bot.search.position import POSITION, ends_after, list_moves, play, roll, tiles_of
from kozel_bot.search.reckoning import RECKONING, foresee, points_for, settle
from kozel_bot.search.styles import DESK, STYLE, merit, pick

_STEPS_TO_SETTLE = 60
_STEPS_BETWEEN_DEALS = 3
# A walk that finds no sound deal in so many steps is given up.
_STEPS_OF_PATIENCE = 4000

Room = tuple[Struct, Struct, Struct, Struct, Struct]


def new_room(seed: int) -> Room:
    """What one search writes on: a guess, which has the luck; a desk; a reckoning; positions; styles."""
    guess = blank(GUESS)
    guess["chance"] = seed
    return guess, blank(DESK), blank(RECKONING), np.zeros(2, POSITION), np.zeros(4, STYLE)


@compiled
def play_out(stakes: Struct, position: Struct, move: int, cast: Struct, desk: Struct, after: Struct) -> None:
    """`cast` has a style for each seat."""
    while not play(stakes, position, move):
        move = pick(stakes, position, cast[position.turn], desk)
    settle(stakes, position, after)
    foresee(stakes, after)


@entry
def choices(stakes: Struct, position: Struct, hand: int, style: Struct, desk: Struct) -> Struct:
    """A row for each: the move, its tiles, the ends after it, and its merit in thousandths."""
    rows = np.empty((list_moves(stakes, position, hand, desk.moves), 4), np.int64)
    for at in range(len(rows)):
        move = desk.moves[at]
        rows[at, 0], rows[at, 1], rows[at, 2] = move, tiles_of(move), ends_after(stakes, position, move)
        rows[at, 3] = int(1000 * merit(stakes, position, hand, move, style, desk))
    return rows


@entry
def try_moves(
    stakes: Struct,
    story: Struct,
    past: Struct,
    styles: Struct,
    own: Struct,
    moves: Struct,
    deals: int,
    room: Room,
) -> Struct:
    """Plays each move out in the same guessed deals, with the same luck, and the seat in its `own` style.

    A row for each move: the side's mean chance, and its mean points. No rows if no deal was found.
    """
    guess, desk, after, positions, cast = room
    sums = np.zeros((len(moves), 2))
    side, found, steps, due = story.seat % stakes.sides, 0, 0, _STEPS_TO_SETTLE
    begin(stakes, story, past, styles, guess, desk)
    while found < deals and steps < due + _STEPS_OF_PATIENCE:
        wander(stakes, story, past, styles, guess, desk)
        steps += 1
        # Looking only at fixed times, and not at the first sound deal, keeps the weights right.
        if steps < _STEPS_TO_SETTLE or steps % _STEPS_BETWEEN_DEALS or not is_sound(guess):
            continue
        found, due = found + 1, steps
        positions[0] = past[story.length]
        deal_out(guess, positions[0])
        positions[0].chance = int(roll(guess) * 2**52)
        for seat in range(stakes.players):
            cast[seat] = own if seat == story.seat else styles[style_of(guess, seat, len(styles))]
        for at in range(len(moves)):
            positions[1] = positions[0]
            play_out(stakes, positions[1], moves[at], cast, desk, after)
            sums[at, 0] += after.chances[side]
            sums[at, 1] += points_for(stakes, after, side)
    for at in range(len(moves)):
        sums[at, 0], sums[at, 1] = sums[at, 0] / max(1, found), sums[at, 1] / max(1, found)
    return sums[: len(moves) if found else 0]


@entry
def try_deals(stakes: Struct, start: Struct, deals: Struct, style: Struct, times: int, room: Room) -> Struct:
    """Plays out rows of four hands and a boneyard. For each side: its mean chance, and its mean points."""
    guess, desk, after, positions, cast = room
    means, trials = np.zeros((stakes.sides, 2)), len(deals) * times
    for seat in range(4):
        cast[seat] = style
    for trial in range(trials):
        positions[0] = start
        position = positions[0]
        for seat in range(4):
            position.hands[seat] = deals[trial // times, seat]
        position.boneyard, position.chance = deals[trial // times, 4], guess.chance
        play_out(stakes, position, pick(stakes, position, style, desk), cast, desk, after)
        guess.chance = position.chance
        for side in range(stakes.sides):
            means[side, 0] += after.chances[side] / trials
            means[side, 1] += points_for(stakes, after, side) / trials
    return means


@entry
def reckon(stakes: Struct, ended: Struct, after: Struct) -> None:
    settle(stakes, ended, after)
    foresee(stakes, after)
