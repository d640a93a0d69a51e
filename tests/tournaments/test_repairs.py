"""What an organiser corrects, and what follows from it."""

from itertools import chain

import pytest

from kozel_lobby.tournaments.play import entries
from kozel_lobby.tournaments.play.games import pair_in_round
from kozel_lobby.tournaments.play.ladder_corrections import corrections_of
from tests.tournaments.harness import (
    PLAYING,
    TournamentHarness,
    copy_of,
    ended,
    refused,
    started,
    waiting_for,
)


def type_round(harness):
    harness.do(start=True)
    for game in harness.event.open_games():
        harness.beats(*sorted(game.entries))


def ids(two):
    return [player.id for player in two.players]


def test_an_edit_of_what_has_changed_meanwhile_is_refused():
    harness = started(in_person=True, break_seconds=30)
    game, entry, settings = map(
        copy_of, (harness.games[0], harness.tournament.entries[0], harness.event.settings)
    )
    named = {"round": 1, "entries": game.entries}
    draw = {"draw": {"round": 1, "times_paired": 1}}
    for deed, seen, reason in (
        ({"result": named | {"score": [40, 101]}}, {"game": game}, "result_changed"),
        ({"substitute": {"entry": 1, "player": {"name": "Ян"}}}, {"entry": entry}, "entry_changed"),
        ({"settings": {"name": "Other"}}, {"settings": settings}, "settings_changed"),
    ):
        harness.do(seen=seen, **deed)
        with refused("stale", reason):
            harness.do(seen=seen, **deed)
    with refused("stale", "result_changed"):
        harness.do(seen={"game": game}, reopen=named)
    harness.do(seen={"game": harness.games[0]}, reopen=named)
    harness.do(seen=draw, pair_again=1)
    with refused("stale", "round_changed"):
        harness.do(seen=draw, pair_again=1)


def test_a_score_that_moves_in_play_does_not_make_a_form_stale():
    harness = started()
    seen = copy_of(harness.games[0])
    harness.wait(1, {seen.table_id: PLAYING._replace(score=[20, 0])})
    harness.do(seen={"game": seen}, result={"round": 1, "entries": seen.entries, "score": [20, 101]})
    assert (harness.games[0].winner, harness.games[0].score) == (seen.entries[0], [20, 101])


def test_saving_a_result_as_it_is_changes_nothing():
    harness = started()
    harness.wait(1, {harness.games[0].table_id: ended("RESIGNED", [1], score=[70, 40])})
    before = copy_of(harness.tournament)
    won, lost = harness.games[0].entries
    harness.do(result={"round": 1, "entries": [lost, won], "score": [40, 70], "winner": won})
    assert harness.tournament == before


def test_in_person_an_erased_result_of_a_withdrawn_pair_waits_for_another_and_the_pair_stays_out():
    harness = started(pairs=6, in_person=True, break_seconds=30)
    type_round(harness)
    gone, other = harness.games[0].entries
    harness.do(withdraw=gone)
    harness.do(reopen={"round": 1, "entries": [gone, other]})
    assert (harness.states[gone - 1], len(harness.event.open_games())) == ("REMOVED", 1)
    harness.beats(gone, other)
    assert len(harness.tournament.rounds) == 2
    assert gone not in chain(*harness.meetings)


def test_online_a_withdrawn_pair_forfeits_an_erased_game():
    harness = started(pairs=6, break_seconds=30)
    harness.wait(30)
    harness.play_round()
    gone, other = sorted(harness.games[0].entries)
    harness.leave(f"{gone}a")
    harness.do(reopen={"round": 1, "entries": [gone, other]})
    assert (harness.states[gone - 1], harness.games[0].winner) == ("WITHDRAWN", other)


def test_a_correction_lets_a_no_show_back_only_if_it_is_of_the_game_that_it_missed():
    harness = started(pairs=6, rounds=4)
    harness.play_round()
    missed = harness.event.round.games[0]
    harness.wait(180, {missed.table_id: waiting_for(0)})
    absent = missed.entries[0]
    harness.beats(*next(game.entries for game in harness.games if absent in game.entries), round_=1)
    assert harness.states[absent - 1] == "ABSENT"
    with refused("too_late", "later_round_played"):
        harness.do(reopen={"round": 1, "entries": harness.games[0].entries})
    harness.beats(*missed.entries)
    assert harness.states[absent - 1] == "IN"


@pytest.mark.parametrize("table", range(4))
def test_a_new_winner_in_the_break_pairs_the_next_swiss_round_again_and_a_new_score_does_not(table):
    harness = started(pairs=8, in_person=True, break_seconds=300)
    type_round(harness)
    posted = copy_of(harness.event.round)
    won, lost = sorted(harness.games[table].entries)
    harness.wait(100)
    harness.beats(won, lost, margin=7, round_=1)
    assert harness.event.round == posted
    harness.beats(lost, won, round_=1)
    winners = {game.winner for game in harness.games[:4]}
    assert all((one in winners) == (other in winners) for one, other in harness.meetings)
    assert (harness.event.round.starts_at, harness.event.log[-1].paired_again) == (posted.starts_at, 2)


