"""A Swiss round, as a maximum-weight matching."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from kozel_lobby.tournaments.play.event import NOBODY, Meeting
from kozel_lobby.tournaments.play.matching import best_matching

# Each of these outweighs any sum of the next: a repeat or a second bye, a gap in wins, and chance.
_REPEAT, _GAP, _CHANCE = 10**15, 10**6, 1000
# Matching everybody with everybody takes seconds in a large field, so each is first offered only so many of
# those next to it in the standings.
_NEIGHBOURS = 24


def pair_swiss(wins: Mapping[int, int], met: Counter[frozenset[int]], generator: Random) -> list[Meeting]:
    """`met` counts past meetings, a bye being one with NOBODY. The top table comes first, and a bye last."""
    field = sorted(wins, key=lambda entry: (-wins[entry], generator.random()))
    scores = dict(wins)
    if len(field) % 2:
        field.append(NOBODY)
        scores[NOBODY] = min(wins.values()) - 1

    def pair_within(reach: int) -> list[Meeting]:
        costs = {
            (one, other): _REPEAT * met[frozenset((one, other))] ** 2
            + _GAP * (scores[one] - scores[other]) ** 2
            + generator.randrange(_CHANCE)
            for place, one in enumerate(field)
            for other in field[place + 1 : place + 1 + reach]
        }
        most = max(costs.values()) + 1
        return best_matching({meeting: most - cost for meeting, cost in costs.items()}, fullest=True)

    meetings = pair_within(_NEIGHBOURS)
    if len(field) > _NEIGHBOURS + 1 and any(met[frozenset(meeting)] for meeting in meetings):
        meetings = pair_within(len(field))
    places = {entry: place for place, entry in enumerate(field)}
    return sorted(meetings, key=lambda meeting: (NOBODY in meeting, places[meeting[0]]))


def pair_the_rest(
    wins: Mapping[int, int], met: Counter[frozenset[int]], kept: list[Meeting], generator: Random
) -> list[Meeting]:
    """Around meetings that are to be kept, unless that would make a repeat."""
    taken = {entry for meeting in kept for entry in meeting}
    rest = {entry: won for entry, won in wins.items() if entry not in taken}
    meetings = pair_swiss(rest, met, generator) if rest else []
    if kept and any(met[frozenset(meeting)] for meeting in meetings):
        return pair_swiss(wins, met, generator)
    return kept + meetings
