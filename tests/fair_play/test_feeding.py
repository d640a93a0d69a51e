import random

import pytest

from kozel.v1.table_pb2 import ENDING_ABANDONED, ENDING_RESIGNED
from kozel_rating.fair_play.feeding import NEW_MATCHES, Result, fed_winners, results_of
from tests.rating.results import summary


def met(opponents="ac", **counts):
    return [Result(f"{kind}{n}", kind, opponents) for kind, count in counts.items() for n in range(count)]


def fed(results, known=()):
    return "".join(winner.id for winner in fed_winners(results, known))


def kinds(**details):
    return [result.kind for _, result in sorted(results_of(summary(**details)).items())]


@pytest.mark.parametrize(
    ("kind", "enough"), [("lost", 10), ("resigned", 5), ("left", 5), ("resigned_early", 3)]
)
def test_so_many_losses_to_the_same_winners_are_feeding(kind, enough):
    assert (fed(met(**{kind: enough - 1})), fed(met(**{kind: enough}))) == ("", "ac")


def test_a_winner_who_changes_partners_is_found_alone():
    results = [result for partner in "vwxyz" for result in met(("a", partner), left=1)]
    assert fed(results) == "a"


def test_one_win_in_ten_is_no_defence_and_two_are():
    assert (fed(met(lost=10, won=1)), fed(met(lost=10, won=2))) == ("ac", "")


def test_matches_against_others_clear_a_newcomer_but_not_one_who_is_already_listed():
    results = met(lost=10) + [result for n in range(11) for result in met((f"x{n}", f"y{n}"), lost=1)]
    assert (fed(results), fed(results, known="a")) == ("", "a")


def test_a_newcomer_who_resigns_every_match_against_a_dozen_regulars_is_seldom_listed():
    generator, regulars = random.Random(1), "abcdefghijkl"
    lives = [
        [Result("", "resigned", generator.sample(regulars, 2)) for _ in range(NEW_MATCHES)]
        for _ in range(200)
    ]
    ever = [any(fed(life[:count]) for count in range(1, 21)) for life in lives]
    assert sum(ever) / len(lives) < 0.05
    assert not any(map(fed, lives))


def test_friends_who_trade_wins_are_not_listed():
    assert fed((met(won=1) + met(resigned=2)) * 16) == ""


def test_a_winner_comes_with_the_counts_and_the_latest_losses():
    [winner] = fed_winners(met("a", won=1, lost=4, resigned=3, resigned_early=1, left=2))
    assert winner == ("a", 10, 4, 2, 1, ["left1", "left0", "resigned_early0", "resigned2", "resigned1"])


def test_each_way_of_losing_is_told_apart():
    assert kinds() == ["won", "lost", "won", "lost"]
    assert kinds(ending=ENDING_RESIGNED) == ["won", "resigned", "won", "resigned"]
    assert kinds(left=[1]) == ["won", "left", "won", "lost"]


def test_a_match_that_gave_the_opponents_nothing_or_that_a_stranger_spoilt_feeds_nobody():
    assert kinds(left=[1], random_partners=True)[3] == "void"
    assert kinds(left=[0])[0] == "void"
    assert kinds(goats=(), ending=ENDING_ABANDONED, left=range(4)) == ["void"] * 4
