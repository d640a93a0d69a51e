"""Plays rounds to their end, to see what a move or a deal is worth."""

import numpy as np

from kozel_bot.search.compiling import Struct, compiled, entry_point, new_struct
from kozel_bot.search.evaluation import EVALUATION, estimate_chances, points_for, score_round
from kozel_bot.search.position import POSITION, ends_after, next_random, play, tiles_of
from kozel_bot.search.sampling import SAMPLE, deal_out, first_sample, is_valid, style_of, walk_step
from kozel_bot.search.styles import SCRATCH, STYLE, pick, score_moves

_BURN_IN_STEPS = 60
_STEPS_BETWEEN_DEALS = 3
# A walk that finds no valid deal in so many steps is given up.
_MAX_STEPS_WITHOUT_DEAL = 4000

# What happened in one playout, besides its EVALUATION. Sets of seats are bit masks.
TRACE = np.dtype(
    [
        # By seat: the tiles that it held before the move that was tried, and at the end.
        ("held", "i8", 4),
        ("left", "i8", 4),
        # The seats that had nothing to lay on their next turn, and on any turn.
        *((name, "i8") for name in ("stuck_next", "stuck_ever", "last_mover")),
        ("points", "f8"),
    ]
)

Buffers = tuple[Struct, Struct, Struct, Struct, Struct]


def new_buffers(seed: int) -> Buffers:
    """Returns the memory that one search writes to, with its random generator seeded."""
    sample = new_struct(SAMPLE)
    sample["rng"] = seed
    return sample, new_struct(SCRATCH), new_struct(EVALUATION), np.zeros(2, POSITION), np.zeros(4, STYLE)


@compiled
def play_out(
    context: Struct, position: Struct, move: int, seat_styles: Struct, scratch: Struct, after: Struct
) -> None:
    """Makes the move, plays the round out with each seat in its style, and evaluates it into `after`."""
    while not play(context, position, move):
        move = pick(context, position, seat_styles[position.turn], scratch)
    score_round(context, position, after)
    estimate_chances(context, after)


@entry_point
def choices(context: Struct, position: Struct, hand: int, style: Struct, scratch: Struct) -> Struct:
    """Returns a row for each legal move: the move, its tiles, the ends after it, its score in thousandths."""
    rows = np.empty((score_moves(context, position, hand, style, scratch), 4), np.int64)
    for at in range(len(rows)):
        move = scratch.moves[at]
        rows[at, 0], rows[at, 1], rows[at, 2] = move, tiles_of(move), ends_after(context, position, move)
        rows[at, 3] = int(1000 * scratch.odds[at])
    return rows


@compiled
def _next_deal(
    context: Struct,
    history: Struct,
    past: Struct,
    styles: Struct,
    own: Struct,
    is_first: bool,
    buffers: Buffers,
) -> bool:
    """Walks on to a valid deal, and puts it in the first position with a style for each seat, or gives up."""
    sample, scratch, _, positions, seat_styles = buffers
    for steps in range(1, _MAX_STEPS_WITHOUT_DEAL):
        walk_step(context, history, past, styles, sample, scratch)
        # Looking only at fixed times, and not at the first valid deal, keeps the weights right.
        if steps < is_first * _BURN_IN_STEPS or steps % _STEPS_BETWEEN_DEALS or not is_valid(sample):
            continue
        positions[0] = past[history.length]
        deal_out(sample, positions[0])
        positions[0].rng = int(next_random(sample) * 2**52)
        for seat in range(context.players):
            seat_styles[seat] = own if seat == history.seat else styles[style_of(sample, seat, len(styles))]
        return True
    return False


@entry_point
def try_moves(
    context: Struct,
    history: Struct,
    past: Struct,
    styles: Struct,
    own: Struct,
    moves: Struct,
    deals: int,
    buffers: Buffers,
) -> Struct:
    """Plays each move out in the same sampled deals, with the same luck, and the seat in its `own` style.

    Returns a row for each move: the side's mean chance and its mean points. There are no rows if no deal was
    found.
    """
    sample, scratch, after, positions, seat_styles = buffers
    sums = np.zeros((len(moves), 2))
    side, found = history.seat % context.sides, 0
    first_sample(context, history, past, styles, sample, scratch)
    while found < deals and _next_deal(context, history, past, styles, own, found == 0, buffers):
        found += 1
        for at in range(len(moves)):
            positions[1] = positions[0]
            play_out(context, positions[1], moves[at], seat_styles, scratch, after)
            sums[at, 0] += after.chances[side]
            sums[at, 1] += points_for(context, after, side)
    for at in range(len(moves)):
        sums[at, 0], sums[at, 1] = sums[at, 0] / max(1, found), sums[at, 1] / max(1, found)
    return sums[: len(moves) if found else 0]


@entry_point
def trace_moves(
    context: Struct,
    history: Struct,
    past: Struct,
    styles: Struct,
    own: Struct,
    moves: Struct,
    traces: Struct,
    evaluations: Struct,
    buffers: Buffers,
) -> bool:
    """Plays as `try_moves` does, and fills in a trace and an evaluation for each move in each deal.

    Returns whether it found that many deals.
    """
    sample, scratch, _, positions, seat_styles = buffers
    first_sample(context, history, past, styles, sample, scratch)
    for deal in range(traces.shape[1]):
        if not _next_deal(context, history, past, styles, own, deal == 0, buffers):
            return False
        for at in range(len(moves)):
            positions[1] = positions[0]
            position, trace, after = positions[1], traces[at, deal], evaluations[at, deal]
            move, have_moved = moves[at], 0
            while not play(context, position, move):
                move, mover = pick(context, position, seat_styles[position.turn], scratch), 1 << position.turn
                if not move:
                    trace.stuck_next |= mover & ~have_moved
                    trace.stuck_ever |= mover
                have_moved |= mover
            score_round(context, position, after)
            estimate_chances(context, after)
            trace.last_mover = position.last_mover
            trace.points = points_for(context, after, history.seat % context.sides)
            for seat in range(4):
                trace.held[seat], trace.left[seat] = positions[0].hands[seat], position.hands[seat]
    return True


@entry_point
def try_deals(
    context: Struct, start: Struct, deals: Struct, style: Struct, times: int, buffers: Buffers
) -> Struct:
    """Plays out each row of four hands and a boneyard, and returns each side's mean chance and points."""
    sample, scratch, after, positions, seat_styles = buffers
    means, trials = np.zeros((context.sides, 2)), len(deals) * times
    for seat in range(4):
        seat_styles[seat] = style
    for trial in range(trials):
        positions[0] = start
        position = positions[0]
        for seat in range(4):
            position.hands[seat] = deals[trial // times, seat]
        position.boneyard, position.rng = deals[trial // times, 4], sample.rng
        play_out(context, position, pick(context, position, style, scratch), seat_styles, scratch, after)
        sample.rng = position.rng
        for side in range(context.sides):
            means[side, 0] += after.chances[side] / trials
            means[side, 1] += points_for(context, after, side) / trials
    return means


@entry_point
def evaluate(context: Struct, ended: Struct, after: Struct) -> None:
    """Scores a round that has ended, and fills in the chances that follow."""
    score_round(context, ended, after)
    estimate_chances(context, after)
