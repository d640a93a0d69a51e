from hypothesis import given

from kozel_bot.outlook import Outlook
from tests.seeded import generators, random_rules, seeded
from tests.table.yard import Yard


@seeded(12)
@given(generators)
def test_the_bot_knows_in_the_arena_just_what_its_seats_view_tells_it(generator):
    yard = Yard.dealt(random_rules(generator), seed=generator.getrandbits(64))
    while not yard.result:
        if yard.mover is None:
            yard.wait(20)
            continue
        assert Outlook.in_view(yard.view(yard.mover)) == Outlook.in_match(yard.game.match)
        yard.play(generator.choice(yard.legal))
