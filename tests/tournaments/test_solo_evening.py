"""An evening of people who entered alone: its standings, its mishaps and its repairs."""

import random
from contextlib import suppress

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import RefusedError
from kozel_lobby.tournaments.play.calls import calls_of
from kozel_lobby.tournaments.play.formats import standings_of
from kozel_lobby.tournaments.play.games import entries_of, is_table, side_of
from kozel_lobby.tournaments.play.ladder_corrections import corrections_of
from kozel_lobby.tournaments.play.results import TableStatus
from kozel_lobby.tournaments.play.solo.lists import with_partners
from kozel_lobby.tournaments.store import stored_format_of
from tests.tournaments.harness import PLAYING, TournamentHarness, alone, ended, pair, refused
from tests.tournaments.random_deeds import NEWS, any_deed, check_sound


def rows(harness):
    return {row.entry: row for row in standings_of(harness.tournament)}


def record(harness, number):
    row = rows(harness)[number]
    return row.wins, row.losses, row.rests


def missing(*seats):
    return TableStatus(False, set(seats), (), None)


def test_a_round_sat_out_counts_as_ones_average_game():
    harness = alone(5, rounds=4)
    (lucky,) = entries_of(harness.games[1])
    harness.play_round()
    for wins in (True, True, False):
        game = harness.event.open_games()[0]
        winner = game.entries[(lucky in side_of(game, 1)) == wins]
        harness.play_round(lambda _, winner=winner: winner)
    row = rows(harness)[lucky]
    assert (row.wins, row.losses, row.rests, row.difference) == (2, 1, 1, 68)
    assert row.points == pytest.approx(8 / 3)
    merits = [(row.points, row.difference) for row in standings_of(harness.tournament)]
    assert merits == sorted(merits, reverse=True)


def test_a_latecomer_gets_nothing_for_the_rounds_missed():
    harness = alone(8, rounds=2)
    harness.do(add=pair("late"))
    harness.play_round()
    game = next(game for game in harness.event.open_games() if 9 in entries_of(game))
    harness.play_round(lambda two: two[9 in side_of(game, 1)])
    assert (rows(harness)[9].points, record(harness, 9)) == (1, (1, 0, 0))


def test_whoever_only_sat_out_is_not_on_the_podium():
    harness = alone(5, rounds=1)
    idle = harness.games[-1].entries[0]
    harness.play_round()
    assert harness.event.is_over
    assert [place for place, _ in harness.places] == [1, 1, 3, 3, 0]
    assert harness.places[-1] == (0, idle)


def test_whoever_left_without_a_game_is_below_those_who_lost():
    harness = alone(5, rounds=1)
    idle = harness.games[1].entries[0]
    harness.leave(f"p{idle}")
    harness.play_round()
    assert harness.places[-1] == (0, idle)


def test_drawn_partners_share_a_place_and_the_next_two_are_second():
    harness = alone(8, "DRAWN", rounds=3)
    while harness.event.is_running:
        harness.play_round()
    assert [place for place, _ in harness.places] == [1, 1, 2, 2, 3, 3, 4, 4]


def test_all_four_are_called_and_whoever_sits_out_is_not():
    harness = alone(5)
    called = {one for one, call in calls_of(harness.event).items() if call}
    assert called == {f"p{number}" for number in entries_of(harness.games[0])}


