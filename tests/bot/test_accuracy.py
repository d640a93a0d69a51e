import pytest

from bench.summaries import spearman
from kozel.v1.review_pb2 import THEME_DOUBLE, THEME_FISH, Choice, RoundReview
from kozel.v1.round_pb2 import MOVER_PLAYER, MOVER_UNSPECIFIED, Mover
from kozel_api.accuracy import Tally, own_choices, tally, tally_by_theme

RIGHT = Choice(by=MOVER_PLAYER, theme=THEME_FISH, stake=0.75)
WRONG = Choice(by=MOVER_PLAYER, theme=THEME_DOUBLE, stake=0.25, loss=0.25, mistake=True)


def test_accuracy_is_the_share_of_the_stakes_that_was_not_lost():
    assert [tally(each).accuracy for each in ([RIGHT], [WRONG], [RIGHT, WRONG])] == [100, 0, 75]


def test_choices_with_nothing_at_stake_neither_give_an_accuracy_nor_change_one():
    assert (Tally().accuracy, tally([Choice()]).accuracy) == (None, None)
    assert tally([RIGHT, WRONG, Choice()]).accuracy == 75


def test_matches_and_kinds_of_position_pool_by_sums():
    whole = tally([RIGHT, WRONG, WRONG])
    assert whole == tally([RIGHT]) + tally([WRONG, WRONG]) == Tally(3, 2, 1.25, 0.5)
    assert tally_by_theme([RIGHT, WRONG, WRONG]) == {
        THEME_FISH: tally([RIGHT]),
        THEME_DOUBLE: tally([WRONG] * 2),
    }


def test_only_the_players_own_moves_count():
    decisions = [Choice(seat=seat, by=by) for seat in (0, 1) for by in Mover.values()]
    own = own_choices([RoundReview(decisions=decisions)], 1)
    assert [(each.seat, each.by) for each in own] == [(1, MOVER_UNSPECIFIED), (1, MOVER_PLAYER)]


def test_the_simulations_spearman_shares_ranks_between_ties():
    assert spearman([1, 2, 3, 4, 5], [1, 30, 20, 40, 50]) == 0.9
    assert spearman([1, 2, 3], [5, 5, 7]) == pytest.approx(0.866, abs=1e-3)
    assert spearman([1, 2, 3], [5, 5, 5]) == 0
