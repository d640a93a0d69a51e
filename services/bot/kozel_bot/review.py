"""Reviews a finished round: what its deal was worth, and how good each of its choices was."""

import random
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

import numpy as np

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import Mistake, RoundReview
from kozel_api.accuracy import JUDGE_VERSION
from kozel_api.rules import rules_from_proto
from kozel_api.tile_masks import mask_of
from kozel_bot.analysis.choice import Analysis
from kozel_bot.knowledge import (
    PublicRound,
    SeatKnowledge,
    earlier_rounds_in,
    last_round_as_dealt,
    public_round_in,
)
from kozel_bot.move_search import Floats
from kozel_bot.packing import pack_round
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.evaluation import EVALUATION
from kozel_bot.search.playouts import evaluate, new_buffers, try_deals
from kozel_bot.weights import SKILLED
from kozel_engine import Deal, Match, Standing

_PLAYS_OF_A_DEAL = 2000
_PLAYS_A_STEP = 200
_DEALS_A_STEP = 50


def review_round(request: RoundToReview, review: RoundReview) -> Iterator[None]:
    """Fills in `review`. It yields after each small piece of work, so that a live turn may come between."""
    rules, rounds = rules_from_proto(request.rules), request.rounds
    public_round, earlier = public_round_in(rules, rounds), earlier_rounds_in(rules, rounds)
    match = last_round_as_dealt(rules, rounds)
    round_, standing, generator = match.round, match.standing, random.Random(rounds[-1].number)
    review.number, review.version = rounds[-1].number, JUDGE_VERSION
    review.choices.extend([0] * rules.players)

    dealt = yield from _value_of_deals(match, lambda: [round_.deal], generator)
    review.chances_as_dealt.extend(dealt[:, 0])
    # A forced lead comes with the hand, so it is luck. A free one was earned, and is not.
    average = np.zeros(rules.sides)
    if not public_round.is_lead_forced:
        values = yield from _value_of_deals(
            match, lambda: [Deal.random(rules, generator) for _ in range(_DEALS_A_STEP)], generator
        )
        average = values[:, 1]
    review.luck.extend(dealt[:, 1] - average)

    for move, (seat, played) in zip(rounds[-1].moves, public_round.plays, strict=True):
        if len(round_.legal_moves) > 1:
            analysis = Analysis(replace(SeatKnowledge.in_match(match), earlier=earlier))
            yield from analysis.steps(played)
            if choice := analysis.choice(played):
                choice.by = move.by
                review.choices[seat] += 1
                review.decisions.append(choice)
        match.play(played)
    review.mistakes.extend(
        Mistake(move=each.move, better=each.candidates[0].action, points=each.cost_points, chance=each.cost)
        for each in review.decisions
        if each.mistake
    )
    if round_.is_over:
        review.chances_after.extend(_chances_after(match, standing, public_round))


def _value_of_deals(
    match: Match, some_deals: Callable[[], list[Deal]], generator: random.Random
) -> Generator[None, None, Floats]:
    """Returns each side's mean chance and points if the round, not yet led, is played with such deals."""
    rules, leader = match.rules, SeatKnowledge.in_match(match)
    context, _, past = pack_round(rules, match.standing, leader.public_round, leader.seat, leader.hand)
    buffers = new_buffers(generator.getrandbits(62))
    absent, means = [0] * (4 - rules.players), []
    for _ in range(_PLAYS_OF_A_DEAL // _PLAYS_A_STEP):
        deals = np.array(
            [[*map(mask_of, deal.hands), *absent, mask_of(deal.boneyard)] for deal in some_deals()]
        )
        means.append(try_deals(context, past[0], deals, SKILLED, _PLAYS_A_STEP // len(deals), buffers))
        yield
    mean: Floats = np.mean(means, axis=0)
    return mean


def _chances_after(match: Match, before: Standing, public_round: PublicRound) -> list[float]:
    """Returns each side's chance of not being the goat, after the round that has just ended."""
    rules, after = match.rules, new_struct(EVALUATION)
    context, _, past = pack_round(rules, before, public_round)
    past["hands"][-1, : rules.players] = [mask_of(hand) for hand in match.round.hands]
    evaluate(context, past[-1], after)
    return list(after["chances"][: rules.sides])
