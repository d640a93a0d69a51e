"""When a player, a pair, an organiser or the club has gone."""

from itertools import chain

import pytest

from kozel.v1 import tournament_pb2 as pb
from tests.tournaments.hall import PLAYING, Hall, refused, started


def test_a_pair_with_a_player_gone_gives_up_its_place_and_comes_back_only_with_a_substitute():
    hall = Hall(pairs=4, max_pairs=2)
    hall.lose(players={"1a", "3b"})
    assert hall.states == ["WITHDRAWN", "IN", "WITHDRAWN", "IN"]
    with refused("forbidden", "entrant_gone"):
        hall.do(admit=1)
    hall.do(substitute={"entry": 1, "player": {"id": "spare"}})
    hall.do(admit=1)
    assert hall.states[0] == "IN"


def test_it_is_taken_out_of_a_round_that_is_only_paired():
    hall = started(break_seconds=30)
    hall.lose(players={"2b"})
    assert sorted(chain(*hall.meetings)) == [0, 1, 3, 4]


def test_two_who_part_finish_their_match_and_an_organiser_may_put_them_together_again():
    hall = started(rounds=3)
    hall.tournament.entries[0].pair.id = "pair"
    hall.wait(1, {game.table_id: PLAYING for game in hall.games})
    hall.lose(pairs={frozenset({"pair", "1a", "1b"})})
    hall.play_round(min)
    entry = hall.tournament.entries[0]
    assert (hall.places[0][0], entry.state, entry.lapse) == (
        1,
        pb.ENTRY_STATE_WITHDRAWN,
        pb.LAPSE_PAIR_PARTED,
    )
    assert {game.decision for game in hall.games[:2]} == {pb.DECISION_PLAYED}
    hall.do(admit=1)
    assert hall.states[0] == "IN"


def test_the_first_deputy_who_is_still_there_takes_over_and_then_the_clubs_owner():
    hall = Hall()
    for deputy in ("first", "second"):
        hall.do(appoint={"id": deputy})
    hall.lose(organisers={"boss", "first"}, club_owner_id="owner")
    assert (hall.tournament.organiser.id, list(hall.tournament.deputies)) == ("second", [])
    hall.lose(organisers={"second"})
    assert (hall.tournament.organiser.id, hall.event.is_over) == ("owner", False)


@pytest.mark.parametrize(
    ("make", "state"),
    [
        (Hall, "CANCELLED"),
        (lambda: started(in_person=True), "CANCELLED"),
        (started, "RUNNING"),
    ],
)
def test_with_nobody_to_take_over_only_one_that_runs_by_itself_goes_on(make, state):
    hall = make()
    hall.lose(organisers={"boss"})
    assert pb.TournamentState.Name(hall.tournament.state) == f"TOURNAMENT_STATE_{state}"
    if hall.event.is_running:
        with refused("too_late", "tournament_has_no_organiser"):
            hall.enter("x", "y")


def test_a_closed_club_cancels_what_is_unfinished_and_nothing_changes_a_finished_one():
    running, finished = started(), started(pairs=2)
    finished.play_round()
    before = finished.tournament.SerializeToString()
    for hall in (running, finished):
        hall.lose(club=True, players={"1a"}, organisers={"boss"})
    assert running.tournament.state == pb.TOURNAMENT_STATE_CANCELLED
    assert finished.tournament.SerializeToString() == before
