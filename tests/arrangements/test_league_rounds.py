"""What is different in a league's rounds. Pure."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.arrangements.leagues import terms_of
from kozel_lobby.tournaments.play import lifecycle
from kozel_lobby.tournaments.play.calls import calls_of
from kozel_lobby.tournaments.store import stored_format_of
from tests.tournaments.harness import PLAYING, TournamentHarness, ended, refused, started, waiting_for

DAY = 86_400


def deadline_in_almaty(league):
    return f"{datetime.fromtimestamp(league.event.round.deadline.seconds, ZoneInfo('Asia/Almaty')):%d %H:%M}"


def extend(league, days, round_=1):
    league.do(extend={"round": round_, "deadline": {"seconds": int(league.event.now) + days * DAY}})


@pytest.mark.parametrize("format_", ["SWISS", "ROUND_ROBIN", "KNOCKOUT"])
def test_a_round_has_arrangements_and_a_deadline_and_is_not_polled_or_decided(format_):
    league = started(format_, 5, round_days=7)
    games = league.event.open_games()
    assert len({game.arrangement_id for game in games} - {""}) == len(games) > 0
    assert not any(game.table_id for game in league.games)
    assert (deadline_in_almaty(league), league.event.settings.no_show_minutes) == ("01 22:00", 15)
    assert lifecycle.next_due(league.event) == league.event.round.deadline.seconds
    assert stored_format_of(league.tournament) == 2
    before = league.tournament.SerializeToString()
    league.wait(30 * DAY, late_by=DAY)
    assert league.tournament.SerializeToString() == before
    assert lifecycle.next_due(league.event) is None


def test_nobody_forfeits_at_a_table_and_its_result_ends_the_round():
    league = started("ROUND_ROBIN", 3, round_days=3)
    [game] = league.event.open_games()
    game.table_id = "arranged"
    league.wait(DAY, {"arranged": waiting_for(1)})
    assert (league.states, any(calls_of(league.event).values())) == (["IN"] * 3, False)
    assert lifecycle.next_due(league.event) == league.event.now + 2
    league.wait(600, {"arranged": ended("PLAYED_OUT", goats=[1], score=[20, 101])})
    assert (len(league.tournament.rounds), deadline_in_almaty(league)) == (2, "29 22:00")


def test_the_organiser_extends_the_round_or_decides_its_games():
    league = started("SWISS", 4, round_days=7)
    for days, round_, code in ((6, 1, "bad_request"), (31, 1, "bad_request"), (9, 2, "stale")):
        with refused(code):
            extend(league, days, round_)
    league.wait(8 * DAY)
    extend(league, 2)
    assert deadline_in_almaty(league) == "04 18:00"
    first, second = league.meetings
    league.do(result={"round": 1, "entries": first, "winner": first[0]})
    league.do(result={"round": 1, "entries": second})
    assert (len(league.tournament.rounds), league.states) == (2, ["IN"] * 4)
    with refused("bad_request"):
        extend(started(), 2)


def test_a_game_that_is_to_be_played_again_gets_a_new_arrangement_and_time_for_it():
    league = started("SWISS", 4, round_days=1)
    erased, lost = league.event.open_games()
    had = {erased.arrangement_id, lost.arrangement_id}
    lost.table_id = "arranged"
    league.wait(2 * DAY, {"arranged": PLAYING._replace(lost=True)})
    assert (lost.table_id, deadline_in_almaty(league)) == ("", "28 22:00")
    league.beats(*erased.entries)
    league.wait(3 * DAY)
    league.do(reopen={"round": 1, "entries": erased.entries})
    assert deadline_in_almaty(league) == "31 22:00"
    assert len({erased.arrangement_id, lost.arrangement_id} - had - {""}) == 2


def test_people_who_entered_alone_arrange_as_the_sides_that_they_drew():
    league = TournamentHarness(partners="PARTNERS_CHANGING", round_days=7)
    for player in "abcde":
        league.enter(player)
    league.do(start=True)
    [game] = league.event.open_games()
    sides = [
        [one.id for one in pair.players] for pair in terms_of(league.tournament)[game.arrangement_id].pairs
    ]
    assert sides == [
        ["abcde"[entry - 1] for entry in side] for side in zip(game.entries, game.partners, strict=True)
    ]


def test_a_league_with_no_organiser_goes_on_until_one_is_needed():
    league = started("SWISS", 4, round_days=7)
    league.lose(organisers=frozenset(["boss"]))
    assert league.event.is_running
    league.wait(lifecycle.next_due(league.event) - league.event.now)
    assert league.tournament.state == pb.TOURNAMENT_STATE_CANCELLED


@pytest.mark.parametrize(
    "chosen", [{"in_person": True}, {"round_minutes": 30}, {"round_days": 31}, {"format_": "WINNERS_STAY"}]
)
def test_a_league_is_online_and_by_rounds_of_days(chosen):
    with refused("bad_rules"):
        TournamentHarness(**{"round_days": 7} | chosen)


def test_after_the_start_only_the_length_of_later_rounds_changes():
    league, evening = started(round_days=7), started()
    for harness, days in ((league, 0), (league, 2), (evening, 2)):
        harness.do(settings={"name": "Renamed", "round_days": days})
    assert (league.event.settings.round_days, evening.event.settings.round_days) == (2, 0)
    assert deadline_in_almaty(league) == "01 22:00"
