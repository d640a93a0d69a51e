import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.formats import standings_of
from kozel_lobby.tournaments.play.swiss import pair_swiss
from tests.seeded import seeded
from tests.tournaments.harness import TournamentHarness

SIZES = st.integers(2, 12) | st.integers(2, 128)
SEEDS = st.integers(0, 10**6)


def play_through(harness, generator, leaving):
    """Yields before each round is played. `leaving` is a pair's chance of going home in the whole event."""
    harness.do(start=True)
    chance = leaving / harness.tournament.rounds_planned
    while harness.event.is_running:
        round_ = harness.event.round
        seated = [entry for game in round_.games for entry in game.entries if entry]
        assert len(seated) == len(set(seated))
        yield round_
        for entry in harness.event.entries_in():
            if generator.random() < chance and harness.event.is_running:
                harness.do(withdraw=entry.number)
        if harness.event.is_running and harness.event.round == round_:
            harness.play_round(generator.choice)
    assert harness.tournament.state == pb.TOURNAMENT_STATE_FINISHED
    assert all(game.decision for game in harness.games)


def can_avoid_repeats(field, met):
    @cache
    def search(left):
        first, *rest = left or [None]
        return first is None or any(
            not met[frozenset((first, other))] and search(tuple(one for one in rest if one != other))
            for other in rest
        )

    return search(tuple(field))


@seeded(60)
@given(SIZES, st.integers(1, 9), st.sampled_from([0, 0.2, 0.9]), SEEDS)
@example(2, 3, 0, 0)
@example(128, 9, 0.2, 0)
def test_swiss_seats_everybody_and_repeats_no_opponent_or_bye_that_could_be_avoided(
    size, rounds, leaving, seed
):
    harness, met = TournamentHarness("SWISS", size, rounds=rounds), Counter()
    for round_ in play_through(harness, random.Random(seed), leaving):
        field = sorted(entry for game in round_.games for entry in game.entries)
        assert set(field) - {0} == {entry.number for entry in harness.event.entries_in()}
        assert field.count(0) <= 1
        if any(met[frozenset(game.entries)] for game in round_.games):
            assert not can_avoid_repeats(field, met)
        met.update(frozenset(game.entries) for game in round_.games)
    assert len(harness.tournament.rounds) == rounds or len(harness.event.entries_in()) < 2


@pytest.mark.parametrize("seed", range(20))
def test_scenario_17_in_five_swiss_rounds_of_23_pairs_nobody_has_two_byes_or_meets_an_opponent_twice(seed):
    harness = TournamentHarness("SWISS", 23, rounds=5)
    assert len(list(play_through(harness, random.Random(seed), 0))) == 5
    assert len({frozenset(game.entries) for game in harness.games}) == len(harness.games) == 5 * 12


@pytest.mark.parametrize("size", [8, 64, 128])
def test_swiss_pairs_equals_so_that_one_is_left_unbeaten(size):
    harness = TournamentHarness("SWISS", size)
    for round_ in play_through(harness, random.Random(size), 0):
        wins = {row.entry: row.wins for row in standings_of(harness.tournament)}
        assert all(wins[game.entries[0]] == wins[game.entries[1]] for game in round_.games)
    assert [row.losses for row in standings_of(harness.tournament)][:2] == [0, 1]


def test_the_bye_goes_to_the_lowest_who_has_had_none_however_far_up_that_is():
    wins = {entry: entry // 10 for entry in range(1, 60)}
    assert pair_swiss(wins, Counter(), random.Random(0))[-1][0] < 10
    byes = Counter(frozenset((entry, 0)) for entry in range(1, 50))
    assert pair_swiss(wins, byes, random.Random(0))[-1][0] >= 50


@seeded(25)
@given(st.integers(2, 40), st.sampled_from([0, 0.3]), SEEDS)
@example(2, 0, 0)
@example(128, 0.1, 0)
def test_in_a_round_robin_all_who_stay_meet_everybody_once(size, leaving, seed):
    harness = TournamentHarness("ROUND_ROBIN", size)
    list(play_through(harness, random.Random(seed), leaving))
    met = Counter(frozenset(game.entries) for game in harness.games if 0 not in game.entries)
    stayed = {entry.number for entry in harness.event.entries_in()}
    assert set(met.values()) == {1}
    assert len(harness.tournament.rounds) <= size - 1 + size % 2
    if len(stayed) > 1:
        assert all(
            met[frozenset(two)] for two in combinations(range(1, size + 1), 2) if stayed.intersection(two)
        )


@pytest.mark.parametrize("size", [4, 5, 8, 9])
def test_a_latecomer_to_a_round_robin_meets_everybody_too(size):
    harness = TournamentHarness("ROUND_ROBIN", size)
    for round_ in play_through(harness, random.Random(0), 0):
        if round_ == harness.tournament.rounds[0]:
            harness.do(add={"players": [{"id": "x"}, {"id": "y"}]})
    assert {row.wins + row.losses for row in standings_of(harness.tournament)} == {size}


@seeded(60)
@given(SIZES, st.sampled_from([0, 0.3, 0.9]), SEEDS)
@example(2, 0, 0)
@example(128, 0.3, 0)
def test_in_a_knockout_nobody_plays_on_after_losing_but_for_third_place(size, leaving, seed):
    harness, beaten = TournamentHarness("KNOCKOUT", size), set()
    list(play_through(harness, random.Random(seed), leaving))
    for game in harness.games:
        assert game.for_third_place or beaten.isdisjoint(game.entries)
        beaten |= set(game.entries) - {game.winner, 0}
    assert sorted(entry for _, entry in harness.places) == list(range(1, size + 1))
    if not leaving:
        assert len(harness.tournament.rounds) == (size - 1).bit_length()
        assert [place for place, _ in harness.places][:4] == [1, 2, 3, 4][:size]


@pytest.mark.parametrize("size", [2, 3, 5, 6, 13, 32, 100])
def test_the_best_seeds_get_the_byes_and_if_they_always_win_take_the_places_in_order(size):
    harness = TournamentHarness("KNOCKOUT", size)
    harness.do(start=True)
    byes = sorted(
        game.winner for game in harness.tournament.rounds[0].games if game.decision == pb.DECISION_BYE
    )
    assert byes == list(range(1, 2 ** (size - 1).bit_length() - size + 1))
    while harness.event.is_running:
        harness.play_round(min)
    assert harness.places[:4] == [(1, 1), (2, 2), (3, 3), (4, 4)][:size]
