"""Prints the arena's table of docs/bot.md. It takes about 20 minutes on two cores."""

import argparse
import json

from bench.unseen_players import alphabeta, blocker
from kozel_bot.arena import play_matches
from kozel_bot.players import PLAYERS
from kozel_engine import Rules

ALL_PLAYERS = PLAYERS | {"alphabeta": alphabeta, "blocker": blocker}
VARIANTS = ({"variant": "sea"}, {"variant": "osel"}, {"players": 2}, {"players": 3}, {"pairs": False})
ROWS = [
    ("bot", "courtyard", {}, 1000),
    ("bot", "heaviest", {}, 300),
    ("bot", "random", {}, 300),
    ("bot", "alphabeta", {"two_doubles": False}, 200),
    ("bot", "blocker", {}, 200),
    ("bot+blocker", "courtyard", {}, 300),
    ("courtyard+blocker", "courtyard", {}, 1000),
    ("blocker", "courtyard", {}, 1000),
    ("instinct", "courtyard", {}, 1000),
    *(("bot", "courtyard", settings, 120) for settings in VARIANTS),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, help="counted from 0; all of them by default")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for first, second, settings, matches in [ROWS[row] for row in args.rows] or ROWS:
        teams = ([ALL_PLAYERS[name] for name in team.split("+")] for team in (first, second))
        *_, result = play_matches(*teams, Rules(**settings), matches, args.seed)
        (low, high), rules = result.interval, f"`{json.dumps(settings)}`" if settings else ""
        times = " / ".join(f"{1000 * one.mean:.0f}" for one in result.thinking)
        share = f"{result.share:.1%} ({100 * low:.0f}-{100 * high:.0f})"
        print(f"| {first} | {second} | {rules} | {matches:,} | {share} | {times} |", flush=True)


if __name__ == "__main__":
    main()
