"""What an organiser corrects, and what follows from it."""

from itertools import chain

import pytest

from kozel_lobby.tournaments.play import entries
from kozel_lobby.tournaments.play.event import pair_in_round
from kozel_lobby.tournaments.play.ladder_corrections import corrections_of
from tests.tournaments.hall import PLAYING, Hall, copy_of, ended, refused, started, waiting_for


def type_round(hall):
    hall.do(start=True)
    for game in hall.event.open_games():
        hall.beats(*sorted(game.entries))


def ids(two):
    return [player.id for player in two.players]


def test_an_edit_of_what_has_changed_meanwhile_is_refused():
    hall = started(in_person=True, break_seconds=30)
    game, entry, settings = map(copy_of, (hall.games[0], hall.tournament.entries[0], hall.event.settings))
    named = {"round": 1, "entries": game.entries}
    draw = {"draw": {"round": 1, "times_paired": 1}}
    for deed, seen, reason in (
        ({"result": named | {"score": [40, 101]}}, {"game": game}, "result_changed"),
        ({"substitute": {"entry": 1, "player": {"name": "Ян"}}}, {"entry": entry}, "entry_changed"),
        ({"settings": {"name": "Other"}}, {"settings": settings}, "settings_changed"),
    ):
        hall.do(seen=seen, **deed)
        with refused("stale", reason):
            hall.do(seen=seen, **deed)
    with refused("stale", "result_changed"):
        hall.do(seen={"game": game}, reopen=named)
    hall.do(seen={"game": hall.games[0]}, reopen=named)
    hall.do(seen=draw, pair_again=1)
    with refused("stale", "round_changed"):
        hall.do(seen=draw, pair_again=1)


def test_a_score_that_moves_in_play_does_not_make_a_form_stale():
    hall = started()
    seen = copy_of(hall.games[0])
    hall.wait(1, {seen.table_id: PLAYING._replace(score=[20, 0])})
    hall.do(seen={"game": seen}, result={"round": 1, "entries": seen.entries, "score": [20, 101]})


def test_saving_a_result_as_it_is_changes_nothing():
    hall = started()
    hall.wait(1, {hall.games[0].table_id: ended("RESIGNED", [1], score=[70, 40])})
    before = copy_of(hall.tournament)
    won, lost = hall.games[0].entries
    hall.do(result={"round": 1, "entries": [lost, won], "score": [40, 70], "winner": won})
    assert hall.tournament == before


def test_in_person_an_erased_result_of_a_withdrawn_pair_waits_for_another_and_the_pair_stays_out():
    hall = started(pairs=6, in_person=True, break_seconds=30)
    type_round(hall)
    gone, other = hall.games[0].entries
    hall.do(withdraw=gone)
    hall.do(reopen={"round": 1, "entries": [gone, other]})
    assert (hall.states[gone - 1], len(hall.event.open_games())) == ("REMOVED", 1)
    hall.beats(gone, other)
    assert len(hall.tournament.rounds) == 2
    assert gone not in chain(*hall.meetings)


def test_online_a_withdrawn_pair_forfeits_an_erased_game():
    hall = started(pairs=6, break_seconds=30)
    hall.wait(30)
    hall.play_round()
    gone, other = sorted(hall.games[0].entries)
    hall.leave(f"{gone}a")
    hall.do(reopen={"round": 1, "entries": [gone, other]})
    assert (hall.states[gone - 1], hall.games[0].winner) == ("WITHDRAWN", other)


def test_a_correction_lets_a_no_show_back_only_if_it_is_of_the_game_that_it_missed():
    hall = started(pairs=6, rounds=4)
    hall.play_round()
    missed = hall.event.round.games[0]
    hall.wait(180, {missed.table_id: waiting_for(0)})
    absent = missed.entries[0]
    hall.beats(*next(game.entries for game in hall.games if absent in game.entries), round_=1)
    assert hall.states[absent - 1] == "ABSENT"
    with refused("too_late", "later_round_played"):
        hall.do(reopen={"round": 1, "entries": hall.games[0].entries})
    hall.beats(*missed.entries)
    assert hall.states[absent - 1] == "IN"


@pytest.mark.parametrize("table", range(4))
def test_a_new_winner_in_the_break_pairs_the_next_swiss_round_again_and_a_new_score_does_not(table):
    hall = started(pairs=8, in_person=True, break_seconds=300)
    type_round(hall)
    posted = copy_of(hall.event.round)
    won, lost = sorted(hall.games[table].entries)
    hall.wait(100)
    hall.beats(won, lost, margin=7, round_=1)
    assert hall.event.round == posted
    hall.beats(lost, won, round_=1)
    winners = {game.winner for game in hall.games[:4]}
    assert all((one in winners) == (other in winners) for one, other in hall.meetings)
    assert (hall.event.round.starts_at, hall.event.log[-1].paired_again) == (posted.starts_at, 2)


