"""The draws for people who enter alone: partners, turns to sit out, and opponents."""

from collections import Counter
from itertools import combinations, islice, product
from random import Random

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.games import entries_of, is_table, side_of
from kozel_lobby.tournaments.play.settings import MAX_ROUNDS
from kozel_lobby.tournaments.play.solo.partner_plan import planned_rounds
from tests.tournaments.harness import alone, pair


def partnerships(round_):
    return [frozenset(side_of(game, side)) for game in round_.games if is_table(game) for side in (0, 1)]


def resting(round_):
    return [game.entries[0] for game in round_.games if not is_table(game)]


def most_without_a_repeat(count):
    return count * (count - 1) // 2 // (count // 4 * 2)


def spread(counts, people):
    return max(counts[one] for one in people) - min(counts[one] for one in people)


def check_round(harness):
    """Everybody who is in has one place, and no more sit out than must."""
    round_, people = harness.event.round, [entry.number for entry in harness.event.entries_in()]
    assert sorted(one for game in round_.games for one in entries_of(game)) == people
    assert all(len(two) == 2 for two in partnerships(round_))
    assert len(resting(round_)) == len(people) % 4


def play_out(harness, generator):
    while harness.event.is_running:
        check_round(harness)
        harness.play_round(generator.choice)
    return harness.tournament.rounds


def test_the_plan_is_as_long_as_any_can_be_and_rests_people_in_turn():
    for count in range(4, 129):
        people, seen, games = range(1, count + 1), set(), Counter()
        plan = list(islice(planned_rounds(people), MAX_ROUNDS))
        assert len(plan) == min(MAX_ROUNDS, most_without_a_repeat(count))
        for round_ in plan:
            assert len({one for two in round_ for one in two}) == count // 4 * 4
            assert seen.isdisjoint(round_)
            seen.update(round_)
            games.update(one for two in round_ for one in two)
            assert spread(games, people) <= 1


@pytest.mark.parametrize("partners", ["CHANGING", "DRAWN"])
@pytest.mark.parametrize("count", [*range(4, 16), 18, 23, 62, 128])
def test_a_whole_tournament(count, partners):
    rounds = min(most_without_a_repeat(count), MAX_ROUNDS if count < 24 else 5)
    harness = alone(count, partners, rounds=rounds)
    played, rests = play_out(harness, Random(count)), Counter()
    assert len(played) == rounds
    for round_ in played:
        rests.update(resting(round_))
        assert spread(rests, range(1, count + 1)) <= 1
    had = Counter(two for round_ in played for two in partnerships(round_))
    if partners == "CHANGING":
        assert max(had.values()) == 1
    else:
        entries = harness.tournament.entries
        odd = {entry.number for entry in entries if not entry.drawn_partner}
        assert len(odd) == count % 2
        assert all(two & odd or entries[min(two) - 1].drawn_partner == max(two) for two in had)


@pytest.mark.parametrize("count", [4, 5, 6, 7, 8])
def test_when_partners_must_repeat_they_do_so_evenly(count):
    played = play_out(alone(count, rounds=MAX_ROUNDS), Random(count))
    had = Counter(two for round_ in played for two in partnerships(round_))
    assert spread(had, list(map(frozenset, combinations(range(1, count + 1), 2)))) <= 1
    assert spread(Counter(one for round_ in played for one in resting(round_)), range(1, count + 1)) <= 1


@pytest.mark.parametrize(("count", "most"), [(8, 3), (9, 3), (12, 2), (16, 2), (23, 2), (40, 1), (128, 1)])
def test_opponents_vary_in_an_evening_of_five_rounds(count, most):
    harness = alone(count, rounds=5)
    play_out(harness, Random(count))
    faced = Counter(
        frozenset(two) for game in harness.games for two in product(side_of(game, 0), side_of(game, 1))
    )
    assert max(faced.values()) <= most


