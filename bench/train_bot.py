"""Learns the bot's weights for each kind of table: the network by play, and the chances by likelihood.

Kozel in pairs is learnt from nothing, and every other kind starts from it.
"""

import argparse

import numpy as np

from bench.self_play import compiled, learn_from_rounds, play_rounds
from kozel_bot.packing import pack_context, pack_start
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.evaluation import estimate_chances
from kozel_bot.search.network import NETWORK_ROWS, NETWORK_WIDTH
from kozel_bot.search.styles import SCRATCH, STYLE
from kozel_bot.weights import SKILLED, Weights, read_weights, style, weights_file
from kozel_engine import Rules, Standing

SIZES = ({}, {"players": 2}, {"players": 3}, {"pairs": False})
TABLES = [Rules(variant=variant, **size) for variant in ("kozel", "osel") for size in SIZES]
TABLES += [Rules(variant="sea", **size) for size in SIZES[:2]]
INITIAL_COEFFICIENTS = np.array([1.0, 0.8, 0.3, 0.2, 0.5, 1.3])
ROUNDS_A_STEP = 800
STEPS_FROM_NOTHING, STEPS_FROM_PAIRS = 4000, 400
LEARNERS, FALLIBLE, NAIVE = 44, 14, 6


def population(generator):
    """Returns the styles that a round's seats are drawn from, partners too. The learners come first."""
    between = generator.uniform

    def habits(most):
        return {"pips": between(0, most), "doubles": between(0, 10 * most), "answers": between(0, 3 * most)}

    learners = [style(0.01, network=between(30, 120)) for _ in range(LEARNERS)]
    fallible = [
        style(between(0, 0.1), network=between(3, 25), goes_out=5, **habits(0.25)) for _ in range(FALLIBLE)
    ]
    naive = [style(between(0, 0.2), goes_out=15, **habits(0.6)) for _ in range(NAIVE)]
    return np.array(learners + fallible + naive, STYLE)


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


def fit_coefficients(context, start, seed):
    standings = play_rounds(context, start, np.array([SKILLED] * 4, STYLE), 60_000, seed, new_struct(SCRATCH))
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


def learn(rules, network, steps):
    generator, scratch = np.random.default_rng(1), new_struct(SCRATCH)
    context = pack_context(rules, Standing.blank(rules), Weights(INITIAL_COEFFICIENTS, network))
    start, stakes, choices = pack_start(rules, context, 0, None), np.full(NETWORK_ROWS, 0.005), 0
    mean, square = np.zeros_like(context["network"]), np.zeros_like(context["network"])
    for step in range(1, steps + 1):
        if step in (20, steps):
            loss = fit_coefficients(context, start, step)
        gradient, seed = np.zeros_like(mean), generator.integers(2**62)
        choices += learn_from_rounds(
            context, start, population(generator), LEARNERS, stakes, ROUNDS_A_STEP, seed, scratch, gradient
        )
        # Adam. The 1 keeps an input that is seldom on from jumping.
        mean, square = 0.9 * mean + 0.1 * gradient, 0.995 * square + 0.005 * gradient**2
        size = np.sqrt(square / (1 - 0.995**step)) + 1
        context["network"] -= 0.012 * (1.01 - step / steps) * mean / (1 - 0.9**step) / size
    file = weights_file(rules)
    print(f"{file.stem}: {choices:,} choices; the log loss of the chances is {loss:.3f}", flush=True)
    np.savez_compressed(file, coefficients=context["coefficients"], network=context["network"].astype("f2"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help="such as kozel-pairs or osel-3; all of them by default")
    args = parser.parse_args()
    for rules in TABLES:
        if args.kinds and weights_file(rules).stem not in args.kinds:
            continue
        if rules == Rules():
            network = np.random.default_rng(1).normal(0, 0.03, (NETWORK_ROWS, NETWORK_WIDTH))
            network[0] = 0.1 * (-1) ** np.arange(NETWORK_WIDTH)
            learn(rules, network, STEPS_FROM_NOTHING)
        else:
            learn(rules, read_weights(weights_file(Rules())).network, STEPS_FROM_PAIRS)


if __name__ == "__main__":
    main()
