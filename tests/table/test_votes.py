import pytest

from kozel.v1.table_pb2 import ENDING_RESIGNED, Outcome
from tests.table.yard import Yard

GOINGS = {
    "disconnects": lambda yard, seat: yard.detach(seat),
    "is cut off": lambda yard, seat: yard.detach(seat, our_fault=True),
    "leaves": lambda yard, seat: yard.command(seat, leave={}),
}


@pytest.mark.parametrize("going", GOINGS)
def test_a_pause_starts_when_the_last_who_had_not_answered_goes(going):
    yard = Yard.dealt()
    for seat in range(3):
        yard.command(seat, pause=True)
    assert not yard.game.paused
    GOINGS[going](yard, 3)
    yard.wait(3)
    assert yard.frames[0][-1].update.status.paused
    yard.command(1, pause=False)
    yard.wait(5)
    assert not yard.game.paused


def test_one_who_reloads_the_page_is_still_asked():
    yard = Yard.dealt()
    for seat in range(3):
        yard.command(seat, pause=True)
    yard.detach(3)
    yard.wait(2)
    yard.attach(3)
    yard.wait(10)
    assert (yard.game.paused, yard.view(3).seats[0].offers_pause) == (False, True)


def test_an_offer_does_not_pause_a_table_at_which_nobody_agreed():
    yard = Yard.dealt()
    yard.command(0, pause=True)
    for seat in range(4):
        yard.detach(seat)
    yard.wait(10)
    assert not yard.game.paused


def test_offers_outlive_a_deal_a_pause_and_an_opponents_leaving():
    yard = Yard.dealt()
    yard.command(0, resign=True)
    yard.command(2, pause=True)
    yard.play_until(lambda: len(yard.game.match.rounds) == 2)
    yard.command(1, leave={})
    seats = yard.view(2).seats
    assert (seats[0].offers_resignation, seats[2].offers_pause) == (True, True)
    for seat in (0, 3):
        yard.command(seat, pause=True)
    assert yard.game.paused
    yard.command(0, pause=False)
    yard.command(2, resign=True)
    assert yard.game.outcome == Outcome(ending=ENDING_RESIGNED, goats=[0])


def test_a_resignation_waits_for_an_absent_partner_until_a_bot_has_the_seat():
    yard = Yard.dealt(turn=0)
    yard.command(0, resign=True)
    yard.detach(2)
    yard.wait(59)
    assert yard.result is None
    yard.wait(2)
    assert yard.frames[1][-1].update.outcome == Outcome(ending=ENDING_RESIGNED, goats=[0])
    assert yard.result


def test_an_offer_goes_with_its_player():
    yard = Yard.dealt()
    yard.command(0, resign=True)
    yard.command(0, pause=True)
    yard.command(0, leave={})
    yard.command(2, leave={})
    assert yard.result is None
    assert not any(seat.offers_resignation or seat.offers_pause for seat in yard.view(2).seats)
