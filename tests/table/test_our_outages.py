"""No player's deadline runs out because of an outage of the site."""

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel.v1.table_pb2 import ENDING_ON_TIME
from kozel_engine import Rules
from tests.table.harness import TableHarness, outage


def test_time_without_a_gateway_does_not_count_towards_abandoning():
    harness = TableHarness.dealt()
    harness.restore()
    outage(harness, 400)
    harness.wait(290)
    assert harness.result is None
    harness.wait(20)
    assert harness.result


def test_an_outage_that_has_not_shown_yet_abandons_nothing():
    harness = TableHarness.dealt()
    for seat in range(4):
        harness.detach(seat)
    harness.uptime.confirmed_at = harness.now + 297
    harness.wait(303)
    assert harness.result is None
    harness.uptime.confirmed_at = harness.now
    harness.wait(1)
    assert harness.result


def test_time_without_a_gateway_does_not_count_as_away():
    harness = TableHarness.dealt(turn=0)
    harness.detach(3)
    outage(harness, 100)
    harness.wait(50)
    assert not harness.game.seats[3].bot


def test_the_table_waits_for_those_who_cannot_get_a_ticket_while_the_lobby_is_down():
    harness = TableHarness()
    outage(harness, 400, lobby_only=True)
    harness.attach(0)
    outage(harness, 400, lobby_only=True)
    assert (harness.result, harness.game.match.rounds, harness.game.seats_taken_by_bots) == (None, [], 0)
    harness.wait(61)
    assert harness.game.seats_taken_by_bots == 3


def test_the_turn_of_a_player_with_no_ticket_does_not_run_out_while_the_lobby_is_down():
    harness = TableHarness()
    for seat in range(3):
        harness.attach(seat)
    harness.wait(15)
    harness.play_until(lambda: harness.mover == 3)
    outage(harness, 200, lobby_only=True)
    assert (set(harness.movers) - {MOVER_PLAYER}, harness.game.seats_taken_by_bots) == (set(), 0)


def test_the_lobbys_outage_does_not_keep_the_seat_of_a_player_who_has_a_ticket():
    harness = TableHarness.dealt(turn=0)
    harness.detach(3)
    outage(harness, 61, lobby_only=True)
    assert harness.game.seats[3].bot


def test_an_outage_puts_off_a_time_limit():
    harness = TableHarness.dealt(
        Rules(threshold=0, target=501), ends_at=Timestamp(seconds=1010), downtime_ms=0
    )
    harness.play_until(lambda: harness.mover is None)
    harness.restore()
    outage(harness, 600)
    assert (harness.result, harness.view(0).status.limit_ms) == (None, 10_000)
    harness.wait(11)
    assert harness.result.summary.outcome.ending == ENDING_ON_TIME
