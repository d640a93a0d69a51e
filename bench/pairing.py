"""Times the pairing of each round of a large Swiss tournament, from its results so far to its games."""

import argparse
import random
import time

from kozel_lobby.tournaments.play.swiss import Swiss
from tests.tournaments.harness import TournamentHarness


def slowest_round(pairs: int, rounds: int, seed: int) -> tuple[float, int]:
    """Returns the seconds that the slowest pairing took, and how many meetings were repeats."""
    harness = TournamentHarness("SWISS", pairs, rounds=rounds, max_pairs=pairs)
    generator, times = random.Random(seed), []
    harness.tournament.id = str(seed)
    harness.do(start=True)
    while harness.event.is_running:
        paired = harness.tournament.rounds.pop()
        began = time.perf_counter()
        Swiss().next_games(harness.event, 1, ())
        times.append(time.perf_counter() - began)
        harness.tournament.rounds.append(paired)
        harness.play_round(generator.choice)
    return max(times), len(harness.games) - len({frozenset(game.entries) for game in harness.games})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=512)
    parser.add_argument("--seeds", type=int, default=5)
    args = parser.parse_args()
    for pairs, rounds in ((args.pairs, 9), (args.pairs - 1, 9), (args.pairs, 20), (args.pairs - 1, 20)):
        seconds, repeats = zip(
            *(slowest_round(pairs, rounds, seed) for seed in range(args.seeds)), strict=True
        )
        print(f"{pairs} pairs, {rounds} rounds: slowest {max(seconds):.2f} s, {sum(repeats)} repeats")


if __name__ == "__main__":
    main()
