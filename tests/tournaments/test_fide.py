"""Places and pairings where not everybody plays every game."""

import random
from collections import Counter

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.formats import standings_of
from tests.tournaments.harness import TournamentHarness, pair, started


def stored(format_, *rounds, gone=()):
    """Returns a finished tournament. A game is its winner and loser, and "-" if it was forfeited."""
    harness = TournamentHarness(format_, 5)
    for games in rounds:
        round_ = harness.tournament.rounds.add(state=pb.ROUND_STATE_DONE)
        for won, lost, *forfeited in games:
            decision = "BYE" if not lost else "FORFEIT" if forfeited else "PLAYED"
            score = [90, 101] if decision == "PLAYED" else []
            round_.games.add(entries=[won, lost], winner=won, score=score, decision=f"DECISION_{decision}")
    for number in gone:
        harness.tournament.entries[number - 1].state = pb.ENTRY_STATE_WITHDRAWN
    harness.tournament.state = pb.TOURNAMENT_STATE_FINISHED
    return harness


SWISS = [(1, 2), (3, 4, "-"), (5, 0)], [(1, 3), (5, 2), (4, 0)]
ROUND_ROBIN = [(4, 1), (2, 3)], [(1, 2), (3, 4, "-")], [(1, 3), (2, 4, "-")]


def test_a_bye_or_a_forfeit_counts_in_buchholz_as_an_opponent_with_the_pairs_own_wins():
    rows = standings_of(stored("SWISS", *SWISS).tournament)
    assert {row.entry: row.buchholz for row in rows} == {1: 1, 2: 4, 3: 3, 4: 2, 5: 2}


def test_a_pair_that_leaves_a_round_robin_before_half_its_games_is_apart_and_counts_for_nobody():
    rows = standings_of(stored("ROUND_ROBIN", *ROUND_ROBIN, gone=[4]).tournament)
    assert [(row.place, row.entry, row.wins, row.losses, row.apart) for row in rows] == [
        (1, 1, 2, 0, False),
        (2, 2, 1, 1, False),
        (3, 3, 0, 2, False),
        (0, 4, 0, 0, True),
    ]


def test_a_pair_that_leaves_after_exactly_half_stays_in_the_standings():
    harness = stored("ROUND_ROBIN", [(1, 2), (3, 0)], [(1, 3), (2, 0)], [(3, 2, "-")], gone=[2])
    assert harness.places == [(1, 1), (2, 3), (3, 2)]


def test_a_tournament_that_finished_before_these_rules_keeps_its_standings_even_when_it_is_touched():
    swiss, circle = stored("SWISS", *SWISS), stored("ROUND_ROBIN", *ROUND_ROBIN, gone=[4])
    for harness in (swiss, circle):
        harness.tournament.ClearField("ranking")
    assert {row.entry: row.buchholz for row in standings_of(swiss.tournament)} == {
        1: 1,
        2: 4,
        3: 3,
        4: 1,
        5: 0,
    }
    assert circle.places == [(1, 1), (2, 2), (3, 3), (4, 4)]
    swiss.wait(0)
    swiss.do(add_round=3)
    assert swiss.tournament.ranking == pb.RANKING_PLAIN


def test_in_a_knockout_whoever_played_ranks_above_whoever_did_not_come():
    harness = started("KNOCKOUT", 4, in_person=True)
    harness.do(result={"round": 1, "entries": [1, 4]})
    harness.beats(2, 3)
    assert harness.places == [(1, 2), (2, 3), (0, 1), (0, 4)]


def test_a_bye_takes_no_pair_that_never_came_past_one_that_played():
    harness = started("KNOCKOUT", 3, in_person=True)
    harness.beats(2, 3)
    harness.do(result={"round": 2, "entries": [1, 2], "winner": 2})
    assert harness.places == [(1, 2), (2, 3), (0, 1)]


def test_byes_put_no_pair_that_has_left_on_the_podium_but_the_last_one_in_wins():
    for leaves, place in ((True, 0), (False, 1)):
        harness = started("KNOCKOUT", 3, in_person=True)
        if leaves:
            harness.do(withdraw=1)
        harness.do(result={"round": 1, "entries": [2, 3]})
        assert harness.event.is_over
        assert harness.places == [(place, 1), (0, 2), (0, 3)]


def test_a_pair_that_has_won_by_forfeit_gets_no_bye_while_another_can_take_it():
    for seed in range(20):
        harness = TournamentHarness("SWISS", 5, in_person=True, rounds=3)
        harness.tournament.id = str(seed)
        harness.do(start=True)
        lucky, absent = harness.games[0].entries
        harness.do(result={"round": 1, "entries": [lucky, absent], "winner": lucky})
        while len(harness.tournament.rounds) < 3:
            game = harness.event.open_games()[0]
            wins = {row.entry: row.wins for row in standings_of(harness.tournament)}
            harness.beats(*sorted(game.entries, key=lambda entry: (entry == lucky, wins[entry])))
        assert [lucky, 0] not in harness.meetings


@pytest.mark.parametrize(("size", "rounds"), [(5, 5), (6, 4), (6, 5), (8, 7), (12, 11)])
def test_a_small_swiss_looks_ahead_and_has_no_rematch(size, rounds):
    for seed in range(20 if size < 9 else 4):
        harness, generator = TournamentHarness("SWISS", size, rounds=rounds), random.Random(seed)
        harness.tournament.id = str(seed)
        harness.do(start=True)
        while harness.event.is_running:
            harness.play_round(generator.choice)
        assert set(Counter(frozenset(game.entries) for game in harness.games).values()) == {1}


@pytest.mark.parametrize("size", [3, 4, 5, 6, 9, 34])
def test_a_round_robin_knows_its_number_of_rounds_as_soon_as_a_latecomer_is_in(size):
    harness = started("ROUND_ROBIN", size)
    harness.play_round()
    harness.do(add=pair("x", "y"))
    planned = harness.tournament.rounds_planned
    while harness.event.is_running:
        assert harness.tournament.rounds_planned == planned
        harness.play_round()
    assert len(harness.tournament.rounds) == planned
    assert size > 32 or planned <= size + 2
