"""The client's check of each deal, against the real table logic made to cheat."""

import random

import pytest

from kozel.v1.table_pb2 import Command
from kozel_client import DealVerdict
from kozel_client.seat_state import SeatState
from kozel_engine import Chain, Deal, Rules
from kozel_table.play import game as game_module
from kozel_table.play.table import Table
from kozel_table.play.timing import Timing
from tests.table.harness import TableHarness


def verdicts(harness, *, tamper=lambda frame: None, drop_entropy=False, before_entropy=lambda command: None):
    """Plays two rounds, and returns the verdicts of seat 0's client."""
    client = SeatState()
    harness.frames.clear()
    harness.attach(1)
    harness.attach(0)
    while len(client.deal_checker.checks) < 2:
        for frame in harness.frames.pop(0, []):
            tamper(frame)
            client.receive(frame)
        if client.is_my_turn:
            client.submit(Command(play=client.view.hand.legal[0]))
        sent, client.outbox = client.outbox, []
        for frame in sent:
            if frame.command.HasField("entropy"):
                before_entropy(frame.command)
            if not (drop_entropy and frame.command.HasField("entropy")):
                harness.send(0, frame.command)
        if not sent:
            harness.play() if harness.mover == 1 else harness.wait(20)
    return [check.verdict for check in client.deal_checker.checks]


@pytest.fixture
def harness():
    return TableHarness(Rules(players=2, target=501))


def test_an_honest_deal_is_fair(harness):
    assert verdicts(harness) == [DealVerdict.FAIR] * 2


def test_a_client_that_came_after_the_shuffle_claims_less():
    assert verdicts(TableHarness.dealt(Rules(players=2, target=501))) == [DealVerdict.CONSISTENT] * 2


def test_leaving_our_bytes_out_is_noticed(harness):
    assert verdicts(harness, drop_entropy=True) == [DealVerdict.LEFT_OUT] * 2


def test_taking_our_bytes_and_using_others_is_noticed(harness):
    def swap(command):
        harness.send(0, Command(id=command.id, entropy=b"the house's own"))

    assert verdicts(harness, before_entropy=swap) == [DealVerdict.LEFT_OUT] * 2


def test_another_client_of_the_same_seat_being_quicker_is_no_alarm(harness):
    def other_client(_command):
        harness.attach(0, "other")
        harness.command("other", entropy=b"quicker")

    assert verdicts(harness, before_entropy=other_client) == [DealVerdict.CONSISTENT] * 2


def test_bytes_that_a_slow_line_brought_too_late_are_no_alarm(harness):
    assert verdicts(harness, before_entropy=lambda _: harness.wait(15)) == [DealVerdict.CONSISTENT] * 2


def test_a_stacked_deal_is_noticed(harness, monkeypatch):
    monkeypatch.setattr(game_module, "deal_round", lambda rules, *_: Deal.random(rules, random.Random(1)))
    assert verdicts(harness) == [DealVerdict.WRONG] * 2


def test_another_chain_chosen_after_our_bytes_came_is_noticed(harness):
    def swap_chain(frame):
        harness.game.chain = Chain(b"a better one".ljust(32))

    assert verdicts(harness, tamper=swap_chain) == [DealVerdict.WRONG] * 2


def test_being_shown_a_tile_that_was_not_ours_is_noticed(harness):
    def show_anothers_tile(frame):
        if frame.update.new_round.number == 2:
            frame.update.hand.tiles[0] = str(harness.game.match.round.deal.hands[1][0])

    assert verdicts(harness, tamper=show_anothers_tile) == [DealVerdict.FAIR, DealVerdict.WRONG]


def test_changing_another_seats_bytes_between_rounds_is_noticed(harness):
    def change_bytes(frame):
        if frame.update.HasField("showdown") and len(harness.game.match.rounds) == 1:
            harness.game.seats[1].entropy = b"a better deal"
            frame.update.shuffle.CopyFrom(harness.view(0).shuffle)
            frame.update.shuffle.entropy[1] = b"a better deal"

    assert verdicts(harness, tamper=change_bytes) == [DealVerdict.FAIR, DealVerdict.WRONG]


def test_bytes_for_a_seat_that_has_no_player_are_noticed(harness):
    harness.game.seats[1].player_id, harness.game.seats[1].entropy = "", b"chosen by the server"
    harness.table = Table(harness.game, 1, Timing.scaled(1), harness.uptime, harness.now)
    assert verdicts(harness) == [DealVerdict.WRONG] * 2


def test_a_round_that_is_never_revealed_is_noticed(harness):
    def withhold(frame):
        if frame.update.HasField("showdown"):
            frame.update.ClearField("showdown")

    assert verdicts(harness, tamper=withhold) == [DealVerdict.WRONG] * 2
