import json

import pytest
from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1 import errors_pb2 as errors
from kozel.v1 import table_pb2
from kozel.v1.round_pb2 import MOVER_FORCED, MOVER_PLAYER, MOVER_TIMEOUT
from kozel.v1.table_pb2 import Countdown
from kozel_api.moves import move_to_proto
from kozel_engine import DRAW, KNOCK, Rules, verify
from tests.table.harness import TableHarness


def countdown(harness):
    return harness.view(0).status.countdown


@pytest.mark.parametrize("scale", [1, 0.01])
def test_when_turn_and_reserve_run_out_the_server_moves_and_says_so(scale):
    harness = TableHarness.dealt(scale=scale)
    harness.wait(89.9 * scale)
    assert harness.movers == []
    harness.wait(0.2 * scale)
    assert harness.frames[0][-1].update.move.by == MOVER_TIMEOUT
    harness.command(0, resign=True)
    harness.command(2, resign=True)
    assert json.loads(harness.result.record)["rounds"][0]["by"] == ["timeout"]


def test_the_reserve_is_spent_over_the_match_and_survives_a_crash():
    harness = TableHarness.dealt()
    seat = harness.mover
    harness.wait(50)
    assert countdown(harness) == Countdown(ms=0, reserve_ms=40_000)
    harness.play()
    harness.restore()
    for each in range(4):
        harness.attach(each)
    harness.play_until_choice_of(seat)
    assert countdown(harness) == Countdown(ms=30_000, reserve_ms=40_000)


def test_without_a_clock_the_table_waits():
    harness = TableHarness.dealt(turn=0, reserve=0)
    harness.wait(100_000)
    assert (harness.movers, harness.view(0).status.HasField("countdown")) == ([], False)


@pytest.mark.parametrize(("rules", "forced"), [(Rules(), KNOCK), (Rules(players=2), DRAW)])
def test_a_forced_move_plays_itself_after_a_moment_under_an_ordinary_clock(rules, forced):
    harness = TableHarness.dealt(rules)
    harness.play_until(lambda: harness.legal == [forced])
    assert countdown(harness) == Countdown(ms=30_000, reserve_ms=60_000)
    harness.wait(1.4)
    assert harness.movers[-1] == MOVER_PLAYER
    harness.wait(0.2)
    assert (harness.movers[-1], harness.game.match.round.plays[-1].move) == (MOVER_FORCED, forced)


def test_scenario_1_a_player_who_returns_sees_the_turn_and_its_true_deadline():
    harness = TableHarness.dealt()
    seat = (harness.mover + 3) % 4
    harness.detach(seat)
    harness.play_until(lambda: harness.mover == seat)
    harness.wait(1)
    harness.attach(seat)
    view = harness.frames[seat][-1].view
    assert (view.status.turn, len(view.rounds[0].moves), view.status.countdown.ms) == (seat, 3, 29_000)
    assert view.hand.legal


def test_scenario_4_a_move_that_beats_its_alarm_leaves_the_alarm_nothing_to_do():
    harness = TableHarness.dealt()
    harness.now += 90
    harness.play()
    assert harness.table.tick(harness.now).entries == []
    assert harness.movers == [MOVER_PLAYER]


def test_scenario_4_a_move_that_its_alarm_beats_is_refused():
    harness = TableHarness.dealt()
    seat, late = harness.mover, harness.new_command(play=move_to_proto(harness.legal[0]))
    harness.wait(90)
    assert harness.send(seat, late).error.code == errors.ERROR_CODE_STALE
    assert harness.movers == [MOVER_TIMEOUT]


def test_a_pause_takes_everybody_and_anybody_ends_it():
    harness = TableHarness.dealt()
    for seat in range(4):
        assert not harness.view(0).status.paused
        harness.command(seat, pause=True)
    harness.detach((harness.mover + 1) % 4)
    harness.wait(1000)
    assert harness.play().error.code == errors.ERROR_CODE_PAUSED
    harness.command(harness.mover, pause=False)
    harness.wait(59)
    assert (harness.movers, harness.game.humans()) == ([], [0, 1, 2, 3])
    assert not harness.play().HasField("error")


