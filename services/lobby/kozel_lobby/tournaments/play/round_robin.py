from collections import Counter
from collections.abc import Sequence, Set
from itertools import combinations

from kozel_lobby.tournaments.play.event import NOBODY, Meeting
from kozel_lobby.tournaments.play.matching import best_matching


def pair_round_robin(
    number: int, seeded: Sequence[int], late: Sequence[int], playing: Set[int], met: Counter[frozenset[int]]
) -> list[Meeting]:
    """Round `number`, from 0; or nothing, once everybody has met.

    The seeded go round a circle. Latecomers meet whoever is free, and the rest in extra rounds. A pair that
    has gone keeps its meetings and forfeits them, so that all who stay have had the same opponents.
    """

    def is_due(meeting: Meeting) -> bool:
        return NOBODY not in meeting and not playing.isdisjoint(meeting) and not met[frozenset(meeting)]

    meetings = list(filter(is_due, _circle(seeded, number)))
    free = sorted({*seeded, *late}.difference(*meetings))
    if owed := list(filter(is_due, combinations(free, 2))):
        # Those who are owed most go first, or they would make the evening longer.
        debts = Counter(entry for meeting in owed for entry in meeting)
        meetings += best_matching(
            {(one, other): debts[one] + debts[other] for one, other in owed}, fullest=True
        )
    resting = sorted(playing - {entry for meeting in meetings for entry in meeting})
    return meetings and meetings + [(entry, NOBODY) for entry in resting]


def _circle(seeded: Sequence[int], number: int) -> list[Meeting]:
    fixed, *ring = [NOBODY] * (len(seeded) % 2) + list(seeded)
    turn = number % len(ring)
    order = [fixed, *ring[turn:], *ring[:turn]]
    return [(order[place], order[-1 - place]) for place in range(len(order) // 2)]
