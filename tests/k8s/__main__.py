"""`make test-k8s`: installs the chart, and upgrades, scales, breaks and rolls it back while tables play."""

import argparse
import shutil
import time

from kozel_cli import programs
from tests.k8s import trial
from tests.k8s.cluster import restricted_namespace
from tests.k8s.players import playing

parser = argparse.ArgumentParser(prog="make test-k8s ARGS=", description=__doc__)
parser.add_argument("image")
parser.add_argument("next_image")
parser.add_argument("--values", action="append", default=[], help="a file of values for this cluster")
parser.add_argument("--tables", type=int, default=50)
parser.add_argument("--keep", action="store_true", help="leave the namespace in place")
args = parser.parse_args()
began = time.monotonic()


def step(action, *details):
    print(f"{time.monotonic() - began:4.0f} s  {action.__name__.replace('_', ' ')}", *details, flush=True)
    action(release, *details)
    trial.check_no_restarts(release)


figures = {"upgrade and scaling": {}, "forced deletes and outage": {}, "rollback": {}}
with restricted_namespace(shutil.which("helm") or str(programs.find("helm")), args.keep) as release:
    print(f"namespace {release.namespace}", flush=True)
    step(trial.install, args.image, [f"--values={file}" for file in args.values])
    step(trial.helm_test)
    with playing(release, args.tables, figures["upgrade and scaling"]):
        step(trial.upgrade, args.next_image)
        step(trial.scale_table)
    with playing(release, args.tables, figures["forced deletes and outage"]):
        for component in ("table", "gateway", "redis"):
            step(trial.force_delete, component)
        step(trial.reconnect_without_postgres)
    with playing(release, args.tables, figures["rollback"]):
        step(trial.roll_back, args.image)
    step(trial.check_archive, 1 + sum(run["matches"] for run in figures.values()))
    step(trial.restore_a_backup)

for name, run in figures.items():
    print(f"{name}: {run}")
