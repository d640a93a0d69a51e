from hypothesis import given
from hypothesis import strategies as st

from kozel_lobby.queue.abandonments import wait_left
from kozel_lobby.queue.matching import Party, match
from tests.seeded import seeded


def alone(name, points=1500, waited=0):
    return Party(points, (name,), waited)


def pair(names, points=1500, waited=0):
    return Party(points, tuple(names), waited)


def sides(parties, blocks=None):
    return [
        sorted("".join(sorted(seats[side::2])) for side in (0, 1)) for seats in match(parties, blocks or {})
    ]


def test_four_alone_are_split_into_the_most_even_sides():
    assert sides([alone("a", 1450), alone("b", 1470), alone("c", 1540), alone("d", 1580)]) == [["ad", "bc"]]


def test_the_window_widens_with_the_wait_of_both():
    assert sides([pair("ab", 1400, waited=60), pair("cd", 1800, waited=0)]) == []
    assert sides([pair("ab", 1400, waited=60), pair("cd", 1800, waited=17)]) == [["ab", "cd"]]


def test_whoever_has_waited_longest_gets_the_nearest_in_rating():
    assert sides([pair("ab", 1500), pair("cd", 1510), pair("ef", 1560, waited=5)]) == [["cd", "ef"]]


def test_a_pair_meets_a_pair_where_it_can_and_two_alone_only_after_a_while():
    assert sides([pair("ab", waited=14), alone("x"), alone("y")]) == []
    assert sides([pair("ab", waited=15), alone("x"), alone("y")]) == [["ab", "xy"]]
    assert sides([pair("ab", waited=99), alone("x"), alone("y"), pair("cd", 1600)]) == [["ab", "cd"]]


def test_a_newcomer_does_not_go_before_somebody_who_has_waited_longer():
    released = [alone("x", 1500, waited=30), alone("y", 1560, waited=29), alone("z", 1600, waited=28)]
    newcomers = [alone("a", 1500, waited=2), alone("b", 1500, waited=1)]
    assert sides([*released, *newcomers]) == [["az", "xy"]]
    assert sides([pair("ab", waited=30), pair("cd", 1600, waited=29), pair("ef")]) == [["ab", "cd"]]
    assert sides([pair("cd", waited=40), *released[:2], *newcomers[:1]]) == [["cd", "xy"]]


@seeded(100)
@given(st.lists(st.tuples(st.integers(1450, 1550), st.integers(0, 60)), max_size=23))
def test_of_those_who_all_suit_each_other_the_last_to_come_are_left_waiting(waiting):
    parties = [alone(str(n), points, waited) for n, (points, waited) in enumerate(waiting)]
    seated = {player for seats in match(parties, {}) for player in seats}
    left = sorted(party.waited for party in parties if party.players[0] not in seated)
    assert left == sorted(party.waited for party in parties)[: len(parties) % 4]


def test_a_block_keeps_two_apart_as_partners_and_as_opponents():
    blocks = {"a": {"c"}, "c": {"a"}}
    assert sides([pair("ab", waited=1), pair("cd"), pair("ef", 1600)], blocks) == [["ab", "ef"]]
    assert sides([alone(name) for name in "abcd"], blocks) == []


@seeded(200)
@given(
    st.lists(st.tuples(st.booleans(), st.integers(1000, 2000), st.integers(0, 60)), max_size=40), st.data()
)
def test_nobody_is_seated_twice_partners_are_opposite_and_all_four_suit_each_other(waiting, data):
    parties = [
        Party(points, (f"{n}a", f"{n}b")[: 1 + is_pair], waited)
        for n, (is_pair, points, waited) in enumerate(waiting)
    ]
    party_of = {player: party for party in parties for player in party.players}
    blocks = {player: set() for player in party_of}
    for one, other in data.draw(st.lists(st.tuples(*[st.integers(0, 39)] * 2), max_size=30)):
        if one != other and {f"{one}a", f"{other}a"} <= blocks.keys():
            blocks[f"{one}a"].add(f"{other}a")
            blocks[f"{other}a"].add(f"{one}a")
    tables = match(parties, blocks)
    assert len({player for seats in tables for player in seats}) == 4 * len(tables)
    for seats in tables:
        for seat, player in enumerate(seats):
            party = party_of[player]
            assert set(party.players) <= {player, seats[seat - 2]}
            assert blocks[player].isdisjoint(seats)
            assert all(abs(party_of[other].points - party.points) <= party.window for other in seats)


@seeded(50)
@given(st.lists(st.tuples(st.booleans(), st.integers(1000, 2000)), max_size=60))
def test_after_a_minute_fewer_than_four_are_left_waiting(waiting):
    parties = [
        Party(points, (f"{n}a", f"{n}b")[: 1 + is_pair], 60) for n, (is_pair, points) in enumerate(waiting)
    ]
    assert len(match(parties, {})) == sum(len(party.players) for party in parties) // 4


def test_the_wait_after_leaving_doubles_up_to_two_hours_and_is_forgotten_in_a_week():
    assert [wait_left([0] * times) for times in (0, 1, 2, 3, 4, 50)] == [0, 0, 120, 240, 480, 7200]
    assert wait_left([100, 5000]) == 20
    assert wait_left([0, 8 * 86_400]) == 0
