"""What a finished round's deal was worth, and which of its moves were mistakes."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import Mistake, RoundReview
from kozel_api.moves import move_to_proto
from kozel_api.rounds import deal_in
from kozel_api.rules import rules_from_proto
from kozel_bot.knowledge import PublicRound, SeatKnowledge, earlier_rounds_in, public_round_in, standing_in
from kozel_bot.move_search import Floats, MoveSearch
from kozel_bot.packing import mask_of, pack_round
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.evaluation import EVALUATION
from kozel_bot.search.playouts import evaluate, new_buffers, try_deals
from kozel_bot.weights import table_kind, weights_for
from kozel_engine import Deal, Match, Move, Standing

# In standard errors.
_BEYOND_NOISE = 3.5
_POINTS_THAT_MATTER = 3
_CHANCE_THAT_MATTERS = 0.03
_PLAYS_OF_A_DEAL = 2000
_AVERAGE_DEALS = 500


def review_round(request: RoundToReview, review: RoundReview) -> Iterator[None]:
    """Fills in `review`. It yields after each small piece of work, so that a live turn may come between."""
    rules, rounds = rules_from_proto(request.rules), request.rounds
    public_round, earlier = public_round_in(rules, rounds), earlier_rounds_in(rules, rounds)
    deal = deal_in(rounds[-1].showdown)
    standing = standing_in(rounds[-2].showdown.line.after) if len(rounds) > 1 else Standing.blank(rules)
    match = Match(
        rules, standing=standing, leader=None if public_round.is_lead_forced else public_round.leader
    )
    round_, generator = match.deal(deal), random.Random(rounds[-1].number)
    review.number = rounds[-1].number
    review.choices.extend([0] * rules.players)

    dealt = _value_of_deals(match, [deal], _PLAYS_OF_A_DEAL, generator)
    review.chances_as_dealt.extend(dealt[:, 0])
    # A forced lead comes with the hand, so it is luck. A free one was earned, and is not.
    average = np.zeros(rules.sides)
    if not public_round.is_lead_forced:
        yield
        others = [Deal.random(rules, generator) for _ in range(_AVERAGE_DEALS)]
        average = _value_of_deals(match, others, _PLAYS_OF_A_DEAL // _AVERAGE_DEALS, generator)[:, 1]
    review.luck.extend(dealt[:, 1] - average)

    for number, (seat, played) in enumerate(public_round.plays):
        search = MoveSearch(replace(SeatKnowledge.in_match(match), earlier=earlier), generator)
        if len(search.moves) > 1:
            review.choices[seat] += 1
            yield
            if (better := search.best()) != played:
                yield
                review.mistakes.extend(_mistakes(search, number, better, played))
        match.play(played)
    if round_.is_over:
        review.chances_after.extend(_chances_after(match, standing, public_round))


def _mistakes(search: MoveSearch, number: int, better: Move, played: Move) -> Iterator[Mistake]:
    """Yields the mistake, if the move played is clearly worse and the loss is large enough to matter."""
    if gain := search.gain(better, played):
        (chance, points), (chance_noise, points_noise) = gain
        costs_points = points >= max(_POINTS_THAT_MATTER, _BEYOND_NOISE * points_noise)
        if chance > _BEYOND_NOISE * chance_noise and (costs_points or chance >= _CHANCE_THAT_MATTERS):
            yield Mistake(move=number, better=move_to_proto(better), points=points, chance=chance)


def _value_of_deals(match: Match, deals: list[Deal], times: int, generator: random.Random) -> Floats:
    """Returns each side's mean chance and points if the round, not yet led, is played with these deals."""
    rules, leader = match.rules, SeatKnowledge.in_match(match)
    context, _, past = pack_round(rules, match.standing, leader.public_round, leader.seat, leader.hand)
    absent = [0] * (4 - rules.players)
    packed = np.array([[*map(mask_of, deal.hands), *absent, mask_of(deal.boneyard)] for deal in deals])
    skilled, buffers = weights_for(table_kind(rules)).skilled, new_buffers(generator.getrandbits(62))
    means: Floats = try_deals(context, past[0], packed, skilled, times, buffers)
    return means


def _chances_after(match: Match, before: Standing, public_round: PublicRound) -> list[float]:
    """Returns each side's chance of not being the goat, after the round that has just ended."""
    rules, after = match.rules, new_struct(EVALUATION)
    context, _, past = pack_round(rules, before, public_round)
    past["hands"][-1, : rules.players] = [mask_of(hand) for hand in match.round.hands]
    evaluate(context, past[-1], after)
    return list(after["chances"][: rules.sides])