def test_a_substitution_leaves_earlier_rounds_a_match_in_play_and_the_log_as_they_were():
    hall = started(rounds=3)
    hall.do(check_in=1)
    hall.play_round()
    hall.wait(1, {game.table_id: PLAYING for game in hall.event.open_games()})
    for player in ("wrong", "spare"):
        hall.do(substitute={"entry": 1, "player": {"id": player}})
    entry = hall.tournament.entries[0]
    assert [ids(pair_in_round(entry, number))[0] for number in (1, 2, 3)] == ["1a", "1a", "spare"]
    assert [ids(line.entries[0].pair)[0] for line in hall.event.log[1:]] == ["1a", "1a", "wrong"]


def test_a_name_is_corrected_in_every_round_even_after_the_end_but_not_a_replaced_players():
    hall = Hall(in_person=True, rounds=2)
    for one, other in (("Айдр", "Марат"), ("Ким", "Ли")):
        hall.do(add={"players": [{"name": one}, {"name": other}]})
    type_round(hall)
    hall.do(substitute={"entry": 1, "partner": 1, "player": {"name": "Ержн"}})
    type_round(hall)
    hall.do(rename={"entry": 1, "pair": {"name": "Барыс", "players": [{"name": "Айдар"}, {"name": "Ержан"}]}})
    rounds = [pair_in_round(hall.tournament.entries[0], number) for number in (1, 2)]
    assert [(two.name, *(one.name for one in two.players)) for two in rounds] == [
        ("Барыс", "Айдар", "Марат"),
        ("Барыс", "Айдар", "Ержан"),
    ]
    assert hall.event.is_over


def test_a_deleted_entry_frees_its_place_and_its_players():
    hall = Hall(pairs=3, max_pairs=2)
    hall.do(delete=1)
    assert (hall.enter("1a", "1b"), hall.states) == (4, ["DELETED", "IN", "IN", "WAITING"])
    with refused("not_found", "entry_deleted"):
        hall.do(admit=1)


@pytest.mark.parametrize("break_seconds", [0, 30])
@pytest.mark.parametrize("format_", ["SWISS", "ROUND_ROBIN", "KNOCKOUT"])
def test_an_entry_can_be_deleted_after_the_start_until_it_has_played(format_, break_seconds):
    hall = started(format_, 6, in_person=True, break_seconds=break_seconds)
    hall.do(delete=6)
    while hall.event.is_running:
        type_round(hall)
    assert sorted(entry for _, entry in hall.places) == [1, 2, 3, 4, 5]
    assert hall.places[0] == (1, 1)
    with refused("too_late", "entry_has_played"):
        hall.do(delete=1)


def test_a_finished_swiss_takes_one_more_round_once():
    hall = started(pairs=6, rounds=1)
    hall.play_round()
    hall.do(add_round=2)
    assert (hall.tournament.rounds_planned, len(hall.event.open_games())) == (2, 3)
    hall.play_round()
    with refused("stale", "round_changed"):
        hall.do(add_round=2)


def test_whatever_would_end_or_reopen_it_asks_first_but_the_last_result_does_not():
    hall = started(pairs=2, rounds=2, in_person=True, break_seconds=30)
    type_round(hall)
    for deed in ({"withdraw": 1}, {"settings": {"name": "Evening", "rounds": 1}}):
        with refused("too_early", "would_end"):
            hall.do(ask_first=True, **deed)
    last = {"round": 2, "entries": [1, 2], "score": [1, 101]}
    hall.do(ask_first=True, result=last)
    for deed in ({"reopen": last}, {"add_round": 3}):
        with refused("too_early", "would_reopen"):
            hall.do(ask_first=True, **deed)
    hall.do(ask_first=True, result=last | {"score": [101, 1]})
    assert hall.event.is_over


@pytest.mark.parametrize("check_in_minutes", [0, 30])
def test_a_pair_that_withdraws_and_enters_again_goes_to_the_end_of_the_waiting_list(check_in_minutes):
    hall = Hall(pairs=5, max_pairs=2, check_in_minutes=check_in_minutes)
    hall.leave("1a")
    hall.enter("1a", "1b")
    hall.enter("x", "y")
    hall.leave("2a")
    assert hall.states == ["WAITING", "WITHDRAWN", "IN", "IN", "WAITING", "WAITING"]
    if check_in_minutes:
        hall.tournament.entries[2].checked_in = False
        assert [entry.number for entry in entries.ready_to_start(hall.event)] == [4, 5]


def test_the_ladder_is_owed_what_the_tournament_says_less_what_the_tables_said():
    hall = started(pairs=2, rounds=2)
    one, two = ("1a", "1b"), ("2a", "2b")

    def owed():
        return corrections_of(hall.tournament, hall.event.log)

    hall.play_round(min)
    assert owed() == {}
    for _ in range(2):
        hall.beats(2, 1, round_=1)
        assert owed() == {one: (-1, 1), two: (1, -1)}
    hall.do(substitute={"entry": 1, "player": {"id": "spare"}})
    hall.do(reopen={"round": 1, "entries": [1, 2]})
    assert owed() == {one: (-1, 0), two: (0, -1)}
    side = list(hall.games[0].entries).index(2)
    hall.wait(1, {hall.games[0].table_id: ended("PLAYED_OUT", [1 - side], gone=[side, side + 2])})
    assert owed() == {one: (-1, 0), ("1b", "spare"): (1, -1), two: (-1, 0)}
