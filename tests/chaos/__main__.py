"""`make chaos`: many matches under many faults, on a stack of its own with two replicas of each service."""

import argparse
import random
import shutil
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

import uvloop

from tests.chaos.faults import FAULTS, schedule
from tests.chaos.trial import run_trial

parser = argparse.ArgumentParser(prog="make chaos ARGS=", description=__doc__)
parser.add_argument("--matches", type=int, default=500, help="at least this many")
parser.add_argument("--faults", type=int, default=50)
parser.add_argument(
    "--only", action="append", choices=FAULTS, metavar="FAULT", help="these kinds alone, in turn"
)
parser.add_argument("--tables", type=int, default=25, help="at once")
parser.add_argument("--think", type=float, default=0.05, help="seconds before laying a tile")
parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the faults")
args = parser.parse_args()

faults = (
    (args.only * args.faults)[: args.faults] if args.only else schedule(args.faults, random.Random(args.seed))
)
folder = Path(tempfile.mkdtemp(prefix="kozel-chaos-"))
say = partial(print, flush=True)
say(f"seed {args.seed}; logs in {folder}/data/log")
report = uvloop.run(
    run_trial(
        folder, faults, matches=args.matches, tables=args.tables, think=args.think, seed=args.seed, say=say
    )
)

say(f"\n{'fault':20} times   longest standstill of any match, s: median, worst")
for kind in FAULTS:
    if times := report.standstills.get(kind):
        say(f"{kind:20} {len(times):5}   {statistics.median(times):5.2f}  {max(times):5.2f}")
say(f"\n{report.tally.matches} matches, {report.tally.moves} acknowledged moves")
for failure, count in report.failures.items():
    say(f"{count:6} {failure}")
for problem in report.tally.problems:
    say(problem)
if any(report.failures.values()):
    sys.exit("FAILED")
shutil.rmtree(folder)
