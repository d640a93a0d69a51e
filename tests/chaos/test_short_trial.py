import random

import pytest

from tests.chaos.faults import FAULTS, schedule
from tests.chaos.single_site import SingleSite
from tests.chaos.trial import run_trial


@pytest.mark.server
async def test_no_move_and_no_match_is_lost(tmp_path):
    faults = [
        "freeze table",
        "kill -9 table",
        "SIGTERM table",
        "kill -9 gateway",
        "kill -9 redis",
        "wipe nats",
    ]
    report = await run_trial(SingleSite(tmp_path), faults, matches=6, tables=6, think=0.05, seed=1)
    assert not any(report.failures.values()), (report.failures, report.tally.problems)
    assert (report.archived >= 6, list(report.waits)) == (True, faults)


def test_a_full_trial_has_every_kind_of_fault():
    assert set(schedule(50, random.Random(1))) == set(FAULTS)
