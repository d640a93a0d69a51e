"""What a round's end does to the score, and what a score says of the match."""

import math

import numpy as np

from kozel_bot.search.compiling import Struct, compiled
from kozel_bot.search.tiles import DOUBLE_BLANK, DOUBLE_SIX, pips

# By side. `leader` is -1 if the next round opens as the first does.
RECKONING = np.dtype(
    [
        *((name, "i8", 4) for name in ("worth", "score", "hanging")),
        *((name, "i8") for name in ("eggs", "staked", "leader", "goats")),
        # What the round cost: a loser's charge with the eggs, or in Sea Kozel what it gave the winner.
        ("cost", "f8", 4),
        # Of not being the goat.
        ("chances", "f8", 4),
    ]
)


@compiled
def _worth(stakes: Struct, hand: int) -> int:
    if hand == DOUBLE_BLANK:
        return int(stakes.lone_blank)
    if hand == DOUBLE_SIX:
        return int(stakes.lone_six)
    if stakes.sea and hand == DOUBLE_BLANK | DOUBLE_SIX:
        return int(stakes.lone_blank + stakes.lone_six)
    return pips(hand)


@compiled
def settle(stakes: Struct, position: Struct, after: Struct) -> None:
    went_out = not position.hands[position.last_mover]
    total, lightest = 0, 1000
    for side in range(stakes.sides):
        worth = 0
        for seat in range(side, stakes.players, stakes.sides):
            worth += _worth(stakes, position.hands[seat])
        after.worth[side], after.cost[side] = worth, 0
        after.score[side], after.hanging[side] = stakes.score[side], stakes.hanging[side]
        total, lightest = total + worth, min(lightest, worth)
    winners = heaviest = 0
    for side in range(stakes.sides):
        if side == position.last_mover % stakes.sides if went_out else after.worth[side] == lightest:
            winners |= 1 << side
        else:
            heaviest = max(heaviest, after.worth[side])
    is_tied = winners == (1 << stakes.sides) - 1

    after.eggs = after.staked = after.goats = 0
    after.leader = position.last_mover
    if not went_out and stakes.fisherman_leads and position.fisherman >= 0:
        after.leader = position.fisherman
    if stakes.always_first_lead or (is_tied and stakes.sea):
        after.leader = -1
    if is_tied:
        after.eggs = stakes.eggs + total * stakes.makes_eggs
    elif stakes.sea:
        _settle_at_sea(stakes, position, after, winners >> 1, position.last_tiles if went_out else 0)
    else:
        _charge_losers(
            stakes, after, winners, heaviest, total if stakes.pays_for_all and not went_out else -1
        )


@compiled
def _charge_losers(stakes: Struct, after: Struct, winners: int, heaviest: int, for_all: int) -> None:
    highest = 0
    for side in range(stakes.sides):
        charge = after.worth[side] if for_all < 0 else for_all
        eggs = stakes.eggs if after.worth[side] == heaviest else 0
        after.hanging[side] = 0
        if not winners >> side & 1:
            after.cost[side] = charge + eggs
            if stakes.score[side] == 0 and charge < stakes.threshold:
                after.hanging[side] = stakes.hanging[side] + charge + eggs
            else:
                after.score[side] += stakes.hanging[side] + charge + eggs
        highest = max(highest, after.score[side])
    for side in range(stakes.sides):
        if after.score[side] == highest >= stakes.target:
            after.goats |= 1 << side


@compiled
def _settle_at_sea(stakes: Struct, position: Struct, after: Struct, winner: int, went_out_with: int) -> None:
    loser = 1 - winner
    held = after.worth[loser]
    after.cost[loser] = gain = held + stakes.eggs
    is_doomed = held >= stakes.threshold and (position.staked >> loser & 1 or went_out_with & DOUBLE_SIX) != 0
    if went_out_with & DOUBLE_BLANK or position.staked >> winner & 1 or is_doomed:
        after.eggs, after.goats, after.cost[loser] = stakes.eggs, 1 << loser, stakes.target
        return
    if gain >= stakes.threshold and stakes.score[loser]:
        after.score[loser] = 0
    elif gain >= stakes.threshold:
        after.score[winner] += gain
    if went_out_with & DOUBLE_SIX:
        after.staked = 1 << winner
    if after.score[winner] >= stakes.target:
        after.goats = 1 << loser


@compiled
def foresee(stakes: Struct, after: Struct) -> None:
    """Fills in the chances. The form is a race of random steps; `odds` are fitted to matches played out."""
    if after.goats:
        for side in range(stakes.sides):
            after.chances[side] = 0.0 if after.goats >> side & 1 else 1.0
        return
    odds, spread = stakes.odds, 0.0
    for side in range(stakes.sides):
        score, leads = after.score[side], after.leader >= 0 and after.leader % stakes.sides == side
        if stakes.sea:
            share = score / stakes.target
            room = odds[0] * share + odds[1] * share * share + odds[2] * (score > 0) + odds[3] * leads
            room += odds[4] * (after.staked >> side & 1)
        else:
            # In lost rounds that it can still afford.
            points = max(
                1.0, stakes.target - score - odds[4] * after.hanging[side] - after.eggs / stakes.sides
            )
            room = points / (20 * odds[0]) + odds[1] + odds[2] * (score == 0) * stakes.threshold / 13
            room += odds[3] * leads
        after.chances[side] = room
        spread += room
    sharpness, total = 1.0 if stakes.sea else odds[5] / math.sqrt(max(spread, 0.01)), 0.0
    for side in range(stakes.sides):
        after.chances[side] = math.exp(-sharpness * after.chances[side])
        total += after.chances[side]
    for side in range(stakes.sides):
        after.chances[side] = 1 - after.chances[side] / total


@compiled
def points_for(stakes: Struct, after: Struct, side: int) -> float:
    """What the round cost the others, on average, less what it cost this side."""
    others = 0.0
    for other in range(stakes.sides):
        others += after.cost[other] * (other != side)
    return float(others / (stakes.sides - 1) - after.cost[side])