def test_drawn_pairs_all_meet_before_any_meet_again():
    for count in (8, 10, 12):
        harness = alone(count, "DRAWN", rounds=count // 2 - 1 + count % 4 // 2)
        play_out(harness, Random(count))
        tables = [frozenset(entries_of(game)) for game in harness.games if is_table(game)]
        assert len(set(tables)) == len(tables) == count // 2 * (count // 2 - 1) // 2


def change_the_field(harness, generator):
    people = [entry.number for entry in harness.event.entries_in()]
    if len(people) < 128 and (len(people) == 4 or generator.random() < 0.5):
        harness.do(add=pair(f"late{len(harness.tournament.entries)}"))
    else:
        harness.do(withdraw=generator.choice(people))


@pytest.mark.parametrize("partners", ["CHANGING", "DRAWN"])
def test_with_people_joining_and_leaving(partners):
    for count in [*range(4, 17), 23, 41, 66, 128]:
        generator = Random(count)
        harness = alone(count, partners, rounds=5, break_seconds=30)
        rests, stayed, had = Counter(), set(range(1, count + 1)), set()
        while harness.event.is_running:
            before = {entry.number: entry.drawn_partner for entry in harness.event.entries_in()}
            for _ in range(generator.randrange(3)):
                change_the_field(harness, generator)
            check_round(harness)
            round_, now = harness.event.round, {one.number: one for one in harness.event.entries_in()}
            stayed &= now.keys()
            rests.update(resting(round_))
            assert not stayed or spread(rests, stayed) <= 1
            if partners == "DRAWN":
                kept = (one for one, other in before.items() if {one, other} <= now.keys())
                assert all(now[one].drawn_partner == before[one] for one in kept)
            elif len(now) > 7:
                assert had.isdisjoint(partnerships(round_))
            had.update(partnerships(round_))
            harness.do(start=True)
            harness.play_round(generator.choice)
        assert len(harness.tournament.rounds) == 5


def longest_run(people, had, rests, most):
    """Tries every way to go on without a repeat, with the turns to sit out kept."""

    def matchings(free):
        if not free:
            yield []
        for other in free[1:]:
            if (two := frozenset((free[0], other))) not in had:
                yield from ([two, *rest] for rest in matchings([one for one in free if one not in two]))

    best, due = 0, sorted(rests[one] for one in people)[: len(people) % 4]
    for out in combinations(people, len(due)) if most else ():
        if sorted(rests[one] for one in out) == due:
            for round_ in matchings([one for one in people if one not in out]):
                best = max(best, 1 + longest_run(people, had | set(round_), rests + Counter(out), most - 1))
                if best == most:
                    return best
    return best


@pytest.mark.parametrize(("count", "before"), [(5, 2), (6, 3), (7, 4), (8, 2), (8, 3), (9, 3), (9, 4)])
def test_after_somebody_leaves_a_repeat_is_put_off_for_as_long_as_it_can_be(count, before):
    harness = alone(count, rounds=8, break_seconds=30)
    for _ in range(before):
        harness.do(start=True)
        harness.play_round()
    harness.do(withdraw=1)
    past = harness.tournament.rounds[:before]
    had = {two for round_ in past for two in partnerships(round_)}
    rests = Counter(one for round_ in past for one in resting(round_))
    for _ in range(longest_run(range(2, count + 1), had, rests, 8 - before)):
        assert had.isdisjoint(partnerships(harness.event.round))
        had.update(partnerships(harness.event.round))
        harness.do(start=True)
        harness.play_round()


@pytest.mark.parametrize("partners", ["CHANGING", "DRAWN"])
def test_a_latecomer_plays_at_once(partners):
    for count in range(4, 12):
        harness = alone(count, partners)
        harness.do(add=pair("late"))
        harness.play_round()
        assert count + 1 not in resting(harness.event.round)


@pytest.mark.parametrize("partners", ["CHANGING", "DRAWN"])
@pytest.mark.parametrize("played", [0, 2])
@pytest.mark.parametrize("deed", [{"add": pair("late")}, {"withdraw": 7}])
def test_a_change_in_the_break_leaves_most_tables_as_they_were(partners, played, deed):
    harness = alone(33, partners, rounds=5, break_seconds=30)
    for _ in range(played):
        harness.do(start=True)
        harness.play_round()
    before = [set(entries_of(game)) for game in harness.event.round.games[:8]]
    harness.do(**deed)
    check_round(harness)
    after = [set(entries_of(game)) for game in harness.event.round.games[:8]]
    assert sum(was == now for was, now in zip(before, after, strict=True)) >= 5


def test_pairing_the_first_round_again_draws_other_partners_and_a_latecomer_does_not():
    harness = alone(16, "DRAWN", break_seconds=30)
    first = set(partnerships(harness.event.round))
    harness.do(add=pair("late"))
    assert {frozenset((one.number, one.drawn_partner)) for one in harness.tournament.entries[:16]} == first
    harness.do(pair_again=1)
    assert len(first & set(partnerships(harness.event.round))) < 4
    assert harness.event.round.state == pb.ROUND_STATE_PAIRED
