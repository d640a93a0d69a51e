"""Scores a round that has ended, and estimates from the score who will be the goat."""

import math

import numpy as np

from kozel_bot.search.compiling import Struct, compiled
from kozel_bot.search.tiles import DOUBLE_BLANK, DOUBLE_SIX, pips

# By side. `leader` is -1 if the next round opens as the first does.
EVALUATION = np.dtype(
    [
        *((name, "i8", 4) for name in ("worth", "score", "hanging")),
        *((name, "i8") for name in ("eggs", "staked", "leader", "goats")),
        # What the round cost: a loser's charge with the eggs, or in Sea Kozel what it gave the winner.
        ("cost", "f8", 4),
        # Each side's chance of not being the goat.
        ("chances", "f8", 4),
    ]
)


@compiled
def _worth(context: Struct, hand: int) -> int:
    if hand == DOUBLE_BLANK:
        return int(context.lone_blank)
    if hand == DOUBLE_SIX:
        return int(context.lone_six)
    if context.sea and hand == DOUBLE_BLANK | DOUBLE_SIX:
        return int(context.lone_blank + context.lone_six)
    return pips(hand)


@compiled
def score_round(context: Struct, position: Struct, after: Struct) -> None:
    """Fills in `after` with the standing that follows the round, as the engine's scoring does."""
    went_out = not position.hands[position.last_mover]
    total, lightest = 0, 1000
    for side in range(context.sides):
        worth = 0
        for seat in range(side, context.players, context.sides):
            worth += _worth(context, position.hands[seat])
        after.worth[side], after.cost[side] = worth, 0
        after.score[side], after.hanging[side] = context.score[side], context.hanging[side]
        total, lightest = total + worth, min(lightest, worth)
    winners = heaviest = 0
    for side in range(context.sides):
        if side == position.last_mover % context.sides if went_out else after.worth[side] == lightest:
            winners |= 1 << side
        else:
            heaviest = max(heaviest, after.worth[side])
    is_tied = winners == (1 << context.sides) - 1

    after.eggs = after.staked = after.goats = 0
    after.leader = position.last_mover
    if not went_out and context.fisherman_leads and position.fisherman >= 0:
        after.leader = position.fisherman
    if context.always_first_lead or (is_tied and context.sea):
        after.leader = -1
    if is_tied:
        after.eggs = context.eggs + total * context.makes_eggs
    elif context.sea:
        _score_sea_round(context, position, after, winners >> 1, position.last_tiles if went_out else 0)
    else:
        _charge_losers(
            context, after, winners, heaviest, total if context.pays_for_all and not went_out else -1
        )


@compiled
def _charge_losers(context: Struct, after: Struct, winners: int, heaviest: int, for_all: int) -> None:
    highest = 0
    for side in range(context.sides):
        charge = after.worth[side] if for_all < 0 else for_all
        eggs = context.eggs if after.worth[side] == heaviest else 0
        after.hanging[side] = 0
        if not winners >> side & 1:
            after.cost[side] = charge + eggs
            if context.score[side] == 0 and charge < context.threshold:
                after.hanging[side] = context.hanging[side] + charge + eggs
            else:
                after.score[side] += context.hanging[side] + charge + eggs
        highest = max(highest, after.score[side])
    for side in range(context.sides):
        if after.score[side] == highest >= context.target:
            after.goats |= 1 << side


@compiled
def _score_sea_round(
    context: Struct, position: Struct, after: Struct, winner: int, went_out_with: int
) -> None:
    loser = 1 - winner
    held = after.worth[loser]
    after.cost[loser] = gain = held + context.eggs
    is_knocked_out = (
        held >= context.threshold and (position.staked >> loser & 1 or went_out_with & DOUBLE_SIX) != 0
    )
    if went_out_with & DOUBLE_BLANK or position.staked >> winner & 1 or is_knocked_out:
        after.eggs, after.goats, after.cost[loser] = context.eggs, 1 << loser, context.target
        return
    if gain >= context.threshold and context.score[loser]:
        after.score[loser] = 0
    elif gain >= context.threshold:
        after.score[winner] += gain
    if went_out_with & DOUBLE_SIX:
        after.staked = 1 << winner
    if after.score[winner] >= context.target:
        after.goats = 1 << loser


@compiled
def estimate_chances(context: Struct, after: Struct) -> None:
    """Fills in `after.chances`: each side's chance of not being the goat.

    The match is modelled as a race of random steps, whose `coefficients` are fitted to played matches.
    """
    if after.goats:
        for side in range(context.sides):
            after.chances[side] = 0.0 if after.goats >> side & 1 else 1.0
        return
    coefficients, spread = context.coefficients, 0.0
    for side in range(context.sides):
        score, leads = after.score[side], after.leader >= 0 and after.leader % context.sides == side
        if context.sea:
            share = score / context.target
            headroom = (
                coefficients[0] * share
                + coefficients[1] * share * share
                + coefficients[2] * (score > 0)
                + coefficients[3] * leads
            )
            headroom += coefficients[4] * (after.staked >> side & 1)
        else:
            # The headroom is counted in rounds that the side can still afford to lose.
            points = max(
                1.0,
                context.target - score - coefficients[4] * after.hanging[side] - after.eggs / context.sides,
            )
            headroom = (
                points / (20 * coefficients[0])
                + coefficients[1]
                + coefficients[2] * (score == 0) * context.threshold / 13
            )
            headroom += coefficients[3] * leads
        after.chances[side] = headroom
        spread += headroom
    sharpness, total = 1.0 if context.sea else coefficients[5] / math.sqrt(max(spread, 0.01)), 0.0
    for side in range(context.sides):
        after.chances[side] = math.exp(-sharpness * after.chances[side])
        total += after.chances[side]
    for side in range(context.sides):
        after.chances[side] = 1 - after.chances[side] / total


@compiled
def points_for(context: Struct, after: Struct, side: int) -> float:
    """Returns what the round cost the other sides, on average, less what it cost this one."""
    others = 0.0
    for other in range(context.sides):
        others += after.cost[other] * (other != side)
    return float(others / (context.sides - 1) - after.cost[side])
