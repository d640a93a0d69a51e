"""`make bench`: runs the parts of the benchmark that are asked for."""

import argparse
import os
import platform
from pkgutil import resolve_name

from bench.live import releases
from bench.live.options import Options
from kozel_cli.open_files import raise_open_files_limit

# Each part is a module of this package with a function `run(options)`.
PARTS = {
    "engine": "engine",
    "turnover": "turnover",
    "peers": "peers",
    "replicas": "replicas",
    "spectators": "spectators",
    "city": "city",
    "big-city": "big_city",
    "queue": "queue_rush",
    "bystander": "bystander",
    "round": "round_start",
    "one-result": "one_result",
    "club": "club",
    "gateway-loss": "gateway_loss",
    "results": "rated_results",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="make bench ARGS=", description="The figures of docs/performance.md."
    )
    add = parser.add_argument
    add("--only", choices=PARTS, action="append", help="a part to run; by default all")
    add("--rounds", type=int, default=1, help="how often each measurement is made")
    add("--seconds", type=float, help="how long a steady load is measured; each part has its own default")
    add("--players", type=int, help="how many play in a city, in place of 10,000 or 20,000")
    add("--table-replicas", type=int, choices=range(1, 5), default=1, help="how many a city has")
    add("--small", action="store_true", help="a small load, to see that a part works")
    add(
        "--release",
        metavar="COMMIT",
        help=f"to measure beside today's code; {releases.BASELINE} if git has it",
    )
    add("--no-release", action="store_true", help="measure only today's code")
    add("--no-today", action="store_true", help="measure only the release")
    asked = parser.parse_args()
    if not (1 <= asked.rounds <= 20 and (asked.seconds is None or 1 <= asked.seconds <= 14_400)):
        parser.error("--rounds is 1 to 20, and --seconds 1 to 14,400")
    if asked.players is not None and (asked.players % 4 or not 4 <= asked.players <= 24_000):
        parser.error("--players is a multiple of 4, up to 24,000")
    commit = None if asked.no_release else releases.find_commit(asked.release or releases.BASELINE)
    if not commit and (asked.release or asked.no_today):
        parser.error("there is no such release to measure")
    measured = [releases.install(commit)] if commit else []
    if not asked.no_today:
        measured.append(releases.TODAY)
    options = Options(
        tuple(measured), asked.rounds, asked.small, asked.seconds, asked.players, asked.table_replicas
    )
    raise_open_files_limit()
    # Without bytecode, every service of every stack would compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"Python {platform.python_version()}", flush=True)
    for part in asked.only or PARTS:
        resolve_name(f"bench.live.{PARTS[part]}:run")(options)


main()
