"""Learns the bot's lore for each kind of table: its style by policy gradient, its odds by likelihood."""

import argparse
import json

import numba
import numpy as np

from kozel_bot.lore import COURTYARD, LORE_FILE, kind_of, style_from
from kozel_bot.packing import pack_stakes, pack_start
from kozel_bot.search.compiling import blank
from kozel_bot.search.position import POSITION, STAKES, list_moves, play, roll
from kozel_bot.search.reckoning import RECKONING, foresee, settle
from kozel_bot.search.styles import DESK, TRAITS, describe, pick
from kozel_bot.search.tiles import NUMBER, is_lopsided
from kozel_engine import Rules, Standing
from kozel_engine.deal import lead_order

SIZES = ({}, {"players": 2}, {"players": 3}, {"pairs": False})
TABLES = [Rules(variant=variant, **size) for variant in ("kozel", "osel") for size in SIZES]
TABLES += [Rules(variant="sea", **size) for size in SIZES[:2]]
LEAD_ORDER = np.array([NUMBER[tile] for tile in lead_order(Rules())])
FIRST_ODDS = [1.0, 0.8, 0.3, 0.2, 0.5, 1.3]
DEALS_A_STEP = 4000
compiled = numba.njit(error_model="numpy", nogil=True)


@compiled
def deal(stakes, position, leader, order):
    is_sound = False
    while not is_sound:
        for place in range(28):
            other = place + int(roll(position) * (28 - place))
            order[place], order[other] = order[other], order[place]
        is_sound, position.boneyard = True, 0
        for seat in range(4):
            hand = 0
            for place in range(7 * seat, 7 * seat + 7):
                hand |= 1 << order[place]
            if seat < stakes.players:
                position.hands[seat], is_sound = hand, is_sound and not is_lopsided(hand)
            else:
                position.boneyard |= hand
    position.turn, position.staked = leader, stakes.staked
    for tile in LEAD_ORDER:
        for seat in range(stakes.players):
            if position.turn < 0 and position.hands[seat] >> tile & 1:
                position.turn, position.forced = seat, 1 << tile


@compiled
def play_round(stakes, position, learner, rival, learning, desk, slopes, after):
    """Adds to each learning side's `slopes` the gradient of the log of the odds of its moves."""
    is_over = False
    while not is_over:
        side, hand = position.turn % stakes.sides, position.hands[position.turn]
        move = pick(stakes, position, learner if learning >> side & 1 else rival, desk)
        found = list_moves(stakes, position, hand, desk.moves) if learning >> side & 1 else 0
        for at in range(found if found > 1 else 0):
            describe(stakes, position, hand, desk.moves[at], learner.reads, desk.traits)
            surprise = (desk.moves[at] == move) - desk.merits[at]
            for trait in range(learner.reads):
                slopes[side, trait] += surprise * desk.traits[trait]
        is_over = play(stakes, position, move)
    settle(stakes, position, after)
    foresee(stakes, after)


@compiled
def season(fresh, start, learner, rival, deals, seed, mixed, desk, other):
    """Each deal is played twice, and the better play is the way to go. Returns that, and each standing."""
    stakes, positions, standings = np.empty(1, STAKES), np.empty(2, POSITION), np.zeros(deals, RECKONING)
    gradient, slopes, order = np.zeros(learner.reads), np.zeros((2, 4, learner.reads)), np.arange(28)
    stakes[0], leader = fresh, -1
    now = stakes[0]
    for number in range(deals):
        positions[0] = start
        positions[0].chance = seed
        deal(now, positions[0], leader, order)
        positions[1] = positions[0]
        positions[1].chance = ~positions[0].chance
        learning = 1 if mixed and number % 2 else 15
        slopes[:] = 0
        after = standings[number]
        play_round(now, positions[0], learner, rival, learning, desk, slopes[0], after)
        play_round(now, positions[1], learner, rival, learning, desk, slopes[1], other)
        for side in range(now.sides):
            gain = after.chances[side] - other.chances[side]
            for trait in range(learner.reads):
                gradient[trait] += gain * (slopes[0, side, trait] - slopes[1, side, trait])
            now.score[side], now.hanging[side] = after.score[side], after.hanging[side]
        now.eggs, now.staked, leader, seed = after.eggs, after.staked, after.leader, positions[0].chance
        if after.goats:
            stakes[0], leader = fresh, -1
    return gradient / deals, standings


@compiled
def surprise_at(stakes, standings):
    """The mean log loss of the chances that the odds give, against how each match really ended."""
    goats, total, terms = 0, 0.0, 0
    for number in range(len(standings) - 1, -1, -1):
        after = standings[number]
        if after.goats:
            goats = after.goats
        elif goats:
            foresee(stakes, after)
            for side in range(stakes.sides):
                chance = 1 - after.chances[side] if goats >> side & 1 else after.chances[side]
                total, terms = total - np.log(max(chance, 1e-9)), terms + 1
    return total / terms


def fit_odds(stakes, standings):
    least, step = surprise_at(stakes, standings), 0.2
    while step > 0.02:
        before = least
        for place in range(len(FIRST_ODDS)):
            for change in (step, -step):
                stakes["odds"][place] += change
                if stakes["odds"][place] >= 0 and (loss := surprise_at(stakes, standings)) < least:
                    least = loss
                    break
                stakes["odds"][place] -= change
        step /= 2 if before - least < 1e-5 else 1
    return least


def learn(rules, steps):
    """Half of the deals are against itself, and half against the courtyard's style."""
    seeds, room = np.random.default_rng(1), (blank(DESK), blank(RECKONING))
    stakes = pack_stakes(rules, Standing.blank(rules), FIRST_ODDS)
    start, rival = pack_start(rules, stakes, 0, None), style_from(COURTYARD, 10, 0)
    learner = style_from(dict.fromkeys(TRAITS, 0) | COURTYARD, 0.1, 0)
    mean, square = np.zeros(len(TRAITS)), np.zeros(len(TRAITS))
    for step in range(1, steps + 1):
        if step in (steps // 4, steps):
            loss = fit_odds(stakes, season(stakes, start, learner, rival, 60_000, step, False, *room)[1])
        gradient, _ = season(stakes, start, learner, rival, DEALS_A_STEP, seeds.integers(2**62), True, *room)
        # Adam.
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        size = np.sqrt(square / (1 - 0.99**step)) + 1e-9
        learner["weights"] += 0.12 * (1.05 - step / steps) * mean / (1 - 0.9**step) / size
    print(f"{kind_of(rules)}: the odds' log loss is {loss:.3f}", flush=True)
    weights = dict(zip(TRAITS, learner["weights"].round(2).tolist(), strict=True))
    return {"odds": stakes["odds"].round(3).tolist(), "weights": weights}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help='such as "kozel, pairs"; all of them by default')
    parser.add_argument("--steps", type=int, default=300)
    args = parser.parse_args()
    lore = json.loads(LORE_FILE.read_text()) if LORE_FILE.exists() else {}
    for rules in TABLES:
        if kind_of(rules) in args.kinds or not args.kinds:
            lore[kind_of(rules)] = learn(rules, args.steps)
    lines = (f"{json.dumps(kind)}: {json.dumps(learnt)}" for kind, learnt in lore.items())
    LORE_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
