"""Entering, results and repairs, with no server."""

from datetime import UTC, datetime
from itertools import chain

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play import entries, lifecycle
from kozel_lobby.tournaments.play.calls import calls_of
from kozel_lobby.tournaments.play.formats import standings_of
from tests.tournaments.harness import (
    NOW,
    PLAYING,
    TournamentHarness,
    ended,
    pair,
    refused,
    started,
    waiting_for,
)


def test_scenario_21_the_same_two_in_either_order_are_one_entry_and_neither_is_in_another():
    harness = TournamentHarness()
    assert (harness.enter("a", "b"), harness.enter("b", "a")) == (1, 1)
    with refused("already_entered"):
        harness.enter("a", "c")
    harness.leave("b")
    assert harness.enter("a", "c") == 2
    with refused("already_entered"):
        harness.do(admit=1)


def test_scenario_22_a_start_at_seven_in_almaty_is_at_two_in_utc():
    harness = TournamentHarness(pairs=2, local_start="2026-12-25T19:00")
    assert harness.tournament.starts_at.ToDatetime(UTC) == datetime(2026, 12, 25, 14, tzinfo=UTC)
    assert lifecycle.next_due(harness.event) == NOW + 3600
    harness.wait(3599)
    assert not harness.event.has_started
    harness.wait(1)
    assert harness.event.open_games()


@pytest.mark.parametrize(
    "chosen",
    [
        {"local_start": "19:00"},
        {"local_start": "2026-12-25T17:00"},
        {"time_zone": "../zones"},
        {"rules": {"players": 3}},
        {"rounds": 21},
        {"max_pairs": 1},
        {"round_minutes": 1},
    ],
)
def test_a_bad_setting_is_refused(chosen):
    with refused("bad_rules"):
        TournamentHarness(**chosen)


def test_the_waiting_list_fills_places_and_at_the_start_takes_those_of_pairs_that_have_not_checked_in():
    harness = TournamentHarness(pairs=6, max_pairs=3, local_start="2026-12-25T19:00", check_in_minutes=15)
    harness.leave("1b")
    assert harness.states == ["WITHDRAWN", "IN", "IN", "IN", "WAITING", "WAITING"]
    with refused("too_early"):
        entries.check_in(harness.event, "2a")
    harness.wait(lifecycle.next_due(harness.event) - NOW)
    for player in ("2a", "3b", "6a"):
        entries.check_in(harness.event, player)
    assert {player for player, call in calls_of(harness.event).items() if call} == {"4a", "4b", "5a", "5b"}
    harness.wait(900)
    assert harness.states == ["WITHDRAWN", "IN", "IN", "ABSENT", "WAITING", "IN"]


def test_a_scheduled_start_with_one_pair_waits_for_the_organiser():
    harness = TournamentHarness(pairs=1, local_start="2026-12-25T19:00")
    harness.wait(3600)
    assert (harness.tournament.paused, harness.event.has_started, lifecycle.next_due(harness.event)) == (
        True,
        False,
        None,
    )
    with refused("too_few_pairs"):
        harness.do(start=True)


@pytest.mark.parametrize(
    ("statuses", "decision", "winning_side"),
    [
        (ended("PLAYED_OUT", [1]), "PLAYED", 0),
        (ended("RESIGNED", [0]), "RESIGNED", 1),
        (ended("ON_TIME", [0]), "ON_TIME", 1),
        (ended("PLAYED_OUT", [1], gone=[0]), "PLAYED", 0),
        (ended("PLAYED_OUT", [1], gone=[0, 2]), "FORFEIT", 1),
        (ended("ABANDONED", gone=[0, 1, 2, 3]), "FORFEIT", None),
        (ended("ABANDONED"), "FORFEIT", None),
    ],
)
def test_scenario_16_each_way_that_a_match_can_end(statuses, decision, winning_side):
    harness = started()
    game = harness.games[0]
    harness.wait(1, {game.table_id: statuses})
    assert pb.Decision.Name(game.decision) == f"DECISION_{decision}"
    assert game.winner == (0 if winning_side is None else game.entries[winning_side])


def test_scenario_19_a_repeated_result_does_not_close_the_round():
    harness = started()
    for goat in (0, 0, 1):
        harness.wait(1, {harness.games[0].table_id: ended("PLAYED_OUT", [goat])})
    assert (len(harness.tournament.rounds), harness.games[0].winner) == (1, harness.games[0].entries[1])


@pytest.mark.parametrize("format_", ["SWISS", "ROUND_ROBIN", "KNOCKOUT"])
def test_scenario_20_one_withdraws_then_both_at_a_table_then_all(format_):
    harness = started(format_, 8, break_seconds=30)
    harness.wait(30)
    first, second = harness.games[:2]
    harness.leave(f"{first.entries[0]}a")
    assert (first.decision, first.winner) == (pb.DECISION_FORFEIT, first.entries[1])
    harness.wait(180, {second.table_id: waiting_for(0, 1), harness.games[2].table_id: PLAYING})
    assert (second.decision, second.winner) == (pb.DECISION_FORFEIT, 0)
    while harness.event.is_running:
        harness.leave(f"{harness.event.entries_in()[0].number}b")
    assert harness.tournament.state == pb.TOURNAMENT_STATE_FINISHED
    assert all(game.decision for game in harness.games)
    assert (lifecycle.next_due(harness.event), any(calls_of(harness.event).values())) == (None, False)


