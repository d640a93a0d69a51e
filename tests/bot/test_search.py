import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from kozel_api.tile_masks import mask_of
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.move_search import MoveSearch
from kozel_bot.packing import pack_context, pack_move, pack_start, unpack_move
from kozel_bot.search.compiling import entry_point, new_struct
from kozel_bot.search.evaluation import EVALUATION
from kozel_bot.search.playouts import choices, evaluate
from kozel_bot.search.position import play
from kozel_bot.search.styles import SCRATCH
from kozel_bot.weights import OWN, read_weights, weights_file
from kozel_engine import DRAW, Deal, IllegalDealError, IllegalMoveError, Match, Rules, lay_line
from tests.seeded import generators, random_match, random_rules, seeded


@entry_point
def play_packed(context, position, move):
    return play(context, position, move)


def result_of(round_, move):
    ends = lay_line(round_.rules, [*(play.move for play in round_.plays), move]).ends
    return frozenset(move.tiles), tuple(sorted(ends.values()))


def bits(sides):
    return sum(1 << side for side in sides)


@seeded(100)
@given(generators)
def test_its_fast_rules_are_the_engines(generator):
    rules = random_rules(generator)
    match, after, scratch = Match(rules), new_struct(EVALUATION), new_struct(SCRATCH)
    weights = read_weights(weights_file(rules))
    while not match.is_over:
        context = pack_context(rules, match.standing, weights)
        round_ = match.deal(Deal.random(rules, generator))
        if len(match.rounds) > 1:
            assert after["leader"] == (-1 if round_.forced_lead else round_.leader)
        position = pack_start(rules, context, round_.leader, round_.forced_lead)
        position["hands"][: rules.players] = [mask_of(hand) for hand in round_.hands]
        while not round_.is_over:
            legal, is_lead = round_.legal_moves, round_.line.is_empty
            move = generator.choice(legal)
            position["boneyard"] = mask_of(round_.boneyard[:1] if move == DRAW else [])
            assert position["turn"] == round_.turn
            rows = choices(context, position, position["hands"][round_.turn], OWN, scratch)
            listed = [unpack_move(packed, is_lead=is_lead) for packed in rows[:, 0].tolist()]
            is_over = play_packed(context, position, pack_move(move))
            assert all(one in legal for one in listed)
            assert {result_of(round_, one) for one in listed} == {
                result_of(round_, one) for one in legal if one.placements
            }
            match.play(move)
            assert is_over == round_.is_over
            assert list(position["hands"][: rules.players]) == [mask_of(hand) for hand in round_.hands]
        evaluate(context, position, after)
        standing = match.standing
        assert tuple(after["score"][: rules.sides]) == standing.score
        assert tuple(after["hanging"][: rules.sides]) == standing.hanging
        assert after["goats"] == bits(match.goats)
        assert match.is_over or (after["eggs"], after["staked"]) == (standing.eggs, bits(standing.on_stake))


@seeded(25)
@given(generators)
def test_under_any_rules_it_finds_deals_that_agree_with_what_it_saw_and_its_moves_are_legal(generator):
    def think(match):
        search = MoveSearch(SeatKnowledge.in_match(match), generator)
        assert all(move in match.round.legal_moves for move in search.moves)
        if len(search.moves) > 1:
            chances = search.batch(search.moves)[:, 0]
            assert ((chances >= 0) & (chances <= 1)).all()

    random_match(random_rules(generator), generator, think)


def with_two_tiles_swapped(match, generator):
    """The same moves on another deal, if they can be made on it."""
    round_ = match.round
    hidden = [
        hand for seat, hand in enumerate([*round_.hands, round_.boneyard]) if hand and seat != round_.turn
    ]
    if len(hidden) < 2:
        return None
    a, b = map(generator.choice, generator.sample(hidden, 2))

    def swapped(tiles):
        return tuple({a: b, b: a}.get(tile, tile) for tile in tiles)

    twin = Match(match.rules)
    try:
        for old in match.rounds:
            deal = old.deal
            if old is round_:
                deal = replace(deal, hands=tuple(map(swapped, deal.hands)), boneyard=swapped(deal.boneyard))
            twin.deal(deal)
            for seat, move in old.plays:
                twin.play(move, seat)
    except (IllegalDealError, IllegalMoveError):
        return None
    return twin if twin.is_in_round and twin.round.turn == round_.turn else None


@pytest.mark.parametrize(
    "settings", [{}, {"variant": "sea", "players": 2}, {"variant": "osel", "players": 3}], ids=str
)
def test_swapping_hidden_tiles_never_changes_a_seeded_move(settings):
    generator, compared = random.Random(3), []

    def compare(match):
        twin = len(match.round.legal_moves) > 1 and with_two_tiles_swapped(match, generator)
        if twin and len(compared) < 25:
            assert twin.round.hands != match.round.hands
            ours, twins = (MoveSearch(SeatKnowledge.in_match(one), random.Random(7)) for one in (match, twin))
            assert np.array_equal(ours.batch(ours.moves), twins.batch(twins.moves))
            compared.append(ours.best() == twins.best())

    while len(compared) < 25:
        random_match(Rules(**settings), generator, compare)
    assert all(compared)
