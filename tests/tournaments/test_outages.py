"""No outage of ours costs a pair a game or its place."""

import pytest

from kozel.v1.table_pb2 import STOPPER_OPERATOR
from kozel_lobby.tournaments.play import entries, lifecycle
from kozel_lobby.tournaments.play.calls import calls_of
from kozel_lobby.tournaments.play.event import Uptime
from kozel_lobby.tournaments.play.games import pair_in_round
from kozel_lobby.tournaments.play.results import TableStatus
from tests.tournaments.harness import NOW, PLAYING, TournamentHarness, ended, started, waiting_for


def wait_through(harness, seconds, down_from, down_until, statuses=None):
    """Lets time pass second by second. An outage shows only once a pulse has been missed."""
    for _ in range(seconds):
        now = harness.event.now + 1 - NOW
        if now < down_from:
            harness.event.uptime = Uptime(NOW + now, 10_000)
        elif now < down_until:
            harness.event.uptime = Uptime(NOW + down_from - 1, 10_000 if now < down_from + 3 else 0)
        else:
            harness.event.uptime = Uptime(NOW + now, now - down_until)
        harness.wait(1, statuses)


def test_an_outage_over_the_no_show_deadline_starts_the_wait_afresh_at_the_same_tables():
    harness = started(round_minutes=30)
    statuses = {game.table_id: waiting_for(1) for game in harness.games}
    wait_through(harness, 191 + 179, 179, 191, statuses)
    assert [game.table_id for game in harness.event.open_games()] == list(statuses)
    assert (harness.states, harness.tournament.paused) == (["IN"] * 4, False)
    wait_through(harness, 1, 179, 191, statuses)
    assert harness.states.count("ABSENT") == 2


def test_an_outage_that_ends_just_before_the_deadline_counts_too():
    harness = started()
    wait_through(harness, 200, 5, 178, {game.table_id: waiting_for(1) for game in harness.games})
    assert harness.states == ["IN"] * 4


def test_a_round_whose_time_an_outage_has_taken_gets_it_again():
    harness = started(round_minutes=5)
    wait_through(harness, 401, 5, 400, {game.table_id: waiting_for(0, 1) for game in harness.games})
    assert harness.event.round.ends_at.seconds == harness.event.now + 300


def test_with_one_player_seated_and_no_whole_pair_it_pauses():
    harness = started()
    one, other = (game.table_id for game in harness.games)
    harness.wait(180, {one: TableStatus(False, {1, 2, 3}, (), None), other: waiting_for(0, 1)})
    assert (harness.tournament.paused, harness.states) == (True, ["IN"] * 4)


def test_an_outage_at_the_end_of_check_in_puts_the_start_off_and_check_in_stays_open():
    harness = TournamentHarness(pairs=3, local_start="2026-12-25T18:02", check_in_minutes=1)
    wait_through(harness, 60, 118, 130)
    for player in ("1a", "2a"):
        entries.check_in(harness.event, player)
    wait_through(harness, 65, 118, 130)
    assert not harness.event.has_started
    assert lifecycle.next_due(harness.event) > harness.event.now
    wait_through(harness, 60, 118, 130)
    entries.check_in(harness.event, "3a")
    wait_through(harness, 5, 118, 130)
    assert (harness.event.is_running, harness.states) == (True, ["IN"] * 3)


def stopped_by_the_operator():
    statuses = ended("ABANDONED", score=(40, 15))
    statuses.summary.outcome.stopped_by = STOPPER_OPERATOR
    return statuses


@pytest.mark.parametrize("format_", ["SWISS", "ROUND_ROBIN", "KNOCKOUT"])
def test_a_game_that_the_operator_ends_is_called_again_with_its_whole_time(format_):
    harness = started(format_, round_minutes=30)
    game, other = harness.games
    statuses = {game.table_id: stopped_by_the_operator(), other.table_id: ended("PLAYED_OUT", goats=[0])}
    harness.wait(1700, statuses)
    harness.wait(1, statuses)
    assert (harness.event.open_games(), game.started, game.score) == ([game], False, [])
    assert game.table_id not in ("", *statuses)
    assert calls_of(harness.event)[f"{game.entries[0]}a"].table_id == game.table_id
    assert harness.event.round.ends_at.seconds == harness.event.now - 1 + 1800
    assert [list(line.deed.reopen.entries) for line in harness.event.log if line.deed.reopen.round] == [
        game.entries
    ]
    harness.wait(170, {game.table_id: waiting_for(0, 1)})
    assert harness.states == ["IN"] * 4
    harness.play_round()
    assert (game.winner, len(harness.tournament.rounds)) == (min(game.entries), 2)


def test_a_substitute_named_during_a_match_that_the_operator_ends_plays_it_again():
    harness = started(pairs=2)
    (game,) = harness.games
    harness.wait(1, {game.table_id: PLAYING})
    harness.do(substitute={"entry": 1, "partner": 0, "player": {"id": "new"}})
    harness.wait(1, {game.table_id: stopped_by_the_operator()})
    assert harness.event.is_running
    assert pair_in_round(harness.event.entry(1), 1).players[0].id == "new"
