"""A season's tables, its dates and its settings, as pure logic."""

import csv
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from kozel.v1 import season_pb2 as pb
from kozel.v1 import tournament_pb2
from kozel.v1.player_pb2 import Player
from kozel_gateway.http.season_file import season_file
from kozel_lobby.clubs.roster.people import Record, Roster
from kozel_lobby.clubs.sides import Entrant, Side, identify, partnerships_of
from kozel_lobby.seasons import rules, standings
from kozel_lobby.seasons.table import table_of
from kozel_lobby.tournaments.play.outcome import Outcome, outcome_of
from tests.seasons import paper_season
from tests.seasons.season_driver import totals
from tests.tournaments.harness import refused
from tests.tournaments.line_harness import LineHarness

FINISHED = tournament_pb2.TOURNAMENT_STATE_FINISHED
AUTUMN = {"name": "Күз", "first_day": "2026-09-01", "last_day": "2026-11-30"}


def season(**settings):
    return rules.StoredSeason(
        "id", "club", rules.checked(pb.SeasonSettings(**AUTUMN | settings), "Asia/Almaty")
    )


def at(time):
    return datetime.fromisoformat(time).replace(tzinfo=UTC).timestamp()


def side(*names, called=""):
    return Side(called, tuple(Entrant(name=name) for name in names))


def evening(*sides, day="2026-09-03"):
    pairs = tuple((one, place) for place, one in enumerate(sides, 1))
    people = tuple((player, place) for one, place in pairs for player in one.players)
    return Outcome(day, "=Кеш", day, 0, FINISHED, in_person=True, listed=False, people=people, pairs=pairs)


def page_of(evenings, roster=None, **settings):
    people = {one: identify(one, roster or Roster(), {}) for one in standings.entrants_of(evenings)}
    return standings.page_of(standings.SeasonInputs(season(**settings), evenings, people))


def finished(entries, *rounds, **settings):
    """Returns the outcome of a tournament whose entries are given by their players' one-letter names."""
    tournament = tournament_pb2.Tournament(
        state=FINISHED,
        ranking="RANKING_FIDE",
        settings={"format": "FORMAT_SWISS", "in_person": True, "rules": {"players": 4, "pairs": True}}
        | settings,
        rounds=[{"state": "ROUND_STATE_DONE", "games": games} for games in rounds],
    )
    for number, entry in enumerate(entries, 1):
        fields = entry if isinstance(entry, dict) else {"pair": pair(entry)}
        tournament.entries.add(number=number, state="ENTRY_STATE_IN", **fields)
    return outcome_of(tournament)


def pair(names):
    return {"players": [{"name": name} for name in names]}


def game(winner, loser, score=(0, 101), **fields):
    return {
        "entries": [winner, loser],
        "winner": winner,
        "score": score,
        "decision": "DECISION_TYPED",
    } | fields


def named(outcome):
    return (
        {player.name: place for player, place in outcome.people},
        {"".join(player.name for player in one.players): place for one, place in outcome.pairs},
    )


@given(
    st.lists(st.dictionaries(st.sampled_from("abcde"), st.sampled_from([1, 2, 3, 15, 16])), max_size=6),
    st.integers(1, 6),
)
def test_any_table_is_the_one_worked_out_on_paper(weeks, best_of):
    finishes = [(week, who, place) for week, places in enumerate(weeks) for who, place in places.items()]
    rows = table_of(finishes, rules.DEFAULT_POINTS, best_of)
    assert {row.who: (row.place, row.points, row.scores) for row in rows} == paper_season.table(
        weeks, best_of
    )
    assert [row.place for row in rows] == sorted(row.place for row in rows)


def test_the_best_evenings_count_and_first_places_break_a_tie():
    places = {"steady": [2, 2, 2], "bold": [1, 3, 9], "same": [3, 1, 9], "apart": [0]}
    finishes = [(week, who, place) for who, theirs in places.items() for week, place in enumerate(theirs)]
    rows = table_of(finishes, [10, 7, 4, 1], best_of=2)
    assert [row[:3] for row in rows] == [(1, "bold", 14), (1, "same", 14), (3, "steady", 14), (4, "apart", 1)]
    assert [score.dropped for score in rows[2].scores] == [False, False, True]


