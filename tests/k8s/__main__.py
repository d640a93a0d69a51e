"""`make test-k8s`: tries the chart on kubectl's cluster. Each trial has a namespace of its own."""

import argparse
import shutil
import time
from functools import partial

from kozel_cli import programs
from tests.k8s import faults, install, template, upgrade
from tests.k8s.checks import check_no_restarts
from tests.k8s.cluster import restricted_namespace

TRIALS = {
    "upgrade": upgrade.trial,
    "install": install.trial,
    "faults": faults.trial,
    "template": template.trial,
}

parser = argparse.ArgumentParser(prog="make test-k8s ARGS=", description=__doc__)
parser.add_argument("--image", required=True)
parser.add_argument("--released", required=True, help="the commit whose chart is upgraded from")
parser.add_argument("--released-image", required=True)
parser.add_argument("--traefik-image", required=True)
parser.add_argument("--only", action="append", choices=TRIALS, help="a trial to run, in place of all")
parser.add_argument("--values", action="append", default=[], help="a file of values for this cluster")
parser.add_argument("--tables", type=int, default=50)
parser.add_argument("--keep", action="store_true", help="leave the namespaces in place")
options = parser.parse_args()
began = time.monotonic()


def say(*words):
    print(f"{time.monotonic() - began:4.0f} s", *words, flush=True)


def step(release, action, *details):
    say(" ", action.__name__.replace("_", " "), *details)
    action(release, *details)
    check_no_restarts(release)


helm = shutil.which("helm") or str(programs.find("helm"))
for name in options.only or TRIALS:
    with restricted_namespace(helm, options.values, options.keep) as release:
        say(f"{name}, in the namespace {release.namespace}")
        TRIALS[name](release, options, partial(step, release))
say("passed")