def test_a_no_show_forfeits_but_not_through_a_pause_or_our_outage_and_may_come_back():
    harness = started(rounds=3)
    game = harness.games[0]
    statuses = {game.table_id: waiting_for(1)}
    harness.wait(179, statuses)
    harness.wait(600, statuses, late_by=598)
    harness.do(pause=True)
    harness.wait(600, statuses)
    harness.do(pause=False)
    harness.wait(179, statuses)
    assert not game.decision
    harness.wait(1, statuses)
    absent = game.entries[1]
    assert (game.winner, harness.states[absent - 1]) == (game.entries[0], "ABSENT")
    harness.enter(f"{absent}b", f"{absent}a")
    harness.play_round()
    assert sorted(chain(*harness.meetings)) == [1, 2, 3, 4]


def test_a_pause_holds_the_next_round_which_takes_in_a_latecomer_and_can_be_paired_again():
    harness = started(pairs=15)
    harness.do(pause=True)
    harness.play_round()
    assert (harness.event.round.state, harness.enter("x", "y"), harness.states[-1]) == (
        pb.ROUND_STATE_PAIRED,
        16,
        "WAITING",
    )
    harness.do(admit=16)
    paired = harness.meetings
    assert sorted(chain(*paired)) == list(range(1, 17))
    harness.do(pair_again=2)
    assert harness.meetings != paired
    harness.do(pause=False)
    harness.wait(1, {harness.event.round.games[0].table_id: PLAYING})
    with refused("too_late"):
        harness.do(pair_again=2)


def test_a_knockouts_winner_can_be_corrected_until_the_next_round_is_played_in():
    harness = started("KNOCKOUT", 4, in_person=True)
    with refused("too_late"):
        harness.do(add=pair("x", "y"))
    harness.beats(1, 4)
    harness.beats(2, 3)
    assert harness.meetings == [[1, 2], [4, 3]]
    harness.beats(3, 2, round_=1)
    assert harness.meetings == [[1, 3], [4, 2]]
    assert harness.event.log[-1].before.winner == 2
    harness.beats(3, 1)
    harness.beats(3, 2, margin=7, round_=1)
    with refused("too_late"):
        harness.beats(2, 3, round_=1)
    harness.beats(4, 2)
    assert harness.places == [(1, 3), (2, 1), (3, 4), (4, 2)]
    harness.beats(1, 3)
    assert (harness.places[0], harness.tournament.state) == ((1, 1), pb.TOURNAMENT_STATE_FINISHED)


@pytest.mark.parametrize(("variant", "winner"), [("kozel", 2), ("sea", 1)])
def test_a_typed_score_names_the_winner_unless_it_is_a_tie(variant, winner):
    harness = started(pairs=2, in_person=True, rules={"variant": variant})
    with refused("no_winner"):
        harness.do(result={"round": 1, "entries": [1, 2], "score": [40, 40]})
    harness.do(result={"round": 1, "entries": [1, 2], "score": [130, 40]})
    assert [(row.entry, row.difference) for row in standings_of(harness.tournament)] == [
        (winner, 90),
        (3 - winner, -90),
    ]


def with_results(format_, *rounds_):
    """Each game is a winner, a loser and a margin."""
    harness = TournamentHarness(format_)
    for games in rounds_:
        harness.tournament.rounds.add(
            games=[
                {
                    "entries": [won, lost],
                    "winner": won,
                    "score": [101 - margin, 101],
                    "decision": "DECISION_PLAYED",
                }
                for won, lost, margin in games
            ]
        )
    return harness


def test_swiss_standings_go_by_wins_then_buchholz_then_difference():
    harness = with_results("SWISS", [(1, 2, 1), (3, 4, 90), (5, 6, 10)], [(1, 3, 1), (2, 6, 1), (4, 5, 20)])
    assert [
        (row.entry, row.wins, row.buchholz, row.difference) for row in standings_of(harness.tournament)
    ] == [
        (1, 2, 2, 2),
        (3, 1, 3, 89),
        (2, 1, 2, 0),
        (4, 1, 2, -70),
        (5, 1, 1, -10),
        (6, 0, 2, -11),
    ]


def test_round_robin_standings_go_by_wins_then_head_to_head_then_difference_and_equals_share():
    harness = with_results(
        "ROUND_ROBIN", [(2, 1, 1), (3, 4, 5)], [(1, 3, 99), (4, 2, 50)], [(1, 4, 99), (2, 3, 1)]
    )
    assert harness.places == [(1, 2), (2, 1), (3, 3), (4, 4)]
    assert with_results("ROUND_ROBIN", [(1, 2, 9)], [(2, 3, 5)], [(3, 1, 1)]).places == [
        (1, 1),
        (2, 2),
        (2, 3),
    ]


