import random

from hypothesis import given

from kozel_api.moves import move_from_proto
from kozel_bot.courtyard import choose
from kozel_engine import Rules
from tests.seeded import generators, random_rules, seeded
from tests.table.yard import Yard


def goats_after(rules, generator, bots):
    """The other seats play at random."""
    yard = Yard.dealt(rules, seed=generator.getrandbits(64))
    while not yard.result:
        if yard.mover is None:
            yard.wait(20)
            continue
        move = (
            move_from_proto(choose(yard.view(yard.mover), generator))
            if yard.mover in bots
            else generator.choice(yard.legal)
        )
        assert not yard.play(move).HasField("error")
    return list(yard.result.summary.outcome.goats)


@seeded(12)
@given(generators)
def test_it_plays_any_rules_legally_from_its_seats_view(generator):
    assert goats_after(random_rules(generator), generator, bots=range(4))


def test_it_beats_random_players():
    generator = random.Random(1)
    assert sum(goats_after(Rules(), generator, bots=(0, 2)) == [1] for _ in range(30)) >= 22
