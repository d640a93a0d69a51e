import json

import pytest

from kozel.v1 import errors_pb2 as errors
from kozel.v1 import round_pb2, table_pb2
from kozel.v1.round_pb2 import MOVER_BOT, MOVER_FALLBACK, MOVER_PLAYER
from kozel_api.claims import claimed_outcome
from kozel_api.conduct import leavers
from kozel_engine import Rules, read_record, verify
from kozel_table.play.commands import MAX_INTERRUPTIONS
from kozel_table.play.effects import Claim
from tests.table.harness import TableHarness


def bot_at(harness, seat):
    return harness.view(0).seats[seat].bot


def time_out(harness, seat):
    harness.play_until_choice_of(seat)
    clock = harness.view(seat).status.countdown
    harness.wait((clock.ms + clock.reserve_ms) / 1000)


def test_two_timeouts_in_a_row_give_the_seat_to_a_labelled_bot():
    harness = TableHarness.dealt()
    time_out(harness, 1)
    harness.play_until_choice_of(1)
    harness.play()
    time_out(harness, 1)
    assert not bot_at(harness, 1)
    time_out(harness, 1)
    assert harness.frames[0][-1].update.seats[1].bot == table_pb2.BOT_REASON_TIMEOUTS


def test_a_minute_away_gives_the_seat_to_a_bot_and_the_player_can_take_it_back():
    harness = TableHarness.dealt(turn=0)
    harness.detach(2)
    harness.wait(60)
    assert bot_at(harness, 2) == table_pb2.BOT_REASON_AWAY
    harness.attach(2)
    assert harness.play(seat=2).error.code == errors.ERROR_CODE_BOT_HAS_SEAT
    harness.command(2, take_back={})
    assert not bot_at(harness, 2)
    assert harness.claims == [("player2", Claim.LEFT), ("player2", Claim.HELD)]


def test_scenario_5_a_phone_frozen_for_45_seconds_of_others_turns_loses_nothing():
    harness = TableHarness.dealt()
    seat = (harness.mover + 3) % 4
    harness.detach(seat)
    harness.wait(45)
    harness.attach(seat)
    harness.play_until_choice_of(seat)
    assert (bot_at(harness, seat), harness.view(seat).status.countdown.reserve_ms) == (0, 60_000)


def test_scenario_6_a_seat_is_present_while_any_of_its_tabs_is():
    harness = TableHarness.dealt(turn=0)
    harness.attach(1, "second tab")
    harness.detach(1)
    harness.wait(100)
    assert (harness.view(0).seats[1].connected, bot_at(harness, 1)) == (True, 0)
    harness.detach("second tab")
    assert not harness.frames[0][-1].update.seats[1].connected


def test_a_seat_that_we_cut_off_still_goes_to_a_bot_once_the_others_have_waited_a_minute():
    harness = TableHarness.dealt()
    harness.detach(harness.mover, our_fault=True)
    harness.wait(60)
    assert bot_at(harness, harness.mover) == table_pb2.BOT_REASON_AWAY


def test_scenario_7_the_player_returns_before_the_bots_move_lands():
    harness = TableHarness.dealt()
    seat = harness.mover
    harness.command(seat, leave={})
    harness.command(seat, take_back={})
    assert harness.answer_for_bot(harness.bot_turns[-1]).HasField("error")
    assert not harness.play(seat=seat).HasField("error")
    assert harness.movers == [MOVER_PLAYER]


def test_scenario_7_the_bots_move_lands_just_before_the_player_returns():
    harness = TableHarness.dealt()
    seat = harness.mover
    harness.command(seat, leave={})
    harness.answer_for_bot()
    harness.command(seat, take_back={})
    assert harness.movers == [MOVER_BOT]
    harness.play_until_choice_of(seat)
    assert not harness.play(seat=seat).HasField("error")


def test_a_bot_is_asked_once_a_turn_and_without_its_answer_the_table_moves():
    harness = TableHarness.dealt()
    seat = harness.mover
    harness.command(seat, leave={})
    harness.attach((seat + 1) % 4, "another tab")
    assert [turn.view.your_seat for turn in harness.bot_turns] == [seat]
    harness.wait(3.1)
    assert harness.movers == []
    harness.wait(0.2)
    assert harness.movers == [MOVER_FALLBACK]
    assert harness.answer_for_bot(harness.bot_turns[0]).error.code == errors.ERROR_CODE_STALE


