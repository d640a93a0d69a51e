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
from tests.table.yard import Yard


def bot_at(yard, seat):
    return yard.view(0).seats[seat].bot


def time_out(yard, seat):
    yard.to_choice_of(seat)
    clock = yard.view(seat).status.countdown
    yard.wait((clock.ms + clock.reserve_ms) / 1000)


def test_two_timeouts_in_a_row_give_the_seat_to_a_labelled_bot():
    yard = Yard.dealt()
    time_out(yard, 1)
    yard.to_choice_of(1)
    yard.play()
    time_out(yard, 1)
    assert not bot_at(yard, 1)
    time_out(yard, 1)
    assert yard.frames[0][-1].update.seats[1].bot == table_pb2.BOT_REASON_TIMEOUTS


def test_a_minute_away_gives_the_seat_to_a_bot_and_the_player_can_take_it_back():
    yard = Yard.dealt(turn=0)
    yard.detach(2)
    yard.wait(60)
    assert bot_at(yard, 2) == table_pb2.BOT_REASON_AWAY
    yard.attach(2)
    assert yard.play(seat=2).error.code == errors.ERROR_CODE_BOT_HAS_SEAT
    yard.command(2, take_back={})
    assert not bot_at(yard, 2)
    assert yard.claims == [("player2", Claim.LEFT), ("player2", Claim.HELD)]


def test_scenario_5_a_phone_frozen_for_45_seconds_of_others_turns_loses_nothing():
    yard = Yard.dealt()
    seat = (yard.mover + 3) % 4
    yard.detach(seat)
    yard.wait(45)
    yard.attach(seat)
    yard.to_choice_of(seat)
    assert (bot_at(yard, seat), yard.view(seat).status.countdown.reserve_ms) == (0, 60_000)


def test_scenario_6_a_seat_is_present_while_any_of_its_tabs_is():
    yard = Yard.dealt(turn=0)
    yard.attach(1, "second tab")
    yard.detach(1)
    yard.wait(100)
    assert (yard.view(0).seats[1].connected, bot_at(yard, 1)) == (True, 0)
    yard.detach("second tab")
    assert not yard.frames[0][-1].update.seats[1].connected


def test_a_seat_that_we_cut_off_still_goes_to_a_bot_once_the_others_have_waited_a_minute():
    yard = Yard.dealt()
    yard.detach(yard.mover, our_fault=True)
    yard.wait(60)
    assert bot_at(yard, yard.mover) == table_pb2.BOT_REASON_AWAY


def test_scenario_7_the_player_returns_before_the_bots_move_lands():
    yard = Yard.dealt()
    seat = yard.mover
    yard.command(seat, leave={})
    yard.command(seat, take_back={})
    assert yard.answer_for_bot(yard.bot_turns[-1]).HasField("error")
    assert not yard.play(seat=seat).HasField("error")
    assert yard.movers == [MOVER_PLAYER]


def test_scenario_7_the_bots_move_lands_just_before_the_player_returns():
    yard = Yard.dealt()
    seat = yard.mover
    yard.command(seat, leave={})
    yard.answer_for_bot()
    yard.command(seat, take_back={})
    assert yard.movers == [MOVER_BOT]
    yard.to_choice_of(seat)
    assert not yard.play(seat=seat).HasField("error")


def test_a_bot_is_asked_once_a_turn_and_without_its_answer_the_table_moves():
    yard = Yard.dealt()
    seat = yard.mover
    yard.command(seat, leave={})
    yard.attach((seat + 1) % 4, "another tab")
    assert [turn.view.your_seat for turn in yard.bot_turns] == [seat]
    yard.wait(3.1)
    assert yard.movers == []
    yard.wait(0.2)
    assert yard.movers == [MOVER_FALLBACK]
    assert yard.answer_for_bot(yard.bot_turns[0]).error.code == errors.ERROR_CODE_STALE


def test_no_bot_moves_for_a_player_who_is_there():
    yard = Yard.dealt()
    view = yard.view(yard.mover)
    command = table_pb2.Command(version=view.version, play=view.hand.legal[0])
    assert yard.table.play_for_bot(yard.mover, command, yard.now).answer.HasField("error")
    assert yard.bot_turns == []