def test_one_refusal_ends_an_offer_to_pause():
    harness = TableHarness.dealt()
    for seat, wanted in ((0, True), (1, True), (2, False), (2, True), (3, True)):
        harness.command(seat, pause=wanted)
    assert not harness.view(0).status.paused


def test_a_pause_survives_a_crash_and_ends_after_half_an_hour():
    harness = TableHarness.dealt()
    for seat in range(4):
        harness.command(seat, pause=True)
    harness.restore()
    harness.wait(1799)
    assert harness.view(0).status.paused
    harness.wait(2)
    assert not harness.view(0).status.paused


@pytest.mark.parametrize("outage", ["table", "gateway"])
def test_our_outage_costs_no_time_and_no_seat(outage):
    harness = TableHarness.dealt()
    mover = harness.mover
    harness.wait(25)
    if outage == "table":
        harness.restore()
    else:
        for seat in range(4):
            harness.detach(seat, our_fault=True)
    harness.wait(250)
    harness.attach((mover + 1) % 4)
    harness.wait(50)
    for seat in range(4):
        harness.attach(seat)
    assert (harness.movers, harness.game.humans()) == ([], [0, 1, 2, 3])
    assert countdown(harness) == Countdown(ms=30_000, reserve_ms=60_000)


def test_dropping_ones_own_connection_gains_no_time():
    harness = TableHarness.dealt()
    harness.wait(20)
    harness.detach(harness.mover)
    harness.attach(harness.mover)
    harness.command(harness.mover, leave={})
    harness.command(harness.mover, take_back={})
    assert countdown(harness).ms == 10_000


def test_a_reload_is_no_agreement_to_a_pause_and_a_pause_refills_no_clock():
    harness = TableHarness.dealt(Rules(players=2))
    harness.command(0, pause=True)
    harness.wait(50)
    harness.detach(1)
    assert not harness.view(0).status.paused
    harness.command(0, pause=True)
    harness.wait(100)
    harness.command(0, pause=False)
    assert countdown(harness) == Countdown(ms=0, reserve_ms=40_000)


@pytest.mark.parametrize("variant", ["kozel", "sea"])
@pytest.mark.parametrize("seed", range(8))
def test_at_a_time_limit_the_deal_is_finished_and_the_better_score_wins_or_a_tie_is_dealt_again(
    variant, seed
):
    harness = TableHarness.dealt(
        Rules(variant=variant, threshold=30, target=501), seed=seed, ends_at=Timestamp(seconds=1005)
    )
    assert harness.view(0).status.limit_ms == 5000
    harness.wait(6)
    assert (harness.view(0).status.limit_ms, harness.result) == (0, None)
    harness.play_until(lambda: harness.result)
    *tied, last = (line.after.score for line in harness.game.match.score_sheet)
    assert all(score[0] == score[1] for score in tied)
    assert not harness.game.match.is_in_round
    if not harness.game.match.is_over:
        worse = (min if variant == "sea" else max)((0, 1), key=last.__getitem__)
        assert last[0] != last[1]
        assert harness.result.summary.outcome == table_pb2.Outcome(
            ending=table_pb2.ENDING_ON_TIME, goats=[worse]
        )
    assert verify(harness.result.record).ok


def test_a_limit_that_passes_between_deals_ends_the_match_then():
    harness = TableHarness.dealt(Rules(threshold=0, target=501), ends_at=Timestamp(seconds=1005))
    harness.play_until(lambda: harness.mover is None)
    harness.restore()
    harness.wait(4)
    assert harness.result is None
    harness.wait(2)
    assert harness.result.summary.outcome.ending == table_pb2.ENDING_ON_TIME
