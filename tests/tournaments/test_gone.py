"""When a player, a pair, an organiser or the club has gone."""

from itertools import chain

import pytest

from kozel.v1 import tournament_pb2 as pb
from tests.tournaments.harness import PLAYING, TournamentHarness, refused, started


def test_a_pair_with_a_player_gone_gives_up_its_place_and_comes_back_only_with_a_substitute():
    harness = TournamentHarness(pairs=4, max_pairs=2)
    harness.lose(players={"1a", "3b"})
    assert harness.states == ["WITHDRAWN", "IN", "WITHDRAWN", "IN"]
    with refused("forbidden", "entrant_gone"):
        harness.do(admit=1)
    harness.do(substitute={"entry": 1, "player": {"id": "spare"}})
    harness.do(admit=1)
    assert harness.states[0] == "IN"


def test_it_is_taken_out_of_a_round_that_is_only_paired():
    harness = started(break_seconds=30)
    harness.lose(players={"2b"})
    assert sorted(chain(*harness.meetings)) == [0, 1, 3, 4]


def test_two_who_part_finish_their_match_and_an_organiser_may_put_them_together_again():
    harness = started(rounds=3)
    harness.tournament.entries[0].pair.id = "pair"
    harness.wait(1, {game.table_id: PLAYING for game in harness.games})
    harness.lose(pairs={frozenset({"pair", "1a", "1b"})})
    harness.play_round(min)
    entry = harness.tournament.entries[0]
    assert (harness.places[0][0], entry.state, entry.lapse) == (
        1,
        pb.ENTRY_STATE_WITHDRAWN,
        pb.LAPSE_PAIR_PARTED,
    )
    assert {game.decision for game in harness.games[:2]} == {pb.DECISION_PLAYED}
    harness.do(admit=1)
    assert harness.states[0] == "IN"


def test_the_first_deputy_who_is_still_there_takes_over_and_then_the_clubs_owner():
    harness = TournamentHarness()
    for deputy in ("first", "second"):
        harness.do(appoint={"id": deputy})
    harness.lose(organisers={"boss", "first"}, club_owner_id="owner")
    assert (harness.tournament.organiser.id, list(harness.tournament.deputies)) == ("second", [])
    harness.lose(organisers={"second"})
    assert (harness.tournament.organiser.id, harness.event.is_over) == ("owner", False)


@pytest.mark.parametrize(
    ("make", "state"),
    [
        (TournamentHarness, "CANCELLED"),
        (lambda: started(in_person=True), "CANCELLED"),
        (started, "RUNNING"),
    ],
)
def test_with_nobody_to_take_over_only_one_that_runs_by_itself_goes_on(make, state):
    harness = make()
    harness.lose(organisers={"boss"})
    assert pb.TournamentState.Name(harness.tournament.state) == f"TOURNAMENT_STATE_{state}"
    if harness.event.is_running:
        with refused("too_late", "tournament_has_no_organiser"):
            harness.enter("x", "y")


def test_a_closed_club_cancels_what_is_unfinished_and_nothing_changes_a_finished_one():
    running, finished = started(), started(pairs=2)
    finished.play_round()
    before = finished.tournament.SerializeToString()
    for harness in (running, finished):
        harness.lose(club=True, players={"1a"}, organisers={"boss"})
    assert running.tournament.state == pb.TOURNAMENT_STATE_CANCELLED
    assert finished.tournament.SerializeToString() == before
