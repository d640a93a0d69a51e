"""Measures the test of partners: how often it flags honest pairs, and how soon it flags cheats."""

import argparse
from collections import defaultdict
from itertools import accumulate, product

import numpy as np

from bench.fair_play_matches import CODED_LEAD, LONG_SUIT, pair, play_matches, record_of
from kozel_bot.weights import OWN, style
from kozel_engine import Rules, verify
from kozel_rating.fair_play.observations import compare, observe, sums_of
from kozel_rating.fair_play.sums import Sums, sums_of_move

VARIANTS = ("kozel", "sea", "osel")
# The bot's `courtyard` player.
CAREFUL = style(0, pips=10, doubles=240, answers=60, goes_out=10_000)
HONEST = {
    "careless": pair(style(0.5, pips=1)),
    "careful": pair(CAREFUL),
    "strong": pair(OWN),
    "long-suit convention": pair(CAREFUL, LONG_SUIT),
    "coded lead": pair(CAREFUL, CODED_LEAD),
}
HONEST_MATCHES, CHEATS_MATCHES = 200, 40
# Cheats are tuned to win this share of matches of Kozel against their honest equals.
CHEATS_WIN = 0.63


def sums_by_match(rounds, side):
    """Uses the product's statistic on the openings that the compiled play noted, without replaying them."""
    found = defaultdict(list)
    for move in (0, 1):
        is_theirs = rounds["openings"]["seat"][:, move] % 2 == side
        openings = rounds["openings"][is_theirs]
        columns = (openings[name][:, move].tolist() for name in ("chosen", "found", "choices", "unseen"))
        leads = (move * openings["chosen"][:, 0]).tolist()
        for match, lead, chosen, count, listed, unseen in zip(
            rounds["match"][is_theirs].tolist(), leads, *columns, strict=True
        ):
            if len(choices := set(listed[:count])) > 1:
                found[match].append(sums_of_move(compare(chosen, choices, unseen[: 3 - move], lead)))
    return [Sums.total(found[match]) for match in range(rounds["match"][-1] + 1)]


def refereed_sums(rules, rounds, matches):
    """Returns side 0's sums from match files of its first matches, and checks `sums_by_match` by them."""
    rounds, sums = rounds[rounds["match"] < matches], []
    for match in range(matches):
        verdict = verify(record_of(rules, rounds[rounds["match"] == match]))
        assert verdict.ok, verdict.fault
        assert verdict.match.is_over
        sums.append(sums_of(observe(verdict.record, verdict.match), 0))
    assert sums == sums_by_match(rounds, 0)
    return sums


def least_p(sums):
    return min(so_far.p for so_far in accumulate(sums))


def first_flag(sums):
    return next((number for number, so_far in enumerate(accumulate(sums), 1) if so_far.flagged), np.inf)


def win_share(rounds):
    return (rounds["goats"] == 2).sum() / (rounds["goats"] != 0).sum()


def calibrate(candidates, generator):
    """Returns the first of these cheats who win as much as CHEATS_WIN, to the nearest percent."""
    for cheats in candidates:
        rounds = play_matches(Rules(), [pair(CAREFUL, share=1, **cheats), pair(CAREFUL)], 20_000, generator)
        if win_share(rounds) >= CHEATS_WIN - 0.005:
            print(f"cheats with {cheats}: the plain z of 40 matches is {plain_z(rounds):.1f}", flush=True)
            return cheats
    raise RuntimeError(f"no cheats win {CHEATS_WIN:.0%}")


def plain_z(rounds):
    """Returns side 0's z by a plain count of the tiles that fit after its leads and second moves."""
    excess = variance = 0
    for move in (0, 1):
        made = rounds["openings"][:, move]
        made = made[(made["seat"] % 2 == 0) & (made["found"] > 1)]
        fits = np.bitwise_count(made["unseen"][:, : 3 - move] & made["chosen"][:, None]).astype(float)
        excess, variance = excess + (fits[:, 0] - fits.mean(1)).sum(), variance + fits.var(1).sum()
    return excess / np.sqrt(variance * (rounds["match"][-1] + 1) / CHEATS_MATCHES)


