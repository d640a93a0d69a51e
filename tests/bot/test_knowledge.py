from hypothesis import given

from kozel_bot.knowledge import SeatKnowledge
from tests.seeded import generators, random_rules, seeded
from tests.table.harness import TableHarness


@seeded(12)
@given(generators)
def test_the_bot_knows_in_the_arena_just_what_its_seats_view_tells_it(generator):
    harness = TableHarness.dealt(random_rules(generator), seed=generator.getrandbits(64))
    while not harness.result:
        if harness.mover is None:
            harness.wait(20)
            continue
        assert SeatKnowledge.in_view(harness.view(harness.mover)) == SeatKnowledge.in_match(
            harness.game.match
        )
        harness.play(generator.choice(harness.legal))
