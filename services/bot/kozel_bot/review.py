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
from kozel_bot.judge import Figures, Judge
from kozel_bot.lore import kind_of, lore_of
from kozel_bot.outlook import Outlook, course_in, earlier_in, standing_in
from kozel_bot.packing import mask_of, pack_stakes, pack_start, pack_story
from kozel_bot.search.beliefs import retell
from kozel_bot.search.compiling import blank
from kozel_bot.search.playouts import new_room, reckon, try_deals
from kozel_bot.search.reckoning import RECKONING
from kozel_engine import Deal, Match, Move, Standing

# In standard errors.
_BEYOND_NOISE = 3.5
_POINTS_THAT_MATTER = 3
_CHANCE_THAT_MATTERS = 0.03
_PLAYS_OF_A_DEAL = 2000
_AVERAGE_DEALS = 500


def review_round(asked: RoundToReview, review: RoundReview) -> Iterator[None]:
    """Fills in `review`. It yields after each small piece of work, so that a live turn may come between."""
    rules, rounds = rules_from_proto(asked.rules), asked.rounds
    course, earlier, deal = course_in(rules, rounds), earlier_in(rules, rounds), deal_in(rounds[-1].showdown)
    standing = standing_in(rounds[-2].showdown.line.after) if len(rounds) > 1 else Standing.blank(rules)
    match = Match(rules, standing=standing, leader=None if course.is_lead_forced else course.leader)
    round_, generator = match.deal(deal), random.Random(rounds[-1].number)
    review.number = rounds[-1].number
    review.choices.extend([0] * rules.players)

    dealt = _worth_of(match, standing, [deal], _PLAYS_OF_A_DEAL, generator)
    review.chances_as_dealt.extend(dealt[:, 0])
    # A forced lead comes with the hand, so it is luck. A free one was earned, and is not.
    average = np.zeros(rules.sides)
    if not course.is_lead_forced:
        yield
        others = [Deal.random(rules, generator) for _ in range(_AVERAGE_DEALS)]
        average = _worth_of(match, standing, others, _PLAYS_OF_A_DEAL // _AVERAGE_DEALS, generator)[:, 1]
    review.luck.extend(dealt[:, 1] - average)

    for number, (seat, played) in enumerate(course.plays):
        judge = Judge(replace(Outlook.in_match(match), earlier=earlier), generator)
        if len(judge.moves) > 1:
            review.choices[seat] += 1
            yield
            if (better := judge.best()) != played:
                yield
                review.mistakes.extend(_mistakes(judge, number, better, played))
        match.play(played)
    if round_.is_over:
        review.chances_after.extend(_chances_after(match, standing))


def _mistakes(judge: Judge, number: int, better: Move, played: Move) -> Iterator[Mistake]:
    if gain := judge.gain(better, played):
        (chance, points), (chance_noise, points_noise) = gain
        costs_points = points >= max(_POINTS_THAT_MATTER, _BEYOND_NOISE * points_noise)
        if chance > _BEYOND_NOISE * chance_noise and (costs_points or chance >= _CHANCE_THAT_MATTERS):
            yield Mistake(move=number, better=move_to_proto(better), points=points, chance=chance)


def _worth_of(
    match: Match, standing: Standing, deals: list[Deal], times: int, generator: random.Random
) -> Figures:
    rules, lore = match.rules, lore_of(kind_of(match.rules))
    stakes, absent = pack_stakes(rules, standing, lore.odds), [0] * (4 - rules.players)
    start = pack_start(rules, stakes, match.round.leader, match.round.forced_lead)
    packed = np.array([[*map(mask_of, deal.hands), *absent, mask_of(deal.boneyard)] for deal in deals])
    means: Figures = try_deals(
        stakes, start, packed, lore.skilled, times, new_room(generator.getrandbits(62))
    )
    return means


def _chances_after(match: Match, before: Standing) -> list[float]:
    rules, round_, after = match.rules, match.round, blank(RECKONING)
    stakes = pack_stakes(rules, before, lore_of(kind_of(rules)).odds)
    story = pack_story(rules, Outlook.in_match(match).course, round_.forced_lead, 0, ())
    positions = retell(stakes, pack_start(rules, stakes, round_.leader, round_.forced_lead), story)
    positions["hands"][-1, : rules.players] = [mask_of(hand) for hand in round_.hands]
    reckon(stakes, positions[-1], after)
    return list(after["chances"][: rules.sides])
