"""What the trial measures and fails on, without running one."""

import random
import re
from pathlib import Path

import yaml

from kozel_cli.load.tally import Tally
from tests.chaos.players import Waits
from tests.chaos.replicated.faults import FAULTS, schedule
from tests.chaos.replicated.postgres_nodes import CLUSTER_SETTINGS
from tests.chaos.trial import Report


def test_a_wait_counts_whether_or_not_it_has_ended():
    waits = Waits()
    waits.begin("table", "start", 1)
    waits.begin("table", "move", 3)
    waits.begin("table", "move", 7)
    waits.begin("match", "result", 2)
    assert waits.take_longest(8) == {"move": 4, "start": 2, "result": 6}
    assert waits.take_longest(9) == {"move": 2, "start": 0, "result": 7}


def test_a_site_has_recovered_only_when_it_serves_new_waits_and_has_no_old_one():
    waits = Waits()
    waits.begin("stuck", "move", 1)
    for kind in ("move", "start", "result"):
        waits.begin("table", kind, 3)
    waits.end("table", 4)
    assert not waits.all_served_since(2)
    waits.end("stuck", 5)
    assert waits.all_served_since(2)
    assert not waits.all_served_since(3.5)


def test_a_long_stall_a_missed_fault_and_too_few_matches_each_fail():
    report = Report(Tally(matches=9), planned_faults=3, planned_matches=10, longest_allowed=10, archived=9)
    report.waits["cut sentinel"] = [{"move": 9.9, "start": 12}, {"move": 10.1, "start": 0}]
    assert {failure: count for failure, count in report.failures.items() if count} == {
        "faults under which a match stood still too long": 1,
        "faults that did not happen or were not got over": 1,
        "matches too few": 1,
    }


def test_a_full_replicated_trial_has_every_kind_of_fault_three_times():
    planned = schedule(100, random.Random(1))
    assert (len(planned), min(map(planned.count, FAULTS))) == (100, 3)


def test_patroni_runs_as_the_docs_recommend():
    page = (Path(__file__).parents[2] / "docs" / "stores.md").read_text()
    (block,) = re.findall(r"```yaml\n(synchronous_mode:.*?)```", page, re.DOTALL)
    assert yaml.safe_load(block) == CLUSTER_SETTINGS
