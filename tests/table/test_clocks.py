import json

import pytest
from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1 import errors_pb2 as errors
from kozel.v1 import table_pb2
from kozel.v1.round_pb2 import MOVER_FORCED, MOVER_PLAYER, MOVER_TIMEOUT
from kozel.v1.table_pb2 import Countdown
from kozel_api.moves import move_to_proto
from kozel_engine import DRAW, KNOCK, Rules, verify
from tests.table.yard import Yard


def countdown(yard):
    return yard.view(0).status.countdown


@pytest.mark.parametrize("scale", [1, 0.01])
def test_when_turn_and_reserve_run_out_the_server_moves_and_says_so(scale):
    yard = Yard.dealt(scale=scale)
    yard.wait(89.9 * scale)
    assert yard.movers == []
    yard.wait(0.2 * scale)
    assert yard.frames[0][-1].update.move.by == MOVER_TIMEOUT
    yard.command(0, resign=True)
    yard.command(2, resign=True)
    assert json.loads(yard.result.record)["rounds"][0]["by"] == ["timeout"]


def test_the_reserve_is_spent_over_the_match_and_survives_a_crash():
    yard = Yard.dealt()
    seat = yard.mover
    yard.wait(50)
    assert countdown(yard) == Countdown(ms=0, reserve_ms=40_000)
    yard.play()
    yard.restore()
    for each in range(4):
        yard.attach(each)
    yard.to_choice_of(seat)
    assert countdown(yard) == Countdown(ms=30_000, reserve_ms=40_000)


def test_without_a_clock_the_table_waits():
    yard = Yard.dealt(turn=0, reserve=0)
    yard.wait(100_000)
    assert (yard.movers, yard.view(0).status.HasField("countdown")) == ([], False)


@pytest.mark.parametrize(("rules", "forced"), [(Rules(), KNOCK), (Rules(players=2), DRAW)])
def test_a_forced_move_plays_itself_after_a_moment_under_an_ordinary_clock(rules, forced):
    yard = Yard.dealt(rules)
    yard.play_until(lambda: yard.legal == [forced])
    assert countdown(yard) == Countdown(ms=30_000, reserve_ms=60_000)
    yard.wait(1.4)
    assert yard.movers[-1] == MOVER_PLAYER
    yard.wait(0.2)
    assert (yard.movers[-1], yard.game.match.round.plays[-1].move) == (MOVER_FORCED, forced)


def test_scenario_1_a_player_who_returns_sees_the_turn_and_its_true_deadline():
    yard = Yard.dealt()
    seat = (yard.mover + 3) % 4
    yard.detach(seat)
    yard.play_until(lambda: yard.mover == seat)
    yard.wait(1)
    yard.attach(seat)
    view = yard.frames[seat][-1].view
    assert (view.status.turn, len(view.rounds[0].moves), view.status.countdown.ms) == (seat, 3, 29_000)
    assert view.hand.legal


def test_scenario_4_a_move_that_beats_its_alarm_leaves_the_alarm_nothing_to_do():
    yard = Yard.dealt()
    yard.now += 90
    yard.play()
    assert yard.table.tick(yard.now).entries == []
    assert yard.movers == [MOVER_PLAYER]


def test_scenario_4_a_move_that_its_alarm_beats_is_refused():
    yard = Yard.dealt()
    seat, late = yard.mover, yard.make(play=move_to_proto(yard.legal[0]))
    yard.wait(90)
    assert yard.send(seat, late).error.code == errors.ERROR_CODE_STALE
    assert yard.movers == [MOVER_TIMEOUT]


def test_a_pause_takes_everybody_and_anybody_ends_it():
    yard = Yard.dealt()
    for seat in range(4):
        assert not yard.view(0).status.paused
        yard.command(seat, pause=True)
    yard.detach((yard.mover + 1) % 4)
    yard.wait(1000)
    assert yard.play().error.code == errors.ERROR_CODE_PAUSED
    yard.command(yard.mover, pause=False)
    yard.wait(59)
    assert (yard.movers, yard.game.humans()) == ([], [0, 1, 2, 3])
    assert not yard.play().HasField("error")


def test_one_refusal_ends_an_offer_to_pause():
    yard = Yard.dealt()
    for seat, wanted in ((0, True), (1, True), (2, False), (2, True), (3, True)):
        yard.command(seat, pause=wanted)
    assert not yard.view(0).status.paused


def test_a_pause_survives_a_crash_and_ends_after_half_an_hour():
    yard = Yard.dealt()
    for seat in range(4):
        yard.command(seat, pause=True)
    yard.restore()
    yard.wait(1799)
    assert yard.view(0).status.paused
    yard.wait(2)
    assert not yard.view(0).status.paused


@pytest.mark.parametrize("outage", ["table", "gateway"])
def test_our_outage_costs_no_time_and_no_seat(outage):
    yard = Yard.dealt()
    mover = yard.mover
    yard.wait(25)
    if outage == "table":
        yard.restore()
    else:
        for seat in range(4):
            yard.detach(seat, our_fault=True)
    yard.wait(250)
    yard.attach((mover + 1) % 4)
    yard.wait(50)
    for seat in range(4):
        yard.attach(seat)
    assert (yard.movers, yard.game.humans()) == ([], [0, 1, 2, 3])
    assert countdown(yard) == Countdown(ms=30_000, reserve_ms=60_000)


def test_dropping_ones_own_connection_gains_no_time():
    yard = Yard.dealt()
    yard.wait(20)
    yard.detach(yard.mover)
    yard.attach(yard.mover)
    yard.command(yard.mover, leave={})
    yard.command(yard.mover, take_back={})
    assert countdown(yard).ms == 10_000


def test_a_reload_is_no_agreement_to_a_pause_and_a_pause_refills_no_clock():
    yard = Yard.dealt(Rules(players=2))
    yard.command(0, pause=True)
    yard.wait(50)
    yard.detach(1)
    assert not yard.view(0).status.paused
    yard.command(0, pause=True)
    yard.wait(100)
    yard.command(0, pause=False)
    assert countdown(yard) == Countdown(ms=0, reserve_ms=40_000)


@pytest.mark.parametrize("variant", ["kozel", "sea"])
@pytest.mark.parametrize("seed", range(8))
def test_at_a_time_limit_the_deal_is_finished_and_the_better_score_wins_or_a_tie_is_dealt_again(
    variant, seed
):
    yard = Yard.dealt(
        Rules(variant=variant, threshold=30, target=501), seed=seed, ends_at=Timestamp(seconds=1005)
    )
    assert yard.view(0).status.limit_ms == 5000
    yard.wait(6)
    assert (yard.view(0).status.limit_ms, yard.result) == (0, None)
    yard.play_until(lambda: yard.result)
    *tied, last = (line.after.score for line in yard.game.match.score_sheet)
    assert all(score[0] == score[1] for score in tied)
    assert not yard.game.match.is_in_round
    if not yard.game.match.is_over:
        worse = (min if variant == "sea" else max)((0, 1), key=last.__getitem__)
        assert last[0] != last[1]
        assert yard.result.summary.outcome == table_pb2.Outcome(
            ending=table_pb2.ENDING_ON_TIME, goats=[worse]
        )
    assert verify(yard.result.record).ok


def test_a_limit_that_passes_between_deals_ends_the_match_then():
    yard = Yard.dealt(Rules(threshold=0, target=501), ends_at=Timestamp(seconds=1005))
    yard.play_until(lambda: yard.mover is None)
    yard.restore()
    yard.wait(4)
    assert yard.result is None
    yard.wait(2)
    assert yard.result.summary.outcome.ending == table_pb2.ENDING_ON_TIME
