"""Winners-stay, case by case."""

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play import lifecycle
from kozel_lobby.tournaments.play.calls import calls_of
from kozel_lobby.tournaments.play.event import Uptime, seconds_of
from kozel_lobby.tournaments.play.formats import standings_of
from kozel_lobby.tournaments.play.games import entries_of, game_at_table
from kozel_lobby.tournaments.play.results import TableStatus
from kozel_lobby.tournaments.play.winners_stay import line
from tests.tournaments.harness import NOW, PLAYING, copy_of, ended, refused, waiting_for
from tests.tournaments.line_harness import LineHarness

HOUR = 3600


def in_person(entries, **chosen):
    return LineHarness(entries, in_person=True, **chosen)


def test_the_winners_stay_and_the_losers_go_to_the_end_of_the_line():
    evening = in_person(4)
    assert (evening.seats, evening.waiting) == ([[1, 2]], [3, 4])
    evening.win(2)
    assert (evening.seats, evening.waiting) == ([[3, 2]], [4, 1])
    evening.win(2)
    evening.win(4)
    assert (evening.seats, evening.waiting) == ([[4, 1]], [3, 2])
    assert game_at_table(evening.event.round, 1) == 4


def test_the_standings_go_by_wins_then_the_longest_run_and_who_has_not_played_has_no_place():
    evening = in_person(2)
    for winner in (1, 2, 2, 1):
        evening.win(winner)
    evening.join()
    rows = [
        (row.place, row.entry, row.wins, row.losses, row.longest_run, row.present_run)
        for row in standings_of(evening.tournament)
    ]
    assert rows == [(1, 2, 2, 2, 2, 0), (2, 1, 2, 2, 1, 1), (0, 3, 0, 0, 0, 0)]


def test_two_that_meet_again_are_told_apart_by_the_games_place():
    evening = in_person(2)
    evening.win(1)
    with refused("bad_request"):
        evening.beats(1, 2)
    with refused("stale", "result_changed"):
        evening.do(seen={"game": {}}, result={"round": 1, "game": 1, "entries": [1, 2], "winner": 2})
    with refused("not_found"):
        evening.do(result={"round": 1, "game": 3, "entries": [1, 2], "winner": 2})
    assert [game.winner for game in evening.games] == [1, 0]


def test_with_nobody_waiting_the_losers_change_tables():
    evening = in_person(4, tables=2)
    evening.win(1)
    assert (evening.seats, evening.waiting) == ([[1, 0], [3, 4]], [2])
    evening.win(3)
    assert (evening.seats, evening.waiting) == ([[1, 4], [3, 2]], [])


def test_an_organiser_can_seat_the_same_two_again():
    evening = in_person(4, tables=2)
    evening.win(1)
    evening.do(start=True)
    assert [list(game.entries) for game in evening.event.open_games()] == [[3, 4], [1, 2]]


def test_three_tables_that_end_together_all_get_new_opponents():
    evening = in_person(6, tables=3)
    evening.do(pause=True)
    for winner in (1, 3, 5):
        evening.win(winner)
    assert evening.event.open_games() == []
    evening.do(pause=False)
    assert evening.seats == [[1, 6], [3, 2], [5, 4]]


def test_winners_who_wait_at_two_tables_are_brought_together():
    evening = in_person(4, tables=2)
    evening.win(1)
    evening.do(withdraw=2)
    evening.do(withdraw=4)
    assert evening.seats == [[1, 3], [0, 0]]


def test_a_table_is_added_at_once_and_taken_away_after_its_game():
    evening = in_person(6)
    evening.set(tables=2)
    assert (evening.seats, evening.waiting) == ([[1, 2], [3, 4]], [5, 6])
    evening.set(tables=1)
    assert evening.seats == [[1, 2], [3, 4]]
    evening.win(4)
    assert (evening.seats, evening.waiting) == ([[1, 2]], [4, 5, 6, 3])


