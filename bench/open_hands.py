"""A pair that sees every hand, as the ceiling of what a player could win. Only for four players.

It searches the whole round: its own side makes its best moves, and the others move as good players would.
"""

import time

import numba
import numpy as np

from kozel_api.tile_masks import mask_of
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.packing import pack_round, unpack_move
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.evaluation import EVALUATION, estimate_chances, score_round
from kozel_bot.search.position import POSITION, list_moves, play, side_of
from kozel_bot.search.sampling import MAX_PLAYS
from kozel_bot.search.styles import SCRATCH, score_moves
from kozel_bot.weights import SKILLED

# An opponent's move that is this much less likely than their best is left out.
_UNLIKELY = 0.4


@numba.njit(error_model="numpy")
def _best(context, positions, depth, side, style, scratches, after):
    """Returns the side's chance of the match from `positions[depth]`, and its best move if it is to move."""
    position, scratch = positions[depth], scratches[depth]
    hand, is_ours = position.hands[position.turn], side_of(context, position.turn) == side
    found = list_moves(context, position, hand, scratch.moves)
    if found > 1 and not is_ours:
        score_moves(context, position, hand, style, scratch)
    top, best, best_move, total, weights = scratch.odds[: max(1, found)].max(), -1.0, 0, 0.0, 0.0
    for at in range(max(1, found)):
        move, weight = scratch.moves[at] if found else 0, 1.0 if is_ours else np.exp(scratch.odds[at] - top)
        if weight < _UNLIKELY:
            continue
        positions[depth + 1] = position
        if play(context, positions[depth + 1], move):
            score_round(context, positions[depth + 1], after)
            estimate_chances(context, after)
            chance = after.chances[side]
        else:
            chance = _best(context, positions, depth + 1, side, style, scratches, after)[0]
        total, weights = total + weight * chance, weights + weight
        if chance > best:
            best, best_move = chance, move
    return best if is_ours else total / weights, best_move


_BUFFERS = np.zeros(MAX_PLAYS, POSITION), np.zeros(MAX_PLAYS, SCRATCH), new_struct(EVALUATION)


def open_hands(match, _):
    seat, (positions, scratches, after) = SeatKnowledge.in_match(match), _BUFFERS
    context, _, past = pack_round(seat.rules, seat.standing, seat.public_round, seat.seat, seat.hand)
    positions[0] = past[-1]
    positions["hands"][0] = [mask_of(hand) for hand in match.round.hands]
    is_compiled, began = bool(_best.signatures), time.process_time()
    _, move = _best(context, positions, 0, seat.rules.side_of(seat.seat), SKILLED, scratches, after)
    return unpack_move(move, is_lead=match.round.line.is_empty), is_compiled * (time.process_time() - began)
