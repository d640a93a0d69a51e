"""Learns weights.json: for each kind of table, a style by policy gradient and the chances by likelihood."""

import argparse
import json

import numba
import numpy as np

from kozel_bot.packing import pack_context, pack_start
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.evaluation import EVALUATION, estimate_chances, score_round
from kozel_bot.search.position import CONTEXT, POSITION, list_moves, next_random, play
from kozel_bot.search.styles import FEATURES, SCRATCH, compute_features, pick
from kozel_bot.search.tiles import NUMBER, must_be_redealt
from kozel_bot.weights import COURTYARD, WEIGHTS_FILE, style_from, table_kind
from kozel_engine import Rules, Standing
from kozel_engine.deal import lead_order

SIZES = ({}, {"players": 2}, {"players": 3}, {"pairs": False})
TABLES = [Rules(variant=variant, **size) for variant in ("kozel", "osel") for size in SIZES]
TABLES += [Rules(variant="sea", **size) for size in SIZES[:2]]
LEAD_ORDER = np.array([NUMBER[tile] for tile in lead_order(Rules())])
INITIAL_COEFFICIENTS = [1.0, 0.8, 0.3, 0.2, 0.5, 1.3]
DEALS_A_STEP = 4000
compiled = numba.njit(error_model="numpy", nogil=True)


@compiled
def deal(context, position, leader, order):
    is_valid = False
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
def play_round(context, position, learner, rival, learning, scratch, slopes, after):
    """Plays a round, and adds to each learning side's `slopes` the gradient of its moves' log probability."""
    is_over = False
    while not is_over:
        side, hand = position.turn % context.sides, position.hands[position.turn]
        move = pick(context, position, learner if learning >> side & 1 else rival, scratch)
        found = list_moves(context, position, hand, scratch.moves) if learning >> side & 1 else 0
        for at in range(found if found > 1 else 0):
            compute_features(
                context, position, hand, scratch.moves[at], learner.feature_count, scratch.features
            )
            surprise = (scratch.moves[at] == move) - scratch.probabilities[at]
            for feature in range(learner.feature_count):
                slopes[side, feature] += surprise * scratch.features[feature]
        is_over = play(context, position, move)
    score_round(context, position, after)
    estimate_chances(context, after)


@compiled
def play_deals(fresh, start, learner, rival, deals, seed, mixed, scratch, other):
    """Plays each deal twice. Returns the gradient towards the better plays, and each standing reached."""
    context, positions, standings = np.empty(1, CONTEXT), np.empty(2, POSITION), np.zeros(deals, EVALUATION)
    gradient, slopes, order = (
        np.zeros(learner.feature_count),
        np.zeros((2, 4, learner.feature_count)),
        np.arange(28),
    )
    context[0], leader = fresh, -1
    now = context[0]
    for number in range(deals):
        positions[0] = start
        positions[0].rng = seed
        deal(now, positions[0], leader, order)
        positions[1] = positions[0]
        positions[1].rng = ~positions[0].rng
        learning = 1 if mixed and number % 2 else 15
        slopes[:] = 0
        after = standings[number]
        play_round(now, positions[0], learner, rival, learning, scratch, slopes[0], after)
        play_round(now, positions[1], learner, rival, learning, scratch, slopes[1], other)
        for side in range(now.sides):
            gain = after.chances[side] - other.chances[side]
            for feature in range(learner.feature_count):
                gradient[feature] += gain * (slopes[0, side, feature] - slopes[1, side, feature])
            now.score[side], now.hanging[side] = after.score[side], after.hanging[side]
        now.eggs, now.staked, leader, seed = after.eggs, after.staked, after.leader, positions[0].rng
        if after.goats:
            context[0], leader = fresh, -1
    return gradient / deals, standings


@compiled
def log_loss(context, standings):
    """Returns the mean log loss of the estimated chances, against how each match really ended."""
    goats, total, terms = 0, 0.0, 0
    for number in range(len(standings) - 1, -1, -1):
        after = standings[number]
        if after.goats:
            goats = after.goats
        elif goats:
            estimate_chances(context, after)
            for side in range(context.sides):
                chance = 1 - after.chances[side] if goats >> side & 1 else after.chances[side]
                total, terms = total - np.log(max(chance, 1e-9)), terms + 1
    return total / terms


def fit_coefficients(context, standings):
    least, step = log_loss(context, standings), 0.2
    while step > 0.02:
        before = least
        for place in range(len(INITIAL_COEFFICIENTS)):
            for change in (step, -step):
                context["coefficients"][place] += change
                if context["coefficients"][place] >= 0 and (loss := log_loss(context, standings)) < least:
                    least = loss
                    break
                context["coefficients"][place] -= change
        step /= 2 if before - least < 1e-5 else 1
    return least


def learn(rules, steps):
    """Trains one kind of table. Half of the deals are against itself, and half against `courtyard`."""
    seeds, buffers = np.random.default_rng(1), (new_struct(SCRATCH), new_struct(EVALUATION))
    context = pack_context(rules, Standing.blank(rules), INITIAL_COEFFICIENTS)
    start, rival = pack_start(rules, context, 0, None), style_from(COURTYARD, 10, 0)
    learner = style_from(dict.fromkeys(FEATURES, 0) | COURTYARD, 0.1, 0)
    mean, square = np.zeros(len(FEATURES)), np.zeros(len(FEATURES))
    for step in range(1, steps + 1):
        if step in (steps // 4, steps):
            loss = fit_coefficients(
                context, play_deals(context, start, learner, rival, 60_000, step, False, *buffers)[1]
            )
        gradient, _ = play_deals(
            context, start, learner, rival, DEALS_A_STEP, seeds.integers(2**62), True, *buffers
        )
        # Adam.
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        size = np.sqrt(square / (1 - 0.99**step)) + 1e-9
        learner["weights"] += 0.12 * (1.05 - step / steps) * mean / (1 - 0.9**step) / size
    print(f"{table_kind(rules)}: the log loss of the chances is {loss:.3f}", flush=True)
    weights = dict(zip(FEATURES, learner["weights"].round(2).tolist(), strict=True))
    return {"coefficients": context["coefficients"].round(3).tolist(), "weights": weights}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help='such as "kozel, pairs"; all of them by default')
    parser.add_argument("--steps", type=int, default=300)
    args = parser.parse_args()
    by_kind = json.loads(WEIGHTS_FILE.read_text()) if WEIGHTS_FILE.exists() else {}
    for rules in TABLES:
        if table_kind(rules) in args.kinds or not args.kinds:
            by_kind[table_kind(rules)] = learn(rules, args.steps)
    lines = (f"{json.dumps(kind)}: {json.dumps(learnt)}" for kind, learnt in by_kind.items())
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