def test_two_places_on_one_evening_count_as_the_better():
    [row] = table_of([(0, "a", 0), (0, "a", 3), (0, "a", 2)], [10, 7, 4, 1], best_of=0)
    assert row.scores == [(0, 2, 7, False)]


def test_a_pair_that_never_came_has_no_points_and_a_forfeit_is_not_on_the_ladder():
    outcome = finished(["ab", "cd", "ef", "gh"], [game(1, 2), game(3, 4, score=[])])
    assert named(outcome)[1].keys() == {"ab", "cd", "ef"}
    assert outcome.records == ((side(*"ab"), 1, 0), (side(*"cd"), 0, 1))


def test_a_substitute_shares_the_place_and_the_pair_is_the_line_up_that_played_most():
    changed = {"pair": pair("ax"), "earlier": [{"pair": pair("ab"), "last_round": 2}]}
    outcome = finished([changed, "cd"], [game(1, 2)], [game(1, 2)], [game(2, 1)])
    assert named(outcome) == ({"a": 1, "b": 1, "x": 1, "c": 2, "d": 2}, {"ab": 1, "cd": 2})
    assert outcome.records == ((side(*"ab"), 2, 0), (side(*"cd"), 1, 2), (side(*"ax"), 0, 1))


def test_drawn_partners_are_a_pair_and_changing_ones_are_not():
    drawn = [
        {"pair": pair(name), "drawn_partner": partner}
        for name, partner in zip("abcd", (3, 4, 1, 2), strict=True)
    ]
    games = [game(1, 2, partners=[3, 4])]
    assert named(finished(drawn, games, partners="PARTNERS_DRAWN")) == (
        {"a": 1, "c": 1, "b": 2, "d": 2},
        {"ac": 1, "bd": 2},
    )
    assert named(finished("abcd", games, partners="PARTNERS_CHANGING")) == (
        {"a": 1, "c": 1, "b": 3, "d": 3},
        {},
    )


def test_somebody_whose_partner_did_not_come_has_a_place():
    missed = game(1, 2, score=[], partners=[3, 4], excused=[4])
    assert named(finished("abcd", [missed], partners="PARTNERS_CHANGING"))[0].keys() == {"a", "c", "d"}


def test_a_knockout_gives_its_places():
    third = game(4, 2, for_third_place=True)
    outcome = finished(
        ["ab", "cd", "ef", "gh"], [game(1, 4), game(3, 2)], [game(3, 1), third], format="FORMAT_KNOCKOUT"
    )
    assert named(outcome)[1] == {"ef": 1, "ab": 2, "gh": 3, "cd": 4}


def test_winners_stay_counts_all_in_the_line_and_its_last_game_to_nobody():
    line = LineHarness(4)
    line.win(1)
    line.win(1)
    line.do(finish=True)
    line.tournament.settings.in_person = True
    outcome = outcome_of(line.tournament)
    assert {one.players[0].id: place for one, place in outcome.pairs} == {"1a": 1, "2a": 2, "3a": 2, "4a": 0}
    assert [record[1:] for record in outcome.records] == [(2, 0), (0, 1), (0, 1)]


def test_a_result_in_an_evening_in_play_gives_a_season_nothing_to_add_up_again():
    line = LineHarness(3, in_person=True)
    line.tournament.held_at.seconds = int(at("2026-09-03T14:00"))
    before = outcome_of(line.tournament)
    line.win(1)
    after = outcome_of(line.tournament)
    assert after.records != before.records
    assert standings.evenings_of(season(), [after]) == standings.evenings_of(season(), [before]) != []


def test_an_evening_has_its_date_in_its_own_zone():
    tournament = tournament_pb2.Tournament(held_at={"seconds": int(at("2026-11-30T20:00"))})
    days = []
    for zone in ("Europe/Moscow", "Asia/Almaty"):
        tournament.settings.time_zone = zone
        days.append(outcome_of(tournament).day)
    assert [season().covers(day) for day in days] == [True, False]


def test_a_pair_is_the_same_in_any_order_and_by_its_name_alone_unless_two_have_had_it():
    sides = [side("a", "b", called="Барыс"), side("B", "A"), side(called="барыс!"), side(called="Жұп")]
    people = {one: identify(one, Roster(), {}) for each in [*sides, side("c", "d")] for one in each.players}
    found = partnerships_of(sides, people)
    assert [found[one].name for one in sides] == ["Барыс", "Барыс", "Барыс", "Жұп"]
    found = partnerships_of([*sides, side("c", "d", called="Барыс")], people)
    assert len(set(found.values())) == 4


