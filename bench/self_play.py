"""Plays matches in compiled code, for training the bot."""

import numba
import numpy as np

from kozel_bot.search.evaluation import EVALUATION
from kozel_bot.search.inputs import describe_move, describe_round
from kozel_bot.search.network import NETWORK_WIDTH, evaluate_network
from kozel_bot.search.playouts import play_out
from kozel_bot.search.position import (
    MAX_MOVES,
    POSITION,
    ends_after,
    list_moves,
    next_random,
    play,
    side_of,
    tiles_of,
)
from kozel_bot.search.styles import STYLE, pick
from kozel_bot.search.tiles import NUMBER, must_be_redealt
from kozel_engine import Rules
from kozel_engine.deal import lead_order

LEAD_ORDER = np.array([NUMBER[tile] for tile in lead_order(Rules())])
compiled = numba.njit(error_model="numpy", nogil=True)


@compiled
def deal(context, position, leader):
    order, is_valid = np.arange(28), False
    while not is_valid:
        for place in range(28):
            other = place + int(next_random(position) * (28 - place))
            order[place], order[other] = order[other], order[place]
        is_valid, position.boneyard = True, 0
        for seat in range(4):
            hand = 0
            for place in range(7 * seat, 7 * seat + 7):
                hand |= 1 << order[place]
            if seat < context.players:
                position.hands[seat], is_valid = hand, is_valid and not must_be_redealt(hand)
            else:
                position.boneyard |= hand
    position.turn, position.staked = leader, context.staked
    for tile in LEAD_ORDER:
        for seat in range(context.players):
            if position.turn < 0 and position.hands[seat] >> tile & 1:
                position.turn, position.forced = seat, 1 << tile


@compiled
def carry_over(context, after):
    """Makes `context` that of the next round, or of a new match, and returns the leader."""
    goes_on = not after.goats
    for side in range(context.sides):
        context.score[side], context.hanging[side] = (
            goes_on * after.score[side],
            goes_on * after.hanging[side],
        )
    context.eggs, context.staked = goes_on * after.eggs, goes_on * after.staked
    return after.leader if goes_on else -1


@compiled
def play_rounds(context, start, seat_styles, rounds, seed, scratch):
    """Plays on from a blank score, one match after another, and returns the standing after each round."""
    positions, standings = np.empty(1, POSITION), np.zeros(rounds + 1, EVALUATION)
    standings[0].goats = 1
    for number in range(rounds):
        positions[0] = start
        position = positions[0]
        position.rng = seed
        deal(context, position, carry_over(context, standings[number]))
        move = pick(context, position, seat_styles[position.turn], scratch)
        play_out(context, position, move, seat_styles, scratch, standings[number + 1])
        seed = position.rng
    return standings[1:]


@compiled
def _inputs_of(context, position, move, rows):
    tiles = tiles_of(move)
    kept = position.hands[position.turn] & ~tiles
    return describe_move(context, position, kept, move, tiles, ends_after(context, position, move), rows)


@numba.njit(error_model="numpy", fastmath=True)
def _add_gradient(network, rows, count, error, hidden, gradient):
    hidden[:] = 0
    for at in range(count):
        row = network[rows[at]]
        for unit in range(len(hidden)):
            hidden[unit] += row[unit]
    for unit in range(len(hidden)):
        gradient[0, unit] += error * max(0, hidden[unit])
        hidden[unit] = error * network[0, unit] * (hidden[unit] > 0)
    for at in range(count):
        row = gradient[rows[at]]
        for unit in range(len(hidden)):
            row[unit] += hidden[unit]


@compiled
def learn_from_rounds(context, start, population, learners, stakes, rounds, seed, scratch, gradient):
    """Adds to `gradient` that of the network's squared error, and returns the number of choices.

    Each round's seats are drawn from `population`, whose first `learners` play by the network. At each of
    their choices every move is played out in the true deal, and the network learns the differences. These are
    divided by their usual size at that score, kept in `stakes`, so that it plays as surely when far ahead.
    """
    positions, afters, seat_styles = np.empty(2, POSITION), np.zeros(2, EVALUATION), np.empty(4, STYLE)
    moves, errors, chances = np.empty(MAX_MOVES, np.int64), np.empty(MAX_MOVES), np.empty(MAX_MOVES)
    hidden, position, after, choices = np.empty(NETWORK_WIDTH, np.float32), positions[0], afters[0], 0
    after.goats = 1
    for _ in range(rounds):
        positions[0] = start
        position.rng, learning = seed, 0
        deal(context, position, carry_over(context, after))
        for seat in range(4):
            drawn = int(next_random(position) * len(population))
            seat_styles[seat] = population[drawn]
            learning |= (drawn < learners) << seat
        while True:
            seat, side = position.turn, side_of(context, position.turn)
            found = list_moves(context, position, position.hands[seat], moves) if learning >> seat & 1 else 0
            if found > 1:
                for at in range(found):
                    positions[1] = position
                    play_out(context, positions[1], moves[at], seat_styles, scratch, afters[1])
                    chances[at] = afters[1].chances[side]
                describe_round(context, position, scratch.rows)
                stake, choices = scratch.rows[3], choices + 1
                for at in range(found):
                    inputs = _inputs_of(context, position, moves[at], scratch.rows)
                    value = evaluate_network(context.network, scratch.rows, inputs)
                    errors[at] = value - chances[at] / np.sqrt(stakes[stake] + 1e-5) / 2
                stakes[stake] += 1e-3 * (chances[:found].var() - stakes[stake])
                mean = errors[:found].mean()
                for at in range(found):
                    inputs = _inputs_of(context, position, moves[at], scratch.rows)
                    error = np.float32(errors[at] - mean)
                    _add_gradient(context.network, scratch.rows, inputs, error, hidden, gradient)
            move = pick(context, position, seat_styles[seat], scratch)
            positions[1] = position
            if play(context, position, move):
                play_out(context, positions[1], move, seat_styles, scratch, after)
                break
        seed = position.rng
    return choices
