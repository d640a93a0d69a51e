"""The schedule of a round robin."""

from collections import Counter
from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import chain, combinations
from random import Random

from kozel_lobby.tournaments.play.event import NOBODY, Meeting
from kozel_lobby.tournaments.play.matching import best_matching

# Planning every round as a matching takes seconds in a larger field.
_MOST_PLANNED_AFRESH = 32
_DEBT = 10**12

Schedule = tuple[tuple[Meeting, ...], ...]


def rounds_to_come(number: int, seeded: Sequence[int], playing: Set[int], met: Set[Meeting]) -> Schedule:
    """Returns the rounds from `number`, counted from 0, until everybody has met.

    `met` has the lesser number first. A pair that has gone keeps its meetings and forfeits them, so that all
    who stay have the same opponents.
    """
    field = {*seeded, *playing}.union(*met) - {NOBODY}
    due = {meeting for meeting in combinations(sorted(field), 2) if not playing.isdisjoint(meeting)}
    return _schedule(number, tuple(seeded), frozenset(due - met), len(field) <= _MOST_PLANNED_AFRESH)


def in_order(meeting: Sequence[int]) -> Meeting:
    one, other = meeting
    return (one, other) if one < other else (other, one)


@lru_cache(maxsize=16)
def _schedule(number: int, seeded: tuple[int, ...], due: frozenset[Meeting], is_small: bool) -> Schedule:
    """Plans by the circle method, unless a latecomer or a pair that is back is owed games outside it."""
    circle, turns = _circle(seeded)
    owed, schedule = set(due), list[tuple[Meeting, ...]]()
    is_in_circle = False
    while owed:
        turn = number + len(schedule)
        meetings = [one for one in circle[turn] if in_order(one) in owed] if turn < len(circle) else []
        is_in_circle = is_in_circle or all(turns.get(meeting, -1) >= turn for meeting in owed)
        if not (is_in_circle and meetings):
            meetings = _filled_up([] if is_small else meetings, owed)
        owed.difference_update(map(in_order, meetings))
        schedule.append(tuple(meetings))
    return tuple(schedule)


def _filled_up(meetings: list[Meeting], owed: Set[Meeting]) -> list[Meeting]:
    """Adds owed meetings to a round, first for those who are owed most, to keep the tournament short."""
    busy = set(chain(*meetings))
    possible = sorted(filter(busy.isdisjoint, owed))
    if not possible:
        return meetings
    debts = Counter(chain(*possible))
    # A fixed chance leaves no ties, so that every replica plans the same rounds.
    chance = Random(0)
    weights = {
        (one, other): _DEBT * (debts[one] + debts[other]) + chance.randrange(_DEBT // 1000)
        for one, other in possible
    }
    return meetings + best_matching(weights, fullest=True)


@lru_cache(maxsize=16)
def _circle(seeded: tuple[int, ...]) -> tuple[list[list[Meeting]], dict[Meeting, int]]:
    """Returns the circle method's rounds, and the round of each meeting."""
    if not seeded:
        return [], {}
    fixed, *ring = [NOBODY] * (len(seeded) % 2) + list(seeded)
    orders = ([fixed, *ring[turn:], *ring[:turn]] for turn in range(len(ring)))
    circle = [[(order[place], order[-1 - place]) for place in range(len(order) // 2)] for order in orders]
    return circle, {in_order(meeting): turn for turn, meetings in enumerate(circle) for meeting in meetings}