@pytest.mark.parametrize("seat", range(4))
def test_a_no_show_costs_the_partner_nothing(seat):
    harness = alone(8)
    game, other = harness.games
    ours = side_of(game, seat % 2)
    absent, partner = ours[seat // 2], ours[1 - seat // 2]
    harness.wait(181, {game.table_id: missing(seat), other.table_id: ended("PLAYED_OUT", [0])})
    assert [number for number, state in enumerate(harness.states, 1) if state != "IN"] == [absent]
    assert (record(harness, absent), record(harness, partner)) == ((0, 1, 0), (0, 0, 1))
    assert [record(harness, one) for one in side_of(game, 1 - seat % 2)] == [(1, 0, 0)] * 2
    assert partner in entries_of(harness.event.open_games()[0])
    harness.enter(f"p{absent}")
    assert harness.states == ["IN"] * 8


def test_with_one_missing_on_each_side_nobody_wins_and_those_who_came_lose_nothing():
    harness = alone(8)
    game, other = harness.games
    harness.wait(181, {game.table_id: missing(0, 3), other.table_id: PLAYING})
    assert (game.winner, sorted(game.excused)) == (0, sorted([game.partners[0], game.entries[1]]))


def test_a_typed_score_shows_that_the_no_show_was_there():
    harness = alone(8)
    game, other = harness.games
    harness.wait(181, {game.table_id: missing(2), other.table_id: PLAYING})
    harness.beats(*game.entries[::-1])
    assert harness.states == ["IN"] * 8
    assert [record(harness, one) for one in side_of(game, 0)] == [(0, 1, 0)] * 2


def test_a_match_in_play_goes_on_when_one_of_the_four_withdraws():
    harness = alone(8)
    game = harness.games[0]
    harness.wait(1, {game.table_id: PLAYING})
    harness.leave(f"p{game.partners[0]}")
    assert not game.decision
    harness.wait(1, {game.table_id: ended("PLAYED_OUT", [1], gone=[2])})
    assert record(harness, game.entries[0]) == (1, 0, 0)


def test_erasing_keeps_the_partners_and_the_log_names_all_four():
    harness = alone(8, in_person=True)
    game = harness.games[0]
    four = entries_of(game)
    harness.beats(*game.entries[::-1])
    line = harness.event.log[-1]
    assert line.partners == game.partners[::-1]
    assert {entry.number for entry in line.entries} == set(four)
    harness.do(reopen={"round": 1, "entries": game.entries})
    assert (entries_of(game), game.decision, record(harness, four[3])) == (four, 0, (0, 0, 0))


def test_a_correction_moves_both_partners_on_the_ladder_and_draws_nothing_again():
    harness = alone(4, break_seconds=30)
    harness.do(start=True)
    game = harness.games[0]
    harness.play_round(lambda two: two[0])
    harness.beats(*game.entries[::-1], round_=1)
    first, second = (tuple(sorted(f"p{one}" for one in side_of(game, side))) for side in (0, 1))
    assert corrections_of(harness.tournament, harness.event.log) == {first: (-1, 1), second: (1, -1)}
    assert harness.event.round.times_paired == 1


@pytest.mark.parametrize("has_withdrawn", [False, True])
def test_whoever_sits_out_can_take_an_empty_seat(has_withdrawn):
    harness = alone(9, in_person=True)
    game = harness.games[0]
    leaving, coming = game.partners[1], harness.games[2].entries[0]
    if has_withdrawn:
        harness.do(withdraw=leaving)
    harness.do(substitute={"entry": leaving, "by_entry": coming})
    assert (game.partners[1], game.decision, len(harness.games)) == (coming, 0, 2)
    assert harness.states.count("IN") == 8


def test_a_substitute_takes_the_seat_and_the_drawn_partner_but_not_the_results():
    harness = alone(8, "DRAWN")
    harness.play_round()
    partner, before = harness.tournament.entries[0].drawn_partner, record(harness, 1)
    with refused("too_late", "substitute_is_playing"):
        harness.do(substitute={"entry": 1, "player": {"id": "p2"}})
    with refused("bad_request", "replaces_themselves"):
        harness.do(substitute={"entry": 1, "player": {"id": "p1"}})
    harness.do(substitute={"entry": 1, "player": {"id": "new"}})
    assert (record(harness, 1), record(harness, 9)) == (before, (0, 0, 0))
    assert calls_of(harness.event)["new"].table_id
    harness.play_round()
    assert {9, partner} in [
        set(side_of(game, side)) for game in harness.event.open_games() for side in (0, 1)
    ]


@pytest.mark.parametrize(("count", "tables"), [(8, 1), (9, 2)])
def test_the_seat_of_a_deleted_entry_goes_to_whoever_sits_out(count, tables):
    harness = alone(count, in_person=True)
    second = entries_of(harness.games[1])
    harness.do(delete=harness.games[0].partners[0])
    assert (len(harness.event.open_games()), entries_of(harness.games[1])) == (tables, second)
    assert len(rows(harness)) == count - 1


def test_somebody_who_left_and_is_added_again_has_one_row():
    harness = alone(8, in_person=True)
    harness.do(withdraw=3)
    harness.do(add=pair("p3"))
    assert harness.states == ["IN"] * 8


def test_it_takes_four_people_and_entries_of_one_kind():
    harness = TournamentHarness(partners="PARTNERS_CHANGING")
    for number in range(3):
        harness.enter(f"p{number}")
    with refused("too_few_pairs", "too_few_people"):
        harness.do(start=True)
    with refused("stale"):
        harness.enter("one", "other")
    with refused("too_late", "partners_are_set"):
        harness.do(settings={"name": "Pairs"})
    with refused("bad_rules"):
        harness.do(settings={"name": "Cup", "partners": "PARTNERS_DRAWN", "format": "FORMAT_KNOCKOUT"})
    harness.do(settings={"name": "Drawn", "partners": "PARTNERS_DRAWN"})
    assert (
        stored_format_of(harness.tournament),
        stored_format_of(TournamentHarness(pairs=2).tournament),
    ) == (2, 1)


@pytest.mark.parametrize(
    ("format_", "entered", "people", "sizes"),
    [
        ("SWISS", 0, 8, [1] * 8),
        ("KNOCKOUT", 0, 9, [1] * 9),
        ("KNOCKOUT", 0, 8, [2] * 4),
        ("SWISS", 2, 4, [2] * 2),
    ],
)
def test_a_list_of_people_in_a_tournament_of_pairs(format_, entered, people, sizes):
    harness = TournamentHarness(format_, entered, in_person=True)
    drawn = with_partners(harness.event, [pair(f"p{number}") for number in range(people)], "boss")
    assert [len(one.players) for one in drawn] == sizes
    assert len({player.id for one in drawn for player in one.players}) == people
    assert harness.event.is_solo == (sizes[0] == 1)


def test_an_odd_list_cannot_join_pairs():
    with refused("bad_request", "odd_number_of_people"):
        with_partners(TournamentHarness(pairs=2).event, [pair("a"), pair("b"), pair("c")], "boss")


def do_anything(harness, generator):
    number = generator.randint(1, 12)
    match generator.randrange(9):
        case 0:
            harness.enter(f"p{number}")
        case 1:
            harness.leave(f"p{number}")
        case 2 | 3:
            news = [*NEWS, missing(generator.randrange(4))]
            harness.wait(100, {game.table_id: generator.choice(news) for game in harness.event.open_games()})
        case 4:
            harness.do(substitute={"entry": number, "by_entry": generator.randint(1, 12)})
        case _:
            deed = any_deed(harness, generator)
            if "rename" not in deed:
                harness.do(**deed)


@pytest.mark.parametrize("partners", ["CHANGING", "DRAWN"])
def test_any_run_of_deeds_and_results(partners):
    for seed in range(36):
        generator = random.Random(seed)
        harness = alone(generator.randint(4, 11), partners, in_person=seed % 2, break_seconds=seed % 3 * 15)
        for _ in range(30):
            with suppress(RefusedError):
                do_anything(harness, generator)
            check_sound(harness)
            entries = harness.tournament.entries
            for round_ in harness.tournament.rounds:
                seated = [one for game in round_.games for one in entries_of(game)]
                assert len(seated) == len(set(seated))
                assert all(len(entries_of(game)) == 4 for game in round_.games if is_table(game))
                assert all(entries[one - 1].state != pb.ENTRY_STATE_DELETED for one in seated)
            drawn = [entry for entry in entries if entry.drawn_partner]
            assert all(entries[entry.drawn_partner - 1].drawn_partner == entry.number for entry in drawn)
        for _ in range(200):
            if harness.event.is_running:
                harness.do(start=True)
                if games := harness.event.open_games():
                    harness.beats(*games[0].entries)
        assert harness.event.is_over
