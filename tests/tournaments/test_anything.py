"""Whatever is done to a tournament, in whatever order, it stays sound and can be finished."""

import random
from contextlib import suppress

import pytest

from kozel_api.refusal import RefusedError
from tests.tournaments.harness import TournamentHarness
from tests.tournaments.random_deeds import NEWS, any_deed, check_sound


def do_anything(harness, generator):
    entry, player = generator.randint(1, 9), f"{generator.randint(1, 9)}{generator.choice('ab')}"
    match generator.randrange(8):
        case 0:
            harness.enter(f"{entry}a", f"{entry}b")
        case 1:
            harness.leave(player)
        case 2 | 3:
            statuses = {
                game.table_id: generator.choice(NEWS) for game in harness.event.open_games() if game.table_id
            }
            harness.wait(100, statuses, late_by=generator.choice([0, 0, 60]))
        case _:
            harness.do(**any_deed(harness, generator))


@pytest.mark.parametrize("in_person", [False, True])
@pytest.mark.parametrize("format_", ["SWISS", "ROUND_ROBIN", "KNOCKOUT"])
def test_any_run_of_deeds_and_results(format_, in_person):
    for seed in range(150):
        generator = random.Random(seed)
        harness = TournamentHarness(
            format_, generator.randint(2, 7), in_person=in_person, break_seconds=generator.choice([0, 30])
        )
        harness.do(start=True)
        for _ in range(40):
            with suppress(RefusedError):
                do_anything(harness, generator)
            check_sound(harness)
        for _ in range(200):
            if harness.event.is_over:
                break
            harness.do(start=True)
            if games := harness.event.open_games():
                harness.beats(*games[0].entries)
        assert harness.event.is_over
