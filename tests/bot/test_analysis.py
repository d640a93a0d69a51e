import random
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given

from kozel.v1 import review_pb2 as pb
from kozel_api.moves import move_from_proto
from kozel_bot.analysis.choice import Analysis
from kozel_bot.analysis.facts import Facts
from kozel_bot.analysis.stakes import stake_of
from kozel_bot.knowledge import SeatKnowledge
from kozel_engine import Deal, IllegalMoveError, Match, Move, Rules, Standing, Tile
from tests.bot.positions import ENDINGS, analysis_of, at_each_choice, match_at
from tests.seeded import generators, random_rules, seeded


@seeded(60)
@given(generators)
def test_what_is_called_certain_is_true_of_the_hands_at_any_table(generator):
    for match in at_each_choice(random_rules(generator), generator):
        facts, round_ = Facts(SeatKnowledge.in_match(match)), match.round
        assert set(facts.legal_moves()) == set(round_.legal_moves)
        for seat in set(range(match.rules.players)) - {round_.turn}:
            hand = set(round_.hands[seat])
            assert facts.surely_held(seat) <= hand <= facts.possible[seat]
            lacked = {*facts.surely_lacked(seat), *facts.knocked_on[seat], *facts.drew_on[seat]}
            assert not any(tile.has(suit) for tile in hand for suit in lacked)


def deals_that_fit(ending):
    """Yields the hands now, for every way of sharing the unseen tiles that lets the same moves be made."""
    round_ = match_at(ending).round
    unseen = [tile for seat, hand in enumerate(round_.hands) if seat != round_.turn for tile in hand]
    for order in permutations(unseen):
        swapped = dict(zip(unseen, order, strict=True))
        hands = tuple(tuple(swapped.get(tile, tile) for tile in hand) for hand in round_.deal.hands)
        match = Match(Rules(redeal=False), leader=0)
        match.deal(Deal(hands))
        try:
            for _, move in round_.plays:
                match.play(move)
        except IllegalMoveError:
            continue
        yield match.round.hands


def test_all_that_follows_from_the_knocks_is_deduced():
    endings = [each for kind in ENDINGS.values() for each in kind.values() if "rules" not in each]
    deduced = 0
    for ending in endings:
        facts = Facts(SeatKnowledge.in_match(match_at(ending)))
        if len(facts.unseen) > 4:
            continue
        deals = list(deals_that_fit(ending))
        for seat, possible in facts.possible.items():
            assert possible == set().union(*(hands[seat] for hands in deals))
            assert facts.surely_held(seat) == set.intersection(*(set(hands[seat]) for hands in deals))
            deduced += len(facts.surely_held(seat))
    assert deduced > 20


def test_what_is_only_likely_is_kept_apart_from_what_is_certain():
    likely = 0
    for match in at_each_choice(Rules(), random.Random(3)):
        analysis, facts = analysis_of(match, batches=2), Facts(SeatKnowledge.in_match(match))
        for hand in analysis.hands() if analysis.is_choice else []:
            assert set(map(Tile.parse, hand.holds)) == facts.surely_held(hand.seat)
            for each in hand.likely:
                assert Tile.parse(each.tile) in facts.possible[hand.seat] - facts.surely_held(hand.seat)
                assert 0.5 <= each.chance < 1
                likely += 1
    assert likely


@pytest.mark.parametrize("settings", [{}, {"variant": "osel"}, {"players": 2}], ids=str)
def test_the_kind_of_a_position_is_the_same_whatever_is_played(settings):
    match = next(
        match
        for match in at_each_choice(Rules(**settings), random.Random(2))
        if len(match.round.plays) > 4 and analysis_of(match, batches=2).is_choice
    )
    themes = set()
    for move in match.round.legal_moves:
        choice = analysis_of(match, move).choice(move)
        [played] = [each for each in choice.candidates if each.played]
        assert (move_from_proto(played.action), played.mistake) == (move, choice.mistake)
        assert [each.chance for each in choice.candidates] == sorted(
            (each.chance for each in choice.candidates), reverse=True
        )
        assert 0 <= choice.cost <= choice.candidates[0].chance - played.chance + 1e-3
        assert 0 <= choice.loss <= choice.stake <= 1
        themes.add(choice.theme)
    assert len(themes) == 1


@pytest.mark.parametrize(
    ("kind", "theme"),
    [
        ("MAKES_FISH", pb.THEME_FISH),
        ("BAD_FISH", pb.THEME_FISH),
        ("FISH_WON", pb.THEME_FISH),
        ("PARTNER_SUIT", pb.THEME_PARTNER),
        ("LONE_DOUBLE", pb.THEME_DOUBLE),
        ("LOSES_MATCH", pb.THEME_SCORE),
        ("OPPONENT_SUIT", pb.THEME_COUNTING),
    ],
)
def test_a_position_is_of_the_kind_that_its_choice_turns_on(kind, theme):
    assert analysis_of(match_at(ENDINGS[kind]["given"])).theme == theme


def test_equal_moves_cost_nearly_nothing_though_one_of_them_always_looks_best():
    match = Match(leader=0)
    match.deal(Deal.random(match.rules, random.Random(1)))
    analysis, noise = Analysis(SeatKnowledge.in_match(match)), np.random.default_rng(1)
    costs, seeming = [], []
    for _ in range(300):
        analysis._means = 0.5 + noise.normal(0, 0.02, (7, 8, 2))
        chances = analysis._means[..., 0].mean(axis=1)
        costs.append(analysis._cost(0).chance)
        seeming.append(chances.max() - chances[0])
    assert np.mean(costs) < np.mean(seeming) / 2


def test_the_same_blunder_weighs_the_same_far_ahead_level_and_far_behind():
    ending = ENDINGS["PARTNER_GOES_OUT"]["given"]
    knowledge, worse = SeatKnowledge.in_match(match_at(ending)), Move.parse(ending["worse"])
    for score in ((15, 15), (15, 300), (300, 15)):
        rules, standing = Rules(target=501), Standing(score, (0, 0))
        analysis = Analysis(replace(knowledge, rules=rules, standing=standing))
        list(analysis.steps(worse))
        choice = analysis.choice(worse)
        assert (choice.mistake, choice.stake, choice.loss) == (True, 1, pytest.approx(1))
    level, lopsided = (stake_of(0.002, rules, Standing(score, (0, 0)), 0) for score in ((15, 15), (15, 300)))
    assert lopsided > 2 * level