def test_the_next_two_who_came_alone_make_a_pair_and_take_turns_to_sit_out():
    evening = in_person(5, partners="PARTNERS_DRAWN")
    holders = evening.seats[0][::2]
    sat_out = []
    for _ in range(6):
        [next_in_line] = evening.waiting
        sat_out.append(next_in_line)
        evening.win(holders[0])
        assert evening.seats[0][::2] == holders
        assert evening.seats[0][1] == next_in_line
    assert len(set(sat_out)) == 3
    assert all(sat_out.count(entry) == 2 for entry in sat_out)


def test_with_changing_partners_the_winners_stay_on_opposite_sides():
    evening = in_person(6, partners="PARTNERS_CHANGING")
    for _ in range(5):
        winners, coming = set(evening.seats[0][::2]), set(evening.waiting)
        evening.win(min(winners))
        for side in (set(evening.seats[0][::2]), set(evening.seats[0][1::2])):
            assert len(side & winners) == len(side & coming) == 1


def test_it_can_start_empty_and_online_people_come_and_go_by_themselves():
    evening = LineHarness(0)
    for _ in range(3):
        evening.join()
    assert (evening.seats, evening.waiting) == ([[1, 2]], [3])
    evening.leave("1a")
    assert (evening.seats, evening.waiting) == ([[3, 2]], [])
    evening.enter("1a", "1b")
    assert evening.waiting == [1]
    assert not any(row.wins or row.losses for row in standings_of(evening.tournament))


def test_past_the_limit_a_pair_takes_the_next_place_that_falls_free():
    evening = LineHarness(3, max_pairs=3)
    evening.join()
    assert (evening.states[3], evening.waiting) == ("WAITING", [3])
    evening.leave("3a")
    assert (evening.states[3], evening.waiting) == ("IN", [4])


def test_a_pair_that_leaves_its_match_loses_it():
    evening = LineHarness(3)
    evening.report(1, PLAYING)
    evening.leave("1a")
    assert (evening.games[0].decision, evening.games[0].winner) == (pb.DECISION_FORFEIT, 2)
    assert evening.seats == [[3, 2]]


def test_nothing_stops_a_rated_match():
    evening = LineHarness(3, rated=True)
    evening.report(1, PLAYING)
    evening.leave("1a")
    with refused("too_early", "rated_match_in_play"):
        evening.do(finish=True)
    assert (evening.seats, evening.games[0].decision) == ([[1, 2]], 0)
    evening.report(1, ended("PLAYED_OUT", goats=[1], score=[0, 101]))
    assert (evening.games[0].winner, evening.seats) == (1, [[3, 2]])


def test_one_who_came_alone_leaves_a_match_to_their_partner():
    evening = LineHarness(6, partners="PARTNERS_DRAWN")
    leaver, _, partner, _ = evening.seats[0]
    evening.report(1, PLAYING)
    evening.leave(f"{leaver}a")
    evening.report(1, ended("PLAYED_OUT", goats=[1], score=[0, 101], gone=[0]))
    assert evening.games[0].winner == leaver
    assert partner in evening.seats[0]
    assert leaver not in [*evening.seats[0], *evening.waiting]


def test_a_corrected_winner_changes_places_with_the_true_one():
    evening = in_person(5, tables=2)
    evening.win(1)
    evening.win(3)
    assert (evening.seats, evening.waiting) == ([[1, 5], [3, 2]], [4])
    evening.win(2, place=1)
    assert (evening.seats, evening.waiting) == ([[2, 5], [3, 1]], [4])


def test_a_correction_moves_nobody_once_they_have_played_again():
    evening = in_person(4)
    evening.win(1)
    evening.win(1)
    seats, waiting = evening.seats, evening.waiting
    evening.win(2, place=1)
    assert (evening.seats, evening.waiting) == (seats, waiting)
    assert {row.entry: row.wins for row in standings_of(evening.tournament)} == {1: 1, 2: 1, 3: 0, 4: 0}