def test_the_file_says_who_made_each_move_and_who_was_gone_at_the_end():
    yard = Yard.dealt()
    yard.command(3, leave={})
    yard.play_until(lambda: yard.result)
    file = json.loads(yard.result.record)
    made = {
        (move[0], by)
        for round_ in file["rounds"]
        for move, by in zip(round_["moves"], round_["by"], strict=True)
    }
    assert made == {("0", "player"), ("1", "player"), ("2", "player"), ("3", "bot")}
    assert [player["bot"] for player in file["players"]] == [None, None, None, "left"]


def test_a_leaver_who_sat_down_elsewhere_cannot_come_back():
    yard = Yard.dealt()
    yard.command(0, leave={})
    yard.do(yard.table.give_up(0, yard.now))
    assert [yard.frames[seat][-1].update.seats[0].given_up for seat in range(4)] == [
        True,
        False,
        False,
        False,
    ]
    assert yard.command(0, take_back={}).error.code == errors.ERROR_CODE_SEAT_GIVEN_UP


def test_leaving_and_coming_back_cannot_grow_the_log_for_ever():
    yard = Yard.dealt()
    for _ in range(MAX_INTERRUPTIONS + 1):
        yard.command(0, leave={})
        answer = yard.command(0, take_back={})
    assert answer.error.code == errors.ERROR_CODE_NOT_ALLOWED


def test_a_partner_of_a_bot_resigns_alone():
    yard = Yard.dealt(bots=(1, 2, 3))
    yard.command(0, resign=True)
    assert list(yard.result.summary.outcome.goats) == [0]


def test_an_empty_table_stands_still_and_is_abandoned_after_five_minutes():
    yard = Yard.dealt()
    for seat in range(4):
        yard.detach(seat)
    yard.wait(299)
    assert (yard.movers, yard.result) == ([], None)
    yard.wait(2)
    assert yard.result.summary.outcome == table_pb2.Outcome(ending=table_pb2.ENDING_ABANDONED)
    assert verify(yard.result.record).as_dict()["shuffle"] == "verified"


def test_a_table_that_nobody_ever_joins_is_abandoned_with_no_deal():
    yard = Yard()
    yard.wait(301)
    assert verify(yard.result.record).as_dict()["rounds"] == []


def test_a_match_that_is_called_off_says_by_whom_and_who_was_given_the_game():
    yard = Yard.dealt()
    yard.do(yard.table.call_off(yard.now, table_pb2.STOPPER_TOURNAMENT, 0))
    told = table_pb2.Outcome(
        ending=table_pb2.ENDING_ABANDONED, stopped_by=table_pb2.STOPPER_TOURNAMENT, awarded_to=0
    )
    assert yard.frames[2][-1].update.outcome == yard.result.summary.outcome == told
    assert claimed_outcome(read_record(yard.result.record)) == told


def test_a_spectator_keeps_no_match_alive():
    yard = Yard.dealt()
    yard.do(yard.table.watch("spectator", yard.now))
    for seat in range(4):
        yard.detach(seat)
    yard.wait(300)
    assert yard.frames["spectator"][-1].update.outcome.ending == table_pb2.ENDING_ABANDONED


@pytest.mark.parametrize(("rounds_away", "is_leaver"), [(0, False), (1, False), (99, True)])
def test_the_result_says_how_much_a_bot_played_for_a_seat_even_if_it_was_taken_back(rounds_away, is_leaver):
    yard = Yard.dealt(Rules(target=501))
    yard.command(1, leave={})
    yard.play_until(lambda: len(yard.game.match.rounds) > min(rounds_away, 6))
    yard.command(1, take_back={})
    yard.play_until(lambda: len(yard.game.match.rounds) > 8)
    for seat in (0, 2):
        yard.command(seat, resign=True)
    summary = yard.result.summary
    assert leavers(summary) == ({1} if is_leaver else set())
    assert [bool(seat.moves_by_bot) for seat in summary.conduct] == [False, bool(rounds_away), False, False]
    ends = [round_.showdown.line.end for round_ in yard.view(None).rounds]
    assert (
        sum(seat.fish for seat in summary.conduct) == sum(end > round_pb2.ROUND_END_OUT for end in ends) > 0
    )