def test_a_deputy_does_all_but_appoint_and_cancel_and_each_deed_is_logged():
    harness = TournamentHarness(pairs=2)
    with refused("forbidden"):
        harness.do("deputy", start=True)
    harness.do(appoint={"id": "deputy"})
    harness.do("deputy", start=True)
    for deed in ({"cancel": True}, {"appoint": {"id": "friend"}}):
        with refused("forbidden"):
            harness.do("deputy", **deed)
    with refused("already_entered"):
        harness.do("deputy", substitute={"entry": 1, "player": {"id": "2a"}})
    harness.do("deputy", substitute={"entry": 1, "partner": 1, "player": {"id": "spare"}})
    assert {player for player, call in calls_of(harness.event).items() if call} == {"1a", "spare", "2a", "2b"}
    harness.do(cancel=True)
    with refused("tournament_over"):
        harness.beats(1, 2)
    assert [(line.by.id, line.deed.WhichOneof("kind"), line.replaced.id) for line in harness.event.log] == [
        ("boss", "appoint", ""),
        ("deputy", "start", ""),
        ("deputy", "substitute", "1b"),
        ("boss", "cancel", ""),
    ]


def test_if_nobody_at_all_comes_it_pauses_and_the_round_then_has_its_whole_time():
    harness = started(round_minutes=20)
    harness.wait(180, {game.table_id: waiting_for(0, 1) for game in harness.games})
    assert (harness.tournament.paused, harness.states) == (True, ["IN"] * 4)
    harness.wait(3000)
    harness.do(pause=False)
    assert harness.event.round.ends_at.seconds == harness.event.now + 1200


def test_an_outage_across_the_end_of_check_in_leaves_nobody_out():
    harness = TournamentHarness(pairs=3, local_start="2026-12-25T19:00", check_in_minutes=60)
    harness.wait(4000, late_by=400)
    assert (harness.tournament.paused, harness.event.has_started) == (True, False)
    harness.do(settings={"name": "Evening", "local_start": "2026-12-25T19:30"})
    harness.wait(1400)
    assert harness.event.is_running


def test_a_withdrawal_in_the_break_moves_only_its_opponent_and_not_the_start():
    harness = started(pairs=24, break_seconds=600)
    posted = harness.meetings
    harness.wait(590)
    harness.do(withdraw=posted[0][0])
    assert harness.meetings == [*posted[1:], [posted[0][1], 0]]
    harness.wait(10)
    assert harness.event.open_games()


def test_a_forfeit_can_be_reopened_even_if_it_ended_the_tournament():
    harness = started(pairs=2)
    first_table = harness.games[0].table_id
    harness.wait(180, {first_table: waiting_for(1)})
    assert harness.event.is_over
    harness.do(reopen={"round": 1, "entries": [1, 2]})
    assert (harness.states, harness.games[0].table_id not in ("", first_table)) == (["IN", "IN"], True)
    harness.play_round(max)
    assert harness.places == [(1, 2), (2, 1)]


def test_a_game_whose_result_is_erased_gets_a_rounds_whole_time():
    harness = started(round_minutes=30, rounds=1)
    harness.play_round()
    harness.wait(3600)
    harness.do(reopen={"round": 1, "entries": harness.games[0].entries})
    assert harness.event.round.ends_at.seconds == harness.event.now + 1800


def test_starting_a_round_that_has_begun_unseats_nobody():
    harness = started(round_minutes=30)
    before = harness.tournament.SerializeToString()
    harness.wait(5)
    harness.do(start=True)
    assert harness.tournament.SerializeToString() == before


def test_admitting_a_pair_revives_a_swiss_that_ran_out_of_pairs():
    harness = started(pairs=2, rounds=3)
    harness.do(withdraw=2)
    assert harness.event.is_over
    harness.do(admit=2)
    assert (len(harness.tournament.rounds), len(harness.event.open_games())) == (2, 1)


def test_a_no_show_who_is_given_the_win_plays_on_and_other_games_of_the_next_round_stand():
    harness = started("KNOCKOUT", 8)
    harness.wait(180, {harness.games[0].table_id: waiting_for(1), harness.games[1].table_id: PLAYING})
    harness.play_round(min)
    harness.wait(1, {harness.event.round.games[1].table_id: PLAYING})
    harness.beats(8, 1, round_=1)
    assert [
        (list(game.entries), game.started, bool(game.table_id)) for game in harness.event.open_games()
    ] == [
        ([8, 4], False, True),
        ([2, 3], True, True),
    ]


def test_a_final_that_both_forfeit_has_no_champion():
    harness = started("KNOCKOUT", 4, in_person=True)
    for winner, loser in ((1, 4), (2, 3), (3, 4)):
        harness.beats(winner, loser)
    harness.do(result={"round": 2, "entries": [1, 2]})
    assert harness.places == [(2, 1), (2, 2), (3, 3), (4, 4)]
