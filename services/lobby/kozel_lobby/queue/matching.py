"""Who is to play whom, among those waiting in one queue. Pure."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set
from heapq import heapify, heappop, heappush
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
            tables.append([pair, *found])
    for pair in pairs.longest_waiting_first():
        if pair.waited >= PAIRS_PATIENCE and (found := singles.take_company_for(pair, 2)):
            pairs.remove(pair)
            tables.append([pair, *found])
    for single in singles.longest_waiting_first():
        if found := singles.take_company_for(single, 3):
            singles.remove(single)
            tables.append([single, *found])
    for size, left in ((2, pairs), (1, singles)):
        table_of = {party: table for table in tables for party in table if len(party.players) == size}
        _replace_newcomers(list(left.longest_waiting_first()), table_of, blocks)
    return [_seat(table) for table in tables]


def _replace_newcomers(left: list[Party], table_of: dict[Party, list[Party]], blocks: Blocks) -> None:
    """Whoever would be left waiting takes the seat of one who came later, if they suit the rest."""
    seated = _Ladder(list(table_of), blocks)
    queue = [(-party.waited, party) for party in left]
    heapify(queue)
    while queue:
        _, party = heappop(queue)
        later = (other for other in seated.neighbours_of(party) if other.waited < party.waited)
        for newcomer in sorted(later, key=lambda other: other.waited):
            table = table_of[newcomer]
            if all(_suit(party, other, blocks) for other in table if other != newcomer):
                table[table.index(newcomer)] = party
                seated.remove(newcomer)
                heappush(queue, (-newcomer.waited, newcomer))
                break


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
        for other in self.neighbours_of(party):
            if other != party and all(_suit(other, one, self._blocks) for one in company):
                company.append(other)
                if len(company) > count:
                    for taken in company[1:]:
                        self.remove(taken)
                    return company[1:]
        return []

    def neighbours_of(self, party: Party) -> Iterator[Party]:
        return islice(self._nearest_to(party), _NEIGHBOURS)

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


def _suit(one: Party, other: Party, blocks: Blocks) -> bool:
    return abs(one.points - other.points) <= min(one.window, other.window) and not any(
        not blocks[player].isdisjoint(other.players) for player in one.players if player in blocks
    )


def _seat(table: list[Party]) -> Seating:
    """A pair comes first in its table."""
    if len(table) == 4:
        # Of the three ways to split four, the weakest with the strongest is always the most even.
        weakest, second, third, strongest = sorted(table)
        table = [weakest, strongest, second, third]
    first, partner, rival, rivals_partner = (player for party in table for player in party.players)
    return first, rival, partner, rivals_partner
