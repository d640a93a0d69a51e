import random

import pytest

from kozel.v1.progress_pb2 import ACCURACY_SCOPE_PUBLIC
from kozel.v1.review_pb2 import THEME_DOUBLE, THEME_FISH, THEME_OTHER, THEME_SCORE, THEME_UNSPECIFIED, Theme
from kozel_api.accuracy import Tally
from kozel_rating.progress.summary import Played, progress_over, weakest
from tests.rating.results import NOW


def played(tallies):
    return Played("match", NOW, 0, ACCURACY_SCOPE_PUBLIC, "", tallies)


def losing(share, choices=4):
    return Tally(choices, 0, choices, share * choices)


def test_the_trend_pools_the_latest_ten_matches_by_what_was_at_stake():
    matches = [
        played({THEME_FISH: losing(1, choices=12)}),
        *[played({THEME_FISH: losing(0)})] * 10,
        played({}),
    ]
    points = progress_over(matches, ()).points
    assert [point.percent for point in points] == [0] + [100] * 10
    assert [points[at].trend for at in (0, 1, 9, 10)] == [0, 25, 75, 100]
    assert progress_over([played({})], ()) is None


@pytest.mark.parametrize(
    ("matches", "choices", "kind", "named"),
    [
        (5, 4, THEME_FISH, THEME_FISH),
        (4, 10, THEME_FISH, THEME_UNSPECIFIED),
        (6, 3, THEME_FISH, THEME_UNSPECIFIED),
        (20, 4, THEME_OTHER, THEME_UNSPECIFIED),
    ],
)
def test_a_weakest_kind_needs_five_matches_and_twenty_choices(matches, choices, kind, named):
    assert weakest([played({kind: losing(0.5, choices), THEME_SCORE: losing(0.1, 10)})] * matches) == named


def test_the_worse_of_two_weak_kinds_is_named():
    tallies = {THEME_FISH: losing(0.4), THEME_DOUBLE: losing(0.5), THEME_SCORE: losing(0, 20)}
    assert weakest([played(tallies)] * 5) == THEME_DOUBLE


def test_one_bad_match_is_no_weakness():
    usual = played({THEME_FISH: losing(0.1), THEME_SCORE: losing(0.1)})
    bad = played({THEME_FISH: losing(1, choices=8), THEME_SCORE: losing(0.1)})
    assert weakest([usual] * 9 + [bad]) == THEME_UNSPECIFIED


def test_chance_seldom_names_a_kind_and_a_real_weakness_mostly_shows():
    generator = random.Random(1)

    def choice(errs):
        stake = generator.expovariate(1)
        return Tally(1, 0, stake, stake * (generator.random() < errs))

    def named(fish_errs):
        errs = dict.fromkeys(Theme.values()[1:], 0.2) | {THEME_FISH: fish_errs}
        return weakest(
            [
                played({kind: sum((choice(errs[kind]) for _ in range(4)), Tally()) for kind in errs})
                for _ in range(20)
            ]
        )

    assert sum(named(0.2) != THEME_UNSPECIFIED for _ in range(100)) <= 10
    assert sum(named(0.45) == THEME_FISH for _ in range(50)) >= 30