def test_a_substitution_leaves_earlier_rounds_a_match_in_play_and_the_log_as_they_were():
    harness = started(rounds=3)
    harness.do(check_in=1)
    harness.play_round()
    harness.wait(1, {game.table_id: PLAYING for game in harness.event.open_games()})
    for player in ("wrong", "spare"):
        harness.do(substitute={"entry": 1, "player": {"id": player}})
    entry = harness.tournament.entries[0]
    assert [ids(pair_in_round(entry, number))[0] for number in (1, 2, 3)] == ["1a", "1a", "spare"]
    assert [ids(line.entries[0].pair)[0] for line in harness.event.log[1:]] == ["1a", "1a", "wrong"]


def test_a_name_is_corrected_in_every_round_even_after_the_end_but_not_a_replaced_players():
    harness = TournamentHarness(in_person=True, rounds=2)
    for one, other in (("Айдр", "Марат"), ("Ким", "Ли")):
        harness.do(add={"players": [{"name": one}, {"name": other}]})
    type_round(harness)
    harness.do(substitute={"entry": 1, "partner": 1, "player": {"name": "Ержн"}})
    type_round(harness)
    harness.do(
        rename={"entry": 1, "pair": {"name": "Барыс", "players": [{"name": "Айдар"}, {"name": "Ержан"}]}}
    )
    rounds = [pair_in_round(harness.tournament.entries[0], number) for number in (1, 2)]
    assert [(two.name, *(one.name for one in two.players)) for two in rounds] == [
        ("Барыс", "Айдар", "Марат"),
        ("Барыс", "Айдар", "Ержан"),
    ]
    assert harness.event.is_over


def test_a_deleted_entry_frees_its_place_and_its_players():
    harness = TournamentHarness(pairs=3, max_pairs=2)
    harness.do(delete=1)
    assert (harness.enter("1a", "1b"), harness.states) == (4, ["DELETED", "IN", "IN", "WAITING"])
    with refused("not_found", "entry_deleted"):
        harness.do(admit=1)


@pytest.mark.parametrize("break_seconds", [0, 30])
@pytest.mark.parametrize("format_", ["SWISS", "ROUND_ROBIN", "KNOCKOUT"])
def test_an_entry_can_be_deleted_after_the_start_until_it_has_played(format_, break_seconds):
    harness = started(format_, 6, in_person=True, break_seconds=break_seconds)
    harness.do(delete=6)
    while harness.event.is_running:
        type_round(harness)
    assert sorted(entry for _, entry in harness.places) == [1, 2, 3, 4, 5]
    assert harness.places[0] == (1, 1)
    with refused("too_late", "entry_has_played"):
        harness.do(delete=1)


def test_a_finished_swiss_takes_one_more_round_once():
    harness = started(pairs=6, rounds=1)
    harness.play_round()
    harness.do(add_round=2)
    assert (harness.tournament.rounds_planned, len(harness.event.open_games())) == (2, 3)
    harness.play_round()
    with refused("stale", "round_changed"):
        harness.do(add_round=2)


def test_whatever_would_end_or_reopen_it_asks_first_but_the_last_result_does_not():
    harness = started(pairs=2, rounds=2, in_person=True, break_seconds=30)
    type_round(harness)
    for deed in ({"withdraw": 1}, {"settings": {"name": "Evening", "rounds": 1}}):
        with refused("too_early", "would_end"):
            harness.do(ask_first=True, **deed)
    last = {"round": 2, "entries": [1, 2], "score": [1, 101]}
    harness.do(ask_first=True, result=last)
    for deed in ({"reopen": last}, {"add_round": 3}):
        with refused("too_early", "would_reopen"):
            harness.do(ask_first=True, **deed)
    harness.do(ask_first=True, result=last | {"score": [101, 1]})
    assert harness.event.is_over


@pytest.mark.parametrize("check_in_minutes", [0, 30])
def test_a_pair_that_withdraws_and_enters_again_goes_to_the_end_of_the_waiting_list(check_in_minutes):
    harness = TournamentHarness(pairs=5, max_pairs=2, check_in_minutes=check_in_minutes)
    harness.leave("1a")
    harness.enter("1a", "1b")
    harness.enter("x", "y")
    harness.leave("2a")
    assert harness.states == ["WAITING", "WITHDRAWN", "IN", "IN", "WAITING", "WAITING"]
    if check_in_minutes:
        harness.tournament.entries[2].checked_in = False
        assert [entry.number for entry in entries.ready_to_start(harness.event)] == [4, 5]


def test_the_ladder_is_owed_what_the_tournament_says_less_what_the_tables_said():
    harness = started(pairs=2, rounds=2)
    one, two = ("1a", "1b"), ("2a", "2b")

    def owed():
        return corrections_of(harness.tournament, harness.event.log)

    harness.play_round(min)
    assert owed() == {}
    for _ in range(2):
        harness.beats(2, 1, round_=1)
        assert owed() == {one: (-1, 1), two: (1, -1)}
    harness.do(substitute={"entry": 1, "player": {"id": "spare"}})
    harness.do(reopen={"round": 1, "entries": [1, 2]})
    assert owed() == {one: (-1, 0), two: (0, -1)}
    side = list(harness.games[0].entries).index(2)
    harness.wait(1, {harness.games[0].table_id: ended("PLAYED_OUT", [1 - side], gone=[side, side + 2])})
    assert owed() == {one: (-1, 0), ("1b", "spare"): (1, -1), two: (-1, 0)}
