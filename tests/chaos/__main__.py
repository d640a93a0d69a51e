"""`make chaos` plays many matches under many faults, on a site of its own."""

import argparse
import os
import random
import shutil
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

import uvloop

from tests.chaos import faults as plain_faults
from tests.chaos.players import WAITS
from tests.chaos.replicated import faults as replicated_faults
from tests.chaos.replicated import sandbox
from tests.chaos.replicated.site import ReplicatedSite
from tests.chaos.single_site import SingleSite
from tests.chaos.trial import run_trial

say = partial(print, flush=True)


def parse_arguments():
    parser = argparse.ArgumentParser(prog="make chaos ARGS=", description=__doc__)
    add = parser.add_argument
    add("--replicated", action="store_true", help="on three machines whose stores fail over; needs root")
    add("--matches", type=int, help="at least this many (500; replicated, 1000)")
    add("--faults", type=int, help="how many (50; replicated, 100)")
    add("--only", action="append", metavar="FAULT", help="these kinds alone, in turn")
    add("--list", action="store_true", help="print the kinds of fault")
    add("--tables", type=int, help="at once (25; replicated, 20)")
    add("--think", type=float, default=0.05, help="seconds before laying a tile")
    add("--seed", type=int, default=random.randrange(10**6), help="of the faults")
    add("--keep-logs", action="store_true", help="even if the trial passes")
    add = parser.add_argument_group("with --replicated").add_argument
    add("--no-replica-wait", action="store_true", help="KOZEL_REDIS_REPLICAS=0: the trial must then fail")
    if parser.parse_args().replicated:
        parser.set_defaults(mode=replicated_faults, matches=1000, faults=100, tables=20)
    else:
        parser.set_defaults(mode=plain_faults, matches=500, faults=50, tables=25)
    args = parser.parse_args()
    if unknown := set(args.only or ()) - set(args.mode.FAULTS):
        parser.error(f"there is no fault {unknown.pop()!r}: --list prints them")
    if min(args.faults, args.tables) < 1:
        parser.error("--faults and --tables must be at least 1")
    if not args.replicated and args.no_replica_wait:
        parser.error("--no-replica-wait needs --replicated")
    if args.replicated and not args.list and os.geteuid() != 0:
        parser.error("--replicated makes network namespaces, and so needs root")
    return args


def print_report(report, kinds):
    say(f"\n{'longest wait, s: median, worst':37}" + "".join(f"{f'for a {wait}':>16}" for wait in WAITS))
    for kind in kinds:
        if times := report.waits.get(kind):
            columns = ([each[wait] for each in times] for wait in WAITS)
            figures = "".join(f"{statistics.median(column):10.2f}{max(column):6.2f}" for column in columns)
            say(f"{kind:30}{len(times):5} x{figures}")
    faults = sum(map(len, report.waits.values()))
    say(f"\n{faults} faults, {report.tally.matches} matches, {report.tally.moves} acknowledged moves")
    for failure, count in report.failures.items():
        say(f"{count:6} {failure}")
    for problem in report.tally.problems:
        say(problem)


def main():
    args = parse_arguments()
    if args.list:
        return say("\n".join(args.mode.FAULTS))
    if args.replicated and not sandbox.is_inside():
        return sandbox.run_inside([sys.executable, "-m", "tests.chaos", *sys.argv[1:]])
    faults = (
        args.only * args.faults if args.only else args.mode.schedule(args.faults, random.Random(args.seed))
    )
    folder = Path(tempfile.mkdtemp(prefix="kozel-chaos-"))
    if args.replicated:
        site = ReplicatedSite(folder, replica_wait=not args.no_replica_wait)
    else:
        site = SingleSite(folder)
    say(f"seed {args.seed}; logs under {folder}")
    options = {name: getattr(args, name) for name in ("matches", "tables", "think", "seed")}
    report = uvloop.run(run_trial(site, faults[: args.faults], say=say, **options))
    print_report(report, args.mode.FAULTS)
    if any(report.failures.values()):
        return "FAILED"
    if not args.keep_logs:
        shutil.rmtree(folder)
    return None


sys.exit(main())