def test_a_name_typed_by_an_older_release_finds_a_listed_person_but_no_account():
    roster = Roster([Record("listed", ("Әлия Қ.",)), Record("joined", account=Player(id="m", name="Марат"))])
    assert [identify(Entrant(name=name), roster, {}).person_id for name in ("әлия қ", "Марат")] == [
        "listed",
        "",
    ]


def test_somebody_removed_keeps_their_place_with_no_name_and_so_does_their_pair():
    roster = Roster([Record("p", ("Әлия",), removed=True), Record("q", ("Марат",))])
    page = page_of([evening(Side("Әлия и Марат", (Entrant("p"), Entrant("q"))), side("c", "d"))], roster)
    assert totals(page.people) == {"": (1, 25), "Марат": (1, 25), "c": (3, 20), "d": (3, 20)}
    assert totals(page.pairs) == {"+Марат": (1, 25), "c+d": (2, 20)}


@pytest.mark.parametrize(
    ("time", "in_play", "state"),
    [
        ("2026-08-31T18:59", False, "COMING"),
        ("2026-08-31T19:00", False, "RUNNING"),
        ("2026-11-30T18:59", False, "RUNNING"),
        ("2026-11-30T19:00", True, "CLOSING"),
        ("2026-11-30T19:00", False, "FINISHED"),
    ],
)
def test_a_season_goes_by_the_days_of_its_zone(time, in_play, state):
    assert (
        pb.SeasonState.Name(season().state_at(at(time), has_evening_in_play=in_play))
        == f"SEASON_STATE_{state}"
    )


def test_an_ended_season_goes_on_only_with_a_new_last_day():
    with refused("too_early", "season_not_begun"):
        rules.ended(season(), at("2026-08-01T12:00"))
    over = rules.ended(season(), at("2026-10-01T12:00"))
    assert rules.ended(over, at("2026-10-05T12:00")) == over
    assert rules.with_settings(over, season(last_day="2026-10-01", best_of=3).settings, None).is_ended
    assert not rules.with_settings(over, season().settings, None).is_ended


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"last_day": "2026-08-31"}, "season_days"),
        ({"last_day": "2028-09-02"}, "season_days"),
        ({"first_day": "1.9.2026"}, "season_days"),
        ({"points": [1, 2]}, "season_points"),
        ({"points": [0]}, "season_points"),
        ({"points": [10_001]}, "season_points"),
        ({"points": [1] * 129}, "season_points"),
        ({"best_of": 1001}, ""),
        ({"time_zone": "../Almaty"}, ""),
    ],
)
def test_bad_settings_are_refused(settings, reason):
    with refused("bad_request", reason):
        season(**settings)


def test_the_form_offers_the_servers_default_points():
    source = (Path(__file__).parents[2] / "web/src/seasons/draft.ts").read_text()
    assert re.search(r"DEFAULT_POINTS = (.*);", source)[1] == str(list(rules.DEFAULT_POINTS))


def test_the_file_has_each_evening_and_keeps_names_as_text(tmp_path):
    ours, theirs = side("=1+1", "Әлия", called="Барыс"), side(called="Жұп")
    evenings = [
        evening(ours, theirs),
        evening(theirs, ours, day="2026-09-10"),
        evening(ours, day="2026-09-17"),
    ]
    page = page_of(evenings, points=[5, 2], best_of=2)
    text = season_file(page, "pairs", "ru", "csv").body.decode("utf-8-sig")
    heading, *rows = csv.reader(text.splitlines(), delimiter=";")
    assert heading[:5] + heading[-1:] == ["Место", "Пара", "Игрок 1", "Игрок 2", "Очки", "'=Кеш (2026-09-17)"]
    assert rows == [
        ["1", "Барыс", "'=1+1", "Әлия", "10", "3", "2", "5", "[2]", "5"],
        ["2", "Жұп", "", "", "7", "2", "0", "2", "5", ""],
    ]
    (path := tmp_path / "season.xlsx").write_bytes(season_file(page, "people", "kk", "xlsx").body)
    assert CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()[1] == [
        1,
        "=1+1",
        10,
        3,
        2,
        5,
        "[2]",
        5,
    ]
    with refused("not_found"):
        season_file(page, "goats", "ru", "csv")
