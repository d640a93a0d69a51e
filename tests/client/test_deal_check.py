"""The real table logic, made to cheat."""

import random

import pytest

from kozel.v1.table_pb2 import Command
from kozel_client import DealVerdict
from kozel_client.seat_state import SeatState
from kozel_engine import Chain, Deal, Rules
from kozel_table.play import game as game_module
from kozel_table.play.table import Table
from kozel_table.play.timing import Timing
from tests.table.yard import Yard


def verdicts(yard, *, tamper=lambda frame: None, drop_entropy=False, before_entropy=lambda command: None):
    """Of seat 0's client, after two rounds."""
    client = SeatState()
    yard.frames.clear()
    yard.attach(1)
    yard.attach(0)
    while len(client.witness.checks) < 2:
        for frame in yard.frames.pop(0, []):
            tamper(frame)
            client.take(frame)
        if client.is_my_turn:
            client.submit(Command(play=client.view.hand.legal[0]))
        sent, client.outbox = client.outbox, []
        for frame in sent:
            if frame.command.HasField("entropy"):
                before_entropy(frame.command)
            if not (drop_entropy and frame.command.HasField("entropy")):
                yard.send(0, frame.command)
        if not sent:
            yard.play() if yard.mover == 1 else yard.wait(20)
    return [check.verdict for check in client.witness.checks]


@pytest.fixture
def yard():
    return Yard(Rules(players=2, target=501))


def test_an_honest_deal_is_fair(yard):
    assert verdicts(yard) == [DealVerdict.FAIR] * 2


def test_a_client_that_came_after_the_shuffle_claims_less():
    assert verdicts(Yard.dealt(Rules(players=2, target=501))) == [DealVerdict.CONSISTENT] * 2


def test_leaving_our_bytes_out_is_noticed(yard):
    assert verdicts(yard, drop_entropy=True) == [DealVerdict.LEFT_OUT] * 2


def test_taking_our_bytes_and_using_others_is_noticed(yard):
    def swap(command):
        yard.send(0, Command(id=command.id, entropy=b"the house's own"))

    assert verdicts(yard, before_entropy=swap) == [DealVerdict.LEFT_OUT] * 2


def test_another_client_of_the_same_seat_being_quicker_is_no_alarm(yard):
    def other_client(_command):
        yard.attach(0, "other")
        yard.command("other", entropy=b"quicker")

    assert verdicts(yard, before_entropy=other_client) == [DealVerdict.CONSISTENT] * 2


def test_bytes_that_a_slow_line_brought_too_late_are_no_alarm(yard):
    assert verdicts(yard, before_entropy=lambda _: yard.wait(15)) == [DealVerdict.CONSISTENT] * 2


def test_a_stacked_deal_is_noticed(yard, monkeypatch):
    monkeypatch.setattr(game_module, "deal_round", lambda rules, *_: Deal.random(rules, random.Random(1)))
    assert verdicts(yard) == [DealVerdict.WRONG] * 2


def test_another_chain_chosen_after_our_bytes_came_is_noticed(yard):
    def swap_chain(frame):
        yard.game.chain = Chain(b"a better one".ljust(32))

    assert verdicts(yard, tamper=swap_chain) == [DealVerdict.WRONG] * 2


def test_being_shown_a_tile_that_was_not_ours_is_noticed(yard):
    def show_anothers_tile(frame):
        if frame.update.new_round.number == 2:
            frame.update.hand.tiles[0] = str(yard.game.match.round.deal.hands[1][0])

    assert verdicts(yard, tamper=show_anothers_tile) == [DealVerdict.FAIR, DealVerdict.WRONG]


def test_changing_another_seats_bytes_between_rounds_is_noticed(yard):
    def change_bytes(frame):
        if frame.update.HasField("showdown") and len(yard.game.match.rounds) == 1:
            yard.game.seats[1].entropy = b"a better deal"
            frame.update.shuffle.CopyFrom(yard.view(0).shuffle)
            frame.update.shuffle.entropy[1] = b"a better deal"

    assert verdicts(yard, tamper=change_bytes) == [DealVerdict.FAIR, DealVerdict.WRONG]


def test_bytes_for_a_seat_that_has_no_player_are_noticed(yard):
    yard.game.seats[1].player_id, yard.game.seats[1].entropy = "", b"chosen by the server"
    yard.table = Table(yard.game, 1, Timing.scaled(1), yard.uptime, yard.now)
    assert verdicts(yard) == [DealVerdict.WRONG] * 2


def test_a_round_that_is_never_revealed_is_noticed(yard):
    def withhold(frame):
        if frame.update.HasField("showdown"):
            frame.update.ClearField("showdown")

    assert verdicts(yard, tamper=withhold) == [DealVerdict.WRONG] * 2
