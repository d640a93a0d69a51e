"""Measures how well ratings rank 500 pairs of known strength, after 100 matches each.

python -m bench.ratings [SEED ...]
"""

import math
import random
import sys
from datetime import timedelta
from statistics import NormalDist, fmean
from typing import NamedTuple

from bench.summaries import spearman
from kozel_rating.ratings.calculation import State, Subject, rate
from kozel_rating.ratings.skill import Skill
from tests.rating.results import NOW, summary

PAIRS = 500
MATCHES_EACH = 100
TARGET = 0.9
# The model's parameters were chosen on seeds from 101 up.
SEEDS = (1, 2, 3, 4, 5)
# Five matches an evening, so that meeting the same opponents again is damped as it would be.
BETWEEN_MATCHES = timedelta(days=1) / 5
# How far from its own rating, in points, a pair's opponents tend to be when they are chosen as near.
NEAR = 25


class Season(NamedTuple):
    spearman: float
    # Of the matches that the top tenth played against the bottom tenth: (won, played).
    top_against_bottom: tuple[int, int]
    mean_gap: float


def chance(strength: float, other: float) -> float:
    return 1 / (1 + math.exp(other - strength))


def top_beats_bottom(strengths: list[float]) -> float:
    tenth = len(strengths) // 10
    return fmean(chance(top, bottom) for top in strengths[-tenth:] for bottom in strengths[:tenth])


def calibrated_strengths(pairs: int = PAIRS) -> list[float]:
    """Returns normal strengths, weakest first, whose top tenth beats the bottom tenth 9 times in 10."""
    bell = [NormalDist().inv_cdf((place + 0.5) / pairs) for place in range(pairs)]
    low, high = 0.0, 5.0
    while high - low > 1e-6:
        width = (low + high) / 2
        strengths = [width * each for each in bell]
        low, high = (width, high) if top_beats_bottom(strengths) < 0.9 else (low, width)
    return strengths


def play_season(seed: int, *, near: bool, pairs: int = PAIRS) -> Season:
    generator, strengths, state = random.Random(seed), calibrated_strengths(pairs), State()

    def points(pair: int) -> int:
        return state.skills.get(Subject(str(pair), "kozel", True), Skill()).points

    order, gaps, extremes = list(range(pairs)), [], []
    for turn in range(MATCHES_EACH):
        generator.shuffle(order)
        if near:
            order.sort(key=lambda pair: generator.gauss(points(pair), NEAR))
        for one, other in zip(order[::2], order[1::2], strict=True):
            one_wins = generator.random() < chance(strengths[one], strengths[other])
            gaps.append(abs(points(one) - points(other)))
            if min(one, other) < pairs // 10 and max(one, other) >= pairs - pairs // 10:
                extremes.append(one_wins == (one > other))
            match = summary(
                [f"{one}a", f"{other}a", f"{one}b", f"{other}b"],
                pairs=(str(one), str(other)),
                goats=[int(one_wins)],
                at=NOW + turn * BETWEEN_MATCHES,
            )
            rate(state, match)
    ratings = [points(pair) for pair in range(pairs)]
    return Season(spearman(strengths, ratings), (sum(extremes), len(extremes)), fmean(gaps))


def main(seeds: list[int]) -> int:
    expected = top_beats_bottom(calibrated_strengths())
    print(f"{PAIRS} pairs, {MATCHES_EACH} matches each. Top tenth beats bottom tenth: {expected:.1%}.")
    print("opponents  seed  Spearman  mean gap in points  top tenth beat bottom tenth")
    worst = 1.0
    for near in (False, True):
        for seed in seeds:
            correlation, (won, played), gap = play_season(seed, near=near)
            worst = min(worst, correlation)
            opponents = "near" if near else "random"
            print(f"{opponents:9}  {seed:4}  {correlation:8.3f}  {gap:18.0f}  {won} of {played}", flush=True)
    print(f"Lowest {worst:.3f}; the target is {TARGET}.")
    return int(worst < TARGET)


if __name__ == "__main__":
    sys.exit(main([int(seed) for seed in sys.argv[1:]] or list(SEEDS)))