def test_a_game_whose_table_keeps_a_sheet_outlasts_a_correction_a_leaver_and_the_end():
    evening = in_person(4)
    evening.win(1)
    kept = evening.game_at(1)
    kept.sheet.rounds.add()
    kept.sheet.entries[:], kept.score[:] = [1, 3], [20, 104]
    evening.win(2, place=1)
    with refused("too_late", "entry_has_played"):
        evening.do(delete=3)
    evening.do(withdraw=3)
    assert (evening.seats, len(evening.game_at(1).sheet.rounds)) == ([[1, 3]], 1)
    evening.do(finish=True)
    assert (evening.games[1].decision, evening.games[1].score) == (pb.DECISION_VOID, [20, 104])


def test_a_winner_named_after_nobody_came_gets_the_table_back():
    evening = in_person(4)
    evening.do(result={"round": 1, "game": 1, "entries": [1, 2]})
    assert (evening.seats, evening.waiting) == ([[3, 4]], [1, 2])
    evening.win(2, place=1)
    assert (evening.seats, evening.waiting) == ([[3, 2]], [4, 1])


def test_erasing_results_from_the_last_puts_everybody_back():
    evening = in_person(4)
    evening.win(1)
    evening.win(3)
    evening.erase(2)
    assert (evening.seats, evening.waiting) == ([[1, 3]], [4, 2])
    evening.erase(1)
    assert (evening.seats, evening.waiting) == ([[1, 2]], [3, 4])
    assert evening.event.open_games() == [evening.games[0]]


def test_an_older_result_is_struck_out_and_can_be_typed_again():
    evening = in_person(3)
    evening.win(1)
    evening.win(1)
    seats = evening.seats
    evening.erase(1)
    assert (evening.games[0].decision, evening.seats) == (pb.DECISION_VOID, seats)
    assert standings_of(evening.tournament)[0].wins == 1
    evening.win(1, place=1)
    assert (standings_of(evening.tournament)[0].longest_run, evening.seats) == (2, seats)
    assert not evening.event.log[-1].HasField("before")


def test_each_table_has_its_own_break_and_its_own_wait():
    evening = LineHarness(5, tables=2, break_seconds=30)
    assert not any(calls_of(evening.event).values())
    evening.wait(30)
    evening.report(1, ended("PLAYED_OUT", goats=[1], score=[0, 101]), after=60)
    assert calls_of(evening.event)["5a"] is None
    evening.wait(30)
    assert calls_of(evening.event)["5a"].table_id == evening.game_at(1).table_id
    tables = {evening.game_at(1).table_id: waiting_for(1), evening.game_at(2).table_id: waiting_for(0)}
    evening.wait(90, tables)
    assert evening.states == ["IN", "IN", "ABSENT", "IN", "IN"]
    assert (evening.games[1].decision, evening.games[1].winner) == (pb.DECISION_FORFEIT, 4)
    assert evening.seats == [[1, 5], [2, 4]]
    evening.enter("3a", "3b")
    assert evening.waiting == [3]


def test_one_who_came_alone_and_is_missing_is_replaced_at_no_cost_to_the_others():
    evening = LineHarness(5, partners="PARTNERS_DRAWN")
    [[a, b, absent, d]], [waiting] = evening.seats, evening.waiting
    evening.report(1, TableStatus(False, {2}, (), None), after=180)
    assert evening.states[absent - 1] == "ABSENT"
    assert evening.seats == [[a, b, waiting, d]]
    assert not any(row.wins or row.losses for row in standings_of(evening.tournament))


def test_if_neither_pair_comes_nobody_loses_and_the_line_stays_open():
    evening = LineHarness(2)
    evening.report(1, waiting_for(0, 1), after=180)
    assert (evening.states, standings_of(evening.tournament)) == (["ABSENT", "ABSENT"], [])
    evening.join()
    evening.enter("1a", "1b")
    assert (evening.seats, bool(evening.game_at(1).table_id)) == ([[3, 1]], True)


