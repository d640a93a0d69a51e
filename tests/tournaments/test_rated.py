"""A rated tournament's settings, and its matches in play, which nobody can stop."""

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.store import stored_format_of
from tests.tournaments.harness import PLAYING, TournamentHarness, ended, refused, started


@pytest.mark.parametrize(
    ("chosen", "code"),
    [
        ({"in_person": True}, "bad_rules"),
        ({"round_minutes": 19}, "bad_rules"),
        ({"rules": {"target": 25}}, "not_standard"),
        ({"clock": {"turn_seconds": 0}}, "not_standard"),
    ],
)
def test_only_the_standard_game_online_is_rated(chosen, code):
    with refused(code):
        TournamentHarness(rated=True, **chosen)


@pytest.mark.parametrize("variant", ["kozel", "sea", "osel"])
def test_it_is_chosen_before_the_start_and_hidden_from_a_release_that_would_not_rate_it(variant):
    harness, asked = TournamentHarness(pairs=4), {"name": "Evening", "rules": {"variant": variant}}
    assert stored_format_of(harness.tournament) == 1
    harness.do(settings=asked | {"rated": True, "round_minutes": 20})
    assert stored_format_of(harness.tournament) == 2
    harness.do(start=True)
    harness.do(settings=asked)
    assert harness.event.settings.rated
    with refused("bad_rules", "rated_round_short"):
        harness.do(settings=asked | {"round_minutes": 5})


def test_one_that_has_started_unrated_stays_so():
    harness = started()
    harness.do(settings={"name": "Evening", "rated": True})
    assert not harness.event.settings.rated


@pytest.mark.parametrize(
    "go",
    [
        lambda harness, entry: harness.leave(f"{entry}a"),
        lambda harness, entry: harness.do(withdraw=entry),
        lambda harness, entry: harness.lose(players=frozenset([f"{entry}b"])),
    ],
    ids=["withdraws", "is withdrawn", "is banned"],
)
def test_a_pair_that_goes_forfeits_only_a_match_that_has_not_started(go):
    harness = started(rated=True)
    playing, waiting = harness.games
    harness.wait(1, {playing.table_id: PLAYING})
    for game in (playing, waiting):
        go(harness, game.entries[0])
    assert [game.decision for game in harness.games] == [pb.DECISION_UNSPECIFIED, pb.DECISION_FORFEIT]
    harness.wait(1, {playing.table_id: ended("PLAYED_OUT", goats=[0], score=[101, 20])})
    assert (harness.games[0].decision, harness.games[0].winner) == (pb.DECISION_PLAYED, playing.entries[1])
    assert [sorted(two) for two in harness.meetings] == [sorted([playing.entries[1], waiting.entries[1]])]


def test_a_result_is_typed_before_or_after_a_match_and_never_during_it():
    harness = started(rated=True)
    (one, other), waiting = harness.meetings
    table_id = harness.games[0].table_id
    harness.wait(1, {table_id: PLAYING})
    with refused("too_early", "rated_match_in_play"):
        harness.beats(one, other)
    harness.wait(1, {table_id: ended("PLAYED_OUT", goats=[0], score=[101, 20])})
    harness.beats(one, other)
    harness.beats(*waiting)
    assert [game.winner for game in harness.games[:2]] == [one, waiting[0]]
