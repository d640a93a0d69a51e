"""`make bench`: runs the parts of the benchmark that are asked for."""

import argparse
import platform

from bench.engine import engine
from bench.live.beside_peers import beside_peers
from bench.live.city import city

PARTS = ("engine", "peers", "city")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="make bench ARGS=", description="The figures of docs/performance.md."
    )
    parser.add_argument("--only", choices=PARTS, action="append", help="a part to run; by default all")
    parser.add_argument("--rounds", type=int, default=3, help="rounds beside the peers")
    parser.add_argument("--minutes", type=float, default=30, help="how long 10,000 players play")
    options = parser.parse_args()
    if not (1 <= options.rounds <= 20 and 0 < options.minutes <= 240):
        parser.error("--rounds is 1 to 20, and --minutes above 0 and at most 240")
    parts = options.only or PARTS
    print(f"Python {platform.python_version()}", flush=True)
    if "engine" in parts:
        engine(options.rounds)
    if "peers" in parts:
        beside_peers(options.rounds)
    if "city" in parts:
        city(options.minutes)


main()