def print_honest(name, least):
    shares = ", ".join(f"{(np.array(least) < p).sum()} under {p}" for p in (0.1, 0.01, 0.001, 0.0001))
    print(f"{name}: {len(least)} pairs, ever {shares}; least p {min(least):.2g}", flush=True)


def measure_honest(count, generator):
    """Tests both sides of tables at which every kind meets every kind, in each variant and direction."""
    tables = list(product(HONEST, HONEST, VARIANTS, ("clockwise", "counterclockwise")))
    least = defaultdict(list)
    for number, table in enumerate(np.resize(generator.permutation(len(tables)), count // 2)):
        *kinds, variant, direction = tables[table]
        rules = Rules(variant=variant, direction=direction)
        rounds = play_matches(rules, [HONEST[kind] for kind in kinds], HONEST_MATCHES, generator)
        if number < len(tables):
            refereed_sums(rules, rounds, 2)
        for side, kind in enumerate(kinds):
            least[kind].append(least_p(sums_by_match(rounds, side)))
    for kind in HONEST:
        print_honest(kind, least[kind])
    print_honest("all honest", [p for kind in HONEST for p in least[kind]])


def measure_cheats(name, count, cheats, share, generator):
    for variant in VARIANTS:
        rules, firsts, wins = Rules(variant=variant), [], []
        for _ in range(count):
            pairs = [pair(CAREFUL, share=share, **cheats), pair(CAREFUL)]
            rounds = play_matches(rules, pairs, HONEST_MATCHES, generator)
            sums = sums_by_match(rounds, 0)
            if name == "cheats":
                sums[:CHEATS_MATCHES] = refereed_sums(rules, rounds, CHEATS_MATCHES)
            firsts.append(first_flag(sums))
            wins.append(win_share(rounds))
        within = ", ".join(f"{(np.array(firsts) <= n).mean():.1%} in {n}" for n in (20, 40, 100, 200))
        print(
            f"{name}, {variant}: win {np.mean(wins):.1%}; flagged {within}; "
            f"median {np.median(firsts):.0f} matches",
            flush=True,
        )


def measure_victims(count, cheats, generator):
    """Tests honest pairs who always meet cheats, or saboteurs who play against their own partner."""
    tables = list(product(HONEST, VARIANTS))
    for name, times in {"cheats": 1, "blatant cheats": 5, "saboteurs": -1}.items():
        opponents = pair(CAREFUL, share=1, **cheats | {"peeking": times * cheats["peeking"]})
        least = []
        for number in range(count):
            kind, variant = tables[number % len(tables)]
            pairs = [HONEST[kind], opponents]
            rounds = play_matches(Rules(variant=variant), pairs, HONEST_MATCHES, generator)
            least.append(least_p(sums_by_match(rounds, 0)))
        print_honest(f"victims of {name}", least)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--honest", type=int, default=2000, help="how many honest pairs")
    parser.add_argument("--pairs", type=int, default=100, help="how many of each kind of cheat and victim")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    generator = np.random.default_rng(args.seed)
    # With `peeking` at 60, a tile of the partner's is worth as much to a cheat as one of their own.
    cheats = calibrate(({"peeking": 60, "shrewdness": step / 25} for step in range(26)), generator)
    subtle = calibrate(({"peeking": peeking, "shrewdness": 1} for peeking in range(16, 60, 2)), generator)
    measure_cheats("cheats", args.pairs, cheats, 1, generator)
    measure_cheats("cheats in half of the rounds", args.pairs, cheats, 0.5, generator)
    measure_cheats("subtle cheats", args.pairs, subtle, 1, generator)
    measure_victims(args.pairs, cheats, generator)
    measure_honest(args.honest, generator)


if __name__ == "__main__":
    main()