@pytest.mark.parametrize("cause", ["outage", "lobby", "pause"])
def test_an_outage_or_a_pause_starts_the_wait_afresh(cause):
    evening = LineHarness(3, round_minutes=10)
    first = evening.game_at(1).table_id
    if cause == "outage":
        evening.event.uptime = Uptime(seconds=1)
    if cause == "pause":
        evening.do(pause=True)
    evening.report(1, waiting_for(1), after=400, late_by=400 if cause == "lobby" else 0)
    evening.do(pause=False)
    evening.event.uptime = Uptime()
    assert evening.game_at(1).table_id != first
    assert seconds_of(evening.event.round.ends_at) == evening.event.now + 600
    evening.report(1, waiting_for(1), after=170)
    assert evening.states == ["IN"] * 3
    evening.report(1, waiting_for(1), after=10)
    assert evening.states == ["IN", "ABSENT", "IN"]


def test_a_lost_match_is_played_again_by_the_same_four_even_after_the_line_has_closed():
    evening = LineHarness(9, tables=2, partners="PARTNERS_DRAWN")
    before = copy_of(evening.game_at(2))
    evening.do(close_line=True)
    evening.report(2, PLAYING._replace(lost=True), after=900)
    again = evening.game_at(2)
    assert (entries_of(again), again.table, again.started) == (entries_of(before), 2, False)
    assert again.table_id not in ("", before.table_id)
    assert (evening.event.log[-1].match_lost, evening.event.log[-1].deed.reopen.game) == (True, 2)


def test_a_closed_line_lets_the_games_that_are_on_finish():
    evening = LineHarness(5, tables=2, line_minutes=60)
    for table in (1, 2):
        evening.report(table, PLAYING)
    evening.wait(HOUR)
    with refused("too_late", "line_closed"):
        evening.join()
    evening.win(1)
    evening.wait(3 * HOUR)
    assert (evening.event.is_running, len(evening.games)) == (True, 2)
    evening.win(3)
    assert evening.tournament.state == pb.TOURNAMENT_STATE_FINISHED


def test_a_forgotten_one_ends_by_itself_and_still_takes_its_last_result():
    evening = in_person(3)
    evening.do(pause=True)
    while due := lifecycle.next_due(evening.event):
        assert due > evening.event.now
        evening.wait(due - evening.event.now)
    assert (evening.tournament.state, evening.event.now) == (pb.TOURNAMENT_STATE_FINISHED, NOW + 14 * HOUR)
    evening.win(2, place=1)
    assert (evening.event.is_over, evening.places[0]) == (True, (1, 2))


def test_the_closing_time_follows_the_settings():
    evening = in_person(3, line_minutes=60)
    evening.set(line_minutes=90)
    assert lifecycle.next_due(evening.event) == NOW + 1.5 * HOUR


def test_one_that_was_ended_by_mistake_goes_on_as_it_stood():
    evening = in_person(4)
    evening.win(2)
    evening.do(finish=True)
    assert [game.decision for game in evening.games] == [pb.DECISION_TYPED, pb.DECISION_VOID]
    for deed in ({"finish": True}, {"close_line": True}, {"admit": 1}):
        with refused("tournament_over"):
            evening.do(**deed)
    evening.wait(24 * HOUR)
    evening.do(close_line=False)
    assert (evening.seats, evening.waiting, len(evening.event.open_games())) == ([[3, 2]], [4, 1], 1)


def test_the_line_closes_at_the_limit_on_games(monkeypatch):
    monkeypatch.setattr(line, "MAX_GAMES", 3)
    evening = in_person(2)
    for _ in range(3):
        evening.win(1)
    assert (evening.event.is_over, len(evening.games)) == (True, 3)
    with refused("too_many", "too_many_games"):
        evening.do(close_line=False)


def test_repairs_that_belong_to_rounds_are_refused():
    evening = LineHarness(4)
    with refused("bad_request"):
        evening.do(pair_again=1)
    evening.do(delete=2)
    assert (evening.seats, evening.waiting) == ([[1, 3]], [4])
    evening.win(1)
    with refused("too_late", "entry_has_played"):
        evening.do(delete=3)
    with refused("too_late", "no_substitutes_in_line"):
        evening.do(substitute={"entry": 3, "player": {"id": "new"}})
    for setting in ({"tables": 129}, {"line_minutes": 721}):
        with refused("bad_rules"):
            evening.set(**setting)
