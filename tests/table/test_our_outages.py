"""No deadline of a player's runs out on time that was ours."""

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel.v1.table_pb2 import ENDING_ON_TIME
from kozel_engine import Rules
from tests.table.yard import Yard


def lasting(yard, seconds, *, lobby_only=False):
    """An outage, as the replica learns of it."""
    for _ in range(seconds):
        yard.uptime.lobby_since = yard.now
        if not lobby_only:
            yard.uptime.since = yard.now
            yard.uptime.downtime += 1
        yard.wait(1)


def test_time_without_a_gateway_does_not_count_towards_abandoning():
    yard = Yard.dealt()
    yard.restore()
    lasting(yard, 400)
    yard.wait(290)
    assert yard.result is None
    yard.wait(20)
    assert yard.result


def test_an_outage_that_has_not_shown_yet_abandons_nothing():
    yard = Yard.dealt()
    for seat in range(4):
        yard.detach(seat)
    yard.uptime.confirmed_at = yard.now + 297
    yard.wait(303)
    assert yard.result is None
    yard.uptime.confirmed_at = yard.now
    yard.wait(1)
    assert yard.result


def test_time_without_a_gateway_does_not_count_as_away():
    yard = Yard.dealt(turn=0)
    yard.detach(3)
    lasting(yard, 100)
    yard.wait(50)
    assert not yard.game.seats[3].bot


def test_the_table_waits_for_those_who_cannot_get_a_ticket_while_the_lobby_is_down():
    yard = Yard()
    lasting(yard, 400, lobby_only=True)
    yard.attach(0)
    lasting(yard, 400, lobby_only=True)
    assert (yard.result, yard.game.match.rounds, yard.game.stand_ins) == (None, [], 0)
    yard.wait(61)
    assert yard.game.stand_ins == 3


def test_the_turn_of_a_player_with_no_ticket_does_not_run_out_while_the_lobby_is_down():
    yard = Yard()
    for seat in range(3):
        yard.attach(seat)
    yard.wait(15)
    yard.play_until(lambda: yard.mover == 3)
    lasting(yard, 200, lobby_only=True)
    assert (set(yard.movers) - {MOVER_PLAYER}, yard.game.stand_ins) == (set(), 0)


def test_the_lobbys_outage_does_not_keep_the_seat_of_a_player_who_has_a_ticket():
    yard = Yard.dealt(turn=0)
    yard.detach(3)
    lasting(yard, 61, lobby_only=True)
    assert yard.game.seats[3].bot


def test_an_outage_puts_off_a_time_limit():
    yard = Yard.dealt(Rules(threshold=0, target=501), ends_at=Timestamp(seconds=1010), downtime_ms=0)
    yard.play_until(lambda: yard.mover is None)
    yard.restore()
    lasting(yard, 600)
    assert (yard.result, yard.view(0).status.limit_ms) == (None, 10_000)
    yard.wait(11)
    assert yard.result.summary.outcome.ending == ENDING_ON_TIME
