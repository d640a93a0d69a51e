import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from bench.train_bot import TABLES
from kozel_api.tile_masks import mask_of
from kozel_bot.arena import play_match, team_of
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.packing import pack_move, pack_round
from kozel_bot.players import PLAYERS
from kozel_bot.search.compiling import entry_point, new_struct
from kozel_bot.search.evaluation import EVALUATION
from kozel_bot.search.network import NETWORK_ROWS, NETWORK_WIDTH, evaluate_network
from kozel_bot.search.playouts import TRACE, new_buffers, trace_moves
from kozel_bot.search.sampling import SAMPLE, weigh_all
from kozel_bot.search.styles import SCRATCH
from kozel_bot.search.tiles import NUMBER
from kozel_bot.weights import OWN, STYLE_PRIORS, STYLES, weights_file
from kozel_engine import Deal, IllegalDealError, IllegalMoveError, Match, Rules


@entry_point
def evaluate(table, rows, count):
    return evaluate_network(table, rows, count)


def test_the_vector_code_computes_the_network():
    generator = np.random.default_rng(1)
    table = generator.normal(size=(NETWORK_ROWS, NETWORK_WIDTH)).astype(np.float32)
    rows = generator.integers(1, NETWORK_ROWS, 40)
    for count in (0, 1, 31, 40):
        expected = np.maximum(0, table[rows[:count]].sum(axis=0)) @ table[0]
        assert evaluate(table, rows, count) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("rules", TABLES, ids=lambda rules: weights_file(rules).stem)
def test_every_kind_of_table_has_a_network_that_has_learnt_to_play(rules):
    ours, theirs = team_of(PLAYERS["instinct"]), team_of(PLAYERS["random"])
    losses = sum(not play_match(ours, theirs, rules, 1, number).wins for number in range(12))
    assert losses < 12 / rules.sides / 2 + 1


def late_in_a_round(seed):
    """A match in which the seat to move has seven or eight tiles that it cannot see."""
    generator, match = random.Random(seed), Match(Rules())
    round_ = match.deal(Deal.random(match.rules, generator))
    while sum(map(len, round_.hands)) - len(round_.hands[round_.turn]) > 8:
        match.play(PLAYERS["instinct"](SeatKnowledge.in_match(match), round_.legal_moves, generator))
    return match


def splits(tiles, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(sorted(tiles), sizes[0]):
        yield from ((frozenset(hand), *rest) for rest in splits(tiles - set(hand), sizes[1:]))


def test_deals_are_sampled_as_often_as_they_are_likely():
    match = late_in_a_round(2)
    round_, knowledge = match.round, SeatKnowledge.in_match(match)
    packed = pack_round(match.rules, match.standing, knowledge.public_round, knowledge.seat, knowledge.hand)
    packed.history["style_priors"][:, : len(STYLES)] = STYLE_PRIORS["varied"]
    others = [seat for seat in range(4) if seat != knowledge.seat]

    exact = Counter()
    hidden = {tile for seat in others for tile in round_.hands[seat]}
    for split in splits(hidden, [len(round_.hands[seat]) for seat in others]):
        held = dict(zip(others, split, strict=True))
        hands = [
            (*(set(dealt) - set(round_.hands[seat])), *held.get(seat, round_.hands[seat]))
            for seat, dealt in enumerate(round_.deal.hands)
        ]
        twin = Match(match.rules)
        try:
            twin.deal(Deal(tuple(hands), ()))
            for seat, move in round_.plays:
                twin.play(move, seat)
        except (IllegalDealError, IllegalMoveError):
            continue
        sample = new_struct(SAMPLE)
        sample["tiles"] = [NUMBER[tile] for hand in hands for tile in hand]
        weigh_all(*packed, STYLES, sample, new_struct(SCRATCH))
        exact[tuple(map(mask_of, split))] = np.exp(sample["weights"][others].sum())

    deals, move = 40_000, np.array([pack_move(round_.legal_moves[0])])
    traces, evaluations = np.zeros((1, deals), TRACE), np.zeros((1, deals), EVALUATION)
    assert trace_moves(*packed, STYLES, OWN, move, traces, evaluations, new_buffers(1))
    sampled = Counter(map(tuple, traces["held"][0][:, others].tolist()))

    def distance(shares):
        return sum(abs(shares[deal] / shares.total() - exact[deal] / exact.total()) for deal in exact) / 2

    assert set(sampled) <= set(exact)
    assert distance(sampled) < 0.08 < 0.25 < distance(Counter(exact.keys()))
