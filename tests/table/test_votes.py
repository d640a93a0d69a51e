import pytest

from kozel.v1.table_pb2 import ENDING_RESIGNED, Outcome
from tests.table.harness import TableHarness

DEPARTURES = {
    "disconnects": lambda harness, seat: harness.detach(seat),
    "is cut off": lambda harness, seat: harness.detach(seat, our_fault=True),
    "leaves": lambda harness, seat: harness.command(seat, leave={}),
}


@pytest.mark.parametrize("departure", DEPARTURES)
def test_a_pause_starts_when_the_last_who_had_not_answered_goes(departure):
    harness = TableHarness.dealt()
    for seat in range(3):
        harness.command(seat, pause=True)
    assert not harness.game.paused
    DEPARTURES[departure](harness, 3)
    harness.wait(3)
    assert harness.frames[0][-1].update.status.paused
    harness.command(1, pause=False)
    harness.wait(5)
    assert not harness.game.paused


def test_one_who_reloads_the_page_is_still_asked():
    harness = TableHarness.dealt()
    for seat in range(3):
        harness.command(seat, pause=True)
    harness.detach(3)
    harness.wait(2)
    harness.attach(3)
    harness.wait(10)
    assert (harness.game.paused, harness.view(3).seats[0].offers_pause) == (False, True)


def test_an_offer_does_not_pause_a_table_at_which_nobody_agreed():
    harness = TableHarness.dealt()
    harness.command(0, pause=True)
    for seat in range(4):
        harness.detach(seat)
    harness.wait(10)
    assert not harness.game.paused


def test_offers_outlive_a_deal_a_pause_and_an_opponents_leaving():
    harness = TableHarness.dealt()
    harness.command(0, resign=True)
    harness.command(2, pause=True)
    harness.play_until(lambda: len(harness.game.match.rounds) == 2)
    harness.command(1, leave={})
    seats = harness.view(2).seats
    assert (seats[0].offers_resignation, seats[2].offers_pause) == (True, True)
    for seat in (0, 3):
        harness.command(seat, pause=True)
    assert harness.game.paused
    harness.command(0, pause=False)
    harness.command(2, resign=True)
    assert harness.game.outcome == Outcome(ending=ENDING_RESIGNED, goats=[0])


def test_a_resignation_waits_for_an_absent_partner_until_a_bot_has_the_seat():
    harness = TableHarness.dealt(turn=0)
    harness.command(0, resign=True)
    harness.detach(2)
    harness.wait(59)
    assert harness.result is None
    harness.wait(2)
    assert harness.frames[1][-1].update.outcome == Outcome(ending=ENDING_RESIGNED, goats=[0])
    assert harness.result


def test_an_offer_goes_with_its_player():
    harness = TableHarness.dealt()
    harness.command(0, resign=True)
    harness.command(0, pause=True)
    harness.command(0, leave={})
    harness.command(2, leave={})
    assert harness.result is None
    assert not any(seat.offers_resignation or seat.offers_pause for seat in harness.view(2).seats)


def test_offers_and_their_withdrawal_outlive_a_takeover():
    harness = TableHarness.dealt()
    for seat, offer in ((0, {"resign": True}), (1, {"resign": True}), (3, {"resign": False})):
        harness.command(seat, **offer)
    harness.command(1, pause=True)
    harness.restore()
    for seat in range(4):
        harness.attach(seat)
    assert [seat.offers_pause for seat in harness.view(2).seats] == [False, True, False, False]
    assert not harness.view(3).seats[1].offers_resignation
    harness.command(2, resign=True)
    assert harness.game.outcome == Outcome(ending=ENDING_RESIGNED, goats=[0])


def test_being_ready_outlives_a_takeover_and_does_not_hurry_those_who_are_cut_off():
    harness = TableHarness.dealt()
    harness.play_until(lambda: harness.mover is None)
    for seat in range(3):
        harness.command(seat, ready=1)
    harness.restore()
    for seat in range(4):
        harness.attach(seat)
    assert len(harness.game.match.rounds) == 1
    harness.command(3, ready=1)
    assert len(harness.game.match.rounds) == 2
    harness.play_until(lambda: harness.mover is None)
    harness.restore()
    assert not any(seat.ready for seat in harness.view(0).seats)
