"""Prints the arena's table of docs/bot.md. It takes about 25 minutes on two cores."""

import argparse
import json

from bench.live.releases import BASELINE, install
from bench.open_hands import open_hands
from bench.released_bot import released_bot
from bench.unseen_players import alphabeta, blocker
from kozel_bot.arena import play_matches, team_of
from kozel_bot.players import PLAYERS
from kozel_engine import Rules

ALL_PLAYERS = PLAYERS | {"alphabeta": alphabeta, "blocker": blocker}
TEAMS = {BASELINE: released_bot, "open_hands": open_hands}
VARIANTS = ({"variant": "sea"}, {"variant": "osel"}, {"players": 2}, {"players": 3}, {"pairs": False})
ROWS = [
    ("bot", BASELINE, {}, 1000),
    ("open_hands", BASELINE, {}, 100),
    ("bot", "courtyard", {}, 300),
    ("bot", "heaviest", {}, 100),
    ("bot", "random", {}, 100),
    ("bot", "alphabeta", {"two_doubles": False}, 200),
    ("bot", "blocker", {}, 200),
    ("bot+blocker", "courtyard", {}, 300),
    ("courtyard+blocker", "courtyard", {}, 1000),
    ("blocker", "courtyard", {}, 1000),
    ("instinct", "courtyard", {}, 1000),
    *(("bot", "courtyard", settings, 120) for settings in VARIANTS),
]


def named(name):
    if name == BASELINE:
        install(BASELINE)
    return TEAMS.get(name) or team_of(*(ALL_PLAYERS[one] for one in name.split("+")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, help="counted from 0; all of them by default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--matches", type=int, help="in place of each row's own number")
    args = parser.parse_args()
    for first, second, settings, matches in [ROWS[row] for row in args.rows] or ROWS:
        matches = args.matches or matches
        *_, result = play_matches(named(first), named(second), Rules(**settings), matches, args.seed)
        (low, high), rules = result.interval, f"`{json.dumps(settings)}`" if settings else ""
        times = " / ".join(f"{1000 * one.mean:.0f}" for one in result.thinking)
        share = f"{result.share:.1%} ({100 * low:.0f}-{100 * high:.0f})"
        print(f"| {first} | {second} | {rules} | {matches:,} | {share} | {times} |", flush=True)


if __name__ == "__main__":
    main()
