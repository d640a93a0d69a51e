"""The exact test of partners, as pure functions."""

import math
import random
from dataclasses import replace
from itertools import accumulate, permutations

import pytest

from kozel_engine import Deal, Match, Record, RecordedRound, Rules, verify
from kozel_rating.fair_play.observations import observe, observe_round
from kozel_rating.fair_play.sums import STRENGTHS, Sums, sums_of_move

HANDS = (
    "1-1 0-1 0-2 0-3 0-4 2-5 6-6",
    "1-3 1-4 0-5 0-6 2-2 4-4 5-5",
    "0-0 3-3 1-5 1-6 2-3 2-4 3-5",
    "1-2 3-4 2-6 3-6 4-5 4-6 5-6",
)


def observed(moves, rules=None, leader=0, by=None, **notes):
    match = Match(rules, leader=leader)
    round_ = match.deal(Deal.parse(*HANDS))
    for move in moves:
        match.play(move)
    recorded = RecordedRound(round_.deal, tuple(round_.plays), notes={"by": by} if by else {})
    verdict = verify(Record(match.rules, (recorded,), leader=leader, notes=notes))
    return observe(verdict.record, verdict.match)


def opened(rules, hands, leader, moves):
    match = Match(rules, leader=leader)
    round_ = match.deal(Deal(tuple(hands)))
    for move in moves:
        match.play(move)
    return round_


@pytest.mark.parametrize("variant", ["kozel", "sea", "osel"])
@pytest.mark.parametrize("direction", ["clockwise", "counterclockwise"])
@pytest.mark.parametrize("is_second", [False, True])
def test_any_honest_choice_has_a_factor_of_mean_one(variant, direction, is_second):
    """It holds in each set of deals that differ by swapping the unseen hands, and so over all deals."""
    rules, generator, tested = Rules(variant=variant, direction=direction), random.Random(1), 0
    for leader in [None, 0, 1, 2, 3] * 4:
        hands = Deal.random(rules, generator).hands
        before = [generator.choice(opened(rules, hands, leader, []).legal_moves)] if is_second else []
        position = opened(rules, hands, leader, before)
        unseen = sorted({0, 1, 2, 3} - {position.turn, position.leader})
        for move in position.legal_moves:
            sums = []
            for order in permutations(unseen):
                swapped = dict(zip(unseen, order, strict=True))
                dealt = [hands[swapped.get(seat, seat)] for seat in range(4)]
                round_ = opened(rules, dealt, leader, [*before, move])
                sums += [seen.sums for seen in observe_round(round_, 1) if seen.move == len(before)]
            if sums:
                tested += sums[0].variance > 0
                assert len(sums) == math.factorial(len(unseen))
                for at in range(len(STRENGTHS)):
                    assert sum(math.exp(one.log_factors[at]) for one in sums) == pytest.approx(len(sums))
                assert Sums.total(sums).excess == pytest.approx(0)
                assert sum(one.excess**2 for one in sums) == pytest.approx(Sums.total(sums).variance)
    assert tested > 20


def test_a_lead_is_compared_over_three_hands_and_a_second_move_over_two():
    lead, second = observed(["0-1", "R:1-3", "R:3-3"])
    assert (lead.round, lead.move, lead.seat, lead.tiles) == (1, 0, 0, (3, 4, 1))
    assert (second.move, second.seat, second.tiles) == (1, 1, (2, 4))
    # Without noughts and ones, seat 3 has two threes, and 3, 2 and 4 tiles for the other choices.
    assert second.fits == pytest.approx((2 - 11 / 4, 3 - 5 / 4))


def test_a_forced_lead_does_not_count_but_the_answer_to_it_does():
    assert [seen.seat for seen in observed(["1-1", "R:1-3"], leader=None)] == [1]


def test_a_knock_or_an_only_move_does_not_count_and_nor_does_the_third_player():
    assert [seen.seat for seen in observed(["6-6", "R:0-6", "R:0-0"])] == [0]
    knocked = observed(["0-0", "knock", "R:0-1"], leader=2)
    assert [seen.seat for seen in knocked] == [2]


@pytest.mark.parametrize("mover", ["bot", "timeout", "fallback", "forced"])
def test_only_moves_that_players_chose_count(mover):
    assert [seen.seat for seen in observed(["0-1", "R:1-3"], by=[mover, "player"])] == [1]
    assert [seen.seat for seen in observed(["0-1", "R:1-3"], by=["player", mover])] == [0]


def test_a_seat_that_a_bot_took_over_counts_only_if_the_file_says_who_moved():
    players = [{"bot": "away"}, {}, {}, {}]
    assert [seen.seat for seen in observed(["0-1", "R:1-3"], players=players)] == [1]
    assert [seen.seat for seen in observed(["0-1", "R:1-3"], players=players, by=["player"] * 2)] == [0, 1]


def test_a_deal_from_a_replay_does_not_count():
    assert observed(["0-1", "R:1-3"], by=["copied", "player"]) == []
    assert observed(["0-1", "R:1-3"], copied={"round": 1, "moves": 0}) == []


def test_a_match_without_pairs_has_nothing_to_test():
    assert observed(["0-1", "R:1-3"], Rules(pairs=False)) == []


def test_p_is_one_over_the_mean_product_of_the_factors():
    sums = sums_of_move((3, 1)) + sums_of_move((2, 2, 0))
    products = [2 / (1 + math.exp(-2 * each)) * 3 / (2 + math.exp(-2 * each)) for each in STRENGTHS]
    assert sums.p == pytest.approx(len(products) / sum(products))
    assert (sums.moves, sums.z) == (2, pytest.approx((1 + 2 / 3) / math.sqrt(1 + 8 / 9)))


def test_a_flag_needs_one_in_ten_thousand():
    flags = [
        replace(Sums(), log_factors=(math.log(evidence),) * len(STRENGTHS)).flagged
        for evidence in (9_999, 10_001)
    ]
    assert flags == [False, True]


def test_no_record_or_a_record_in_the_pairs_favour_has_a_p_of_one():
    assert (Sums().p, Sums().z, Sums.total([]).flagged) == (1, 0, False)
    assert Sums.total([sums_of_move((0, 4))] * 5000).p == 1


def test_an_enormous_record_still_has_a_p():
    assert 0 < Sums.total([sums_of_move((4, 0, 0))] * 5000).p < 1e-300


def test_the_bound_holds_when_every_move_is_looked_at():
    """All 1,024 records of ten moves, each of which suits one of two hands."""
    moves = sums_of_move((3, 0)), sums_of_move((0, 3))
    least = [
        min(so_far.p for so_far in accumulate(moves[record >> at & 1] for at in range(10)))
        for record in range(1024)
    ]
    assert min(least) < 0.01
    for p in set(least):
        assert sum(other <= p for other in least) / 1024 <= p