def test_no_bot_moves_for_a_player_who_is_there():
    harness = TableHarness.dealt()
    view = harness.view(harness.mover)
    command = table_pb2.Command(version=view.version, play=view.hand.legal[0])
    assert harness.table.play_for_bot(harness.mover, command, harness.now).answer.HasField("error")
    assert harness.bot_turns == []


def test_the_file_says_who_made_each_move_and_who_was_gone_at_the_end():
    harness = TableHarness.dealt()
    harness.command(3, leave={})
    harness.play_until(lambda: harness.result)
    file = json.loads(harness.result.record)
    made = {
        (move[0], by)
        for round_ in file["rounds"]
        for move, by in zip(round_["moves"], round_["by"], strict=True)
    }
    assert made == {("0", "player"), ("1", "player"), ("2", "player"), ("3", "bot")}
    assert [player["bot"] for player in file["players"]] == [None, None, None, "left"]


def test_a_leaver_who_sat_down_elsewhere_cannot_come_back():
    harness = TableHarness.dealt()
    harness.command(0, leave={})
    harness.apply(harness.table.give_up(0, harness.now))
    assert [harness.frames[seat][-1].update.seats[0].given_up for seat in range(4)] == [
        True,
        False,
        False,
        False,
    ]
    assert harness.command(0, take_back={}).error.code == errors.ERROR_CODE_SEAT_GIVEN_UP


def test_leaving_and_coming_back_cannot_grow_the_log_for_ever():
    harness = TableHarness.dealt()
    for _ in range(MAX_INTERRUPTIONS + 1):
        harness.command(0, leave={})
        answer = harness.command(0, take_back={})
    assert answer.error.code == errors.ERROR_CODE_NOT_ALLOWED


def test_a_partner_of_a_bot_resigns_alone():
    harness = TableHarness.dealt(bots=(1, 2, 3))
    harness.command(0, resign=True)
    assert list(harness.result.summary.outcome.goats) == [0]


def test_an_empty_table_stands_still_and_is_abandoned_after_five_minutes():
    harness = TableHarness.dealt()
    for seat in range(4):
        harness.detach(seat)
    harness.wait(299)
    assert (harness.movers, harness.result) == ([], None)
    harness.wait(2)
    assert harness.result.summary.outcome == table_pb2.Outcome(ending=table_pb2.ENDING_ABANDONED)
    assert verify(harness.result.record).as_dict()["shuffle"] == "verified"


def test_a_table_that_nobody_ever_joins_is_abandoned_with_no_deal():
    harness = TableHarness()
    harness.wait(301)
    assert verify(harness.result.record).as_dict()["rounds"] == []


def test_a_match_that_is_called_off_says_by_whom_and_who_was_given_the_game():
    harness = TableHarness.dealt()
    harness.apply(harness.table.stop(harness.now, table_pb2.STOPPER_TOURNAMENT, 0))
    told = table_pb2.Outcome(
        ending=table_pb2.ENDING_ABANDONED, stopped_by=table_pb2.STOPPER_TOURNAMENT, awarded_to=0
    )
    assert harness.frames[2][-1].update.outcome == harness.result.summary.outcome == told
    assert claimed_outcome(read_record(harness.result.record)) == told


def test_a_spectator_keeps_no_match_alive():
    harness = TableHarness.dealt()
    harness.apply(harness.table.watch("spectator", harness.now))
    for seat in range(4):
        harness.detach(seat)
    harness.wait(300)
    assert harness.frames["spectator"][-1].update.outcome.ending == table_pb2.ENDING_ABANDONED


@pytest.mark.parametrize(("rounds_away", "is_leaver"), [(0, False), (1, False), (99, True)])
def test_the_result_says_how_much_a_bot_played_for_a_seat_even_if_it_was_taken_back(rounds_away, is_leaver):
    harness = TableHarness.dealt(Rules(target=501))
    harness.command(1, leave={})
    harness.play_until(lambda: len(harness.game.match.rounds) > min(rounds_away, 6))
    harness.command(1, take_back={})
    harness.play_until(lambda: len(harness.game.match.rounds) > 8)
    for seat in (0, 2):
        harness.command(seat, resign=True)
    summary = harness.result.summary
    assert leavers(summary) == ({1} if is_leaver else set())
    assert [bool(seat.moves_by_bot) for seat in summary.conduct] == [False, bool(rounds_away), False, False]
    ends = [round_.showdown.line.end for round_ in harness.view(None).rounds]
    assert (
        sum(seat.fish for seat in summary.conduct) == sum(end > round_pb2.ROUND_END_OUT for end in ends) > 0
    )
