"""Who is to play whom, among those waiting in one queue. Pure."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import NamedTuple

FIRST_WINDOW, WINDOW_A_SECOND = 150, 15
# For so long, a pair waits for another pair.
PAIRS_PATIENCE = 15
# Past so many neighbours in rating who will not do, the next pass may have better luck.
_NEIGHBOURS = 24


class Party(NamedTuple):
    """A player alone, or a pair."""

    points: int
    players: tuple[str, ...]
    waited: float

    @property
    def window(self) -> float:
        """How far from its own rating another's may be."""
        return FIRST_WINDOW + WINDOW_A_SECOND * self.waited


# By seat, so that partners are two apart.
Seating = tuple[str, str, str, str]
# For each player, those whom they have blocked and those who have blocked them.
Blocks = Mapping[str, Set[str]]


def match(parties: Sequence[Party], blocks: Blocks) -> list[Seating]:
    """Whoever has waited longest chooses first, from those nearest in rating."""
    pairs = _Ladder([party for party in parties if len(party.players) == 2], blocks)
    singles = _Ladder([party for party in parties if len(party.players) == 1], blocks)
    tables = []
    for pair in pairs.longest_waiting_first():
        if found := pairs.take_company_for(pair, 1):
            pairs.remove(pair)
            tables.append(_seat(pair.players, found[0].players))
    for pair in pairs.longest_waiting_first():
        if pair.waited >= PAIRS_PATIENCE and (found := singles.take_company_for(pair, 2)):
            tables.append(_seat(pair.players, found[0].players + found[1].players))
    for single in singles.longest_waiting_first():
        if found := singles.take_company_for(single, 3):
            singles.remove(single)
            # Of the three ways to split four, the weakest with the strongest is always the most even.
            weakest, second, third, strongest = (party.players for party in sorted([single, *found]))
            tables.append(_seat(weakest + strongest, second + third))
    return tables


class _Ladder:
    """Those still unmatched, in order of rating."""

    def __init__(self, parties: list[Party], blocks: Blocks) -> None:
        self._rungs = sorted(parties)
        self._left = set(parties)
        self._blocks = blocks

    def longest_waiting_first(self) -> Iterator[Party]:
        return (
            party for party in sorted(self._rungs, key=lambda party: -party.waited) if party in self._left
        )

    def remove(self, party: Party) -> None:
        self._left.remove(party)
        del self._rungs[bisect_left(self._rungs, party)]

    def take_company_for(self, party: Party, count: int) -> list[Party]:
        """So many who suit it and each other, or none."""
        company = [party]
        for other in islice(self._nearest_to(party), _NEIGHBOURS):
            if other != party and all(self._suit(other, one) for one in company):
                company.append(other)
                if len(company) > count:
                    for taken in company[1:]:
                        self.remove(taken)
                    return company[1:]
        return []

    def _suit(self, one: Party, other: Party) -> bool:
        return abs(one.points - other.points) <= min(one.window, other.window) and not any(
            not self._blocks[player].isdisjoint(other.players)
            for player in one.players
            if player in self._blocks
        )

    def _nearest_to(self, party: Party) -> Iterator[Party]:
        rungs, above = self._rungs, bisect_left(self._rungs, party)
        below = above - 1
        while below >= 0 or above < len(rungs):
            if above == len(rungs) or (
                below >= 0 and party.points - rungs[below].points < rungs[above].points - party.points
            ):
                yield rungs[below]
                below -= 1
            else:
                yield rungs[above]
                above += 1


def _seat(side: tuple[str, ...], other_side: tuple[str, ...]) -> Seating:
    return side[0], other_side[0], side[1], other_side[1]
