"""Who is to play whom, among those waiting in one queue. Pure."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set
from heapq import heapify, heappop, heappush
from itertools import islice
from typing import NamedTuple

FIRST_WINDOW, WINDOW_A_SECOND = 150, 15
# A pair waits this many seconds for another pair, before it is matched with two single players.
PAIRS_PATIENCE = 15
# Only this many neighbours in rating are tried, which bounds the cost of a pass.
_MAX_NEIGHBOURS = 24


class Party(NamedTuple):
    """A player alone, or a pair."""

    points: int
    players: tuple[str, ...]
    waited: float

    @property
    def window(self) -> float:
        """How far from its own rating another party's may be."""
        return FIRST_WINDOW + WINDOW_A_SECOND * self.waited


# By seat, so that partners are two apart.
Seating = tuple[str, str, str, str]
# For each player, those whom they have blocked and those who have blocked them.
Blocks = Mapping[str, Set[str]]


def match(parties: Sequence[Party], blocks: Blocks) -> list[Seating]:
    """Returns the tables that can be made. Whoever has waited longest picks first, nearest in rating."""
    pairs = _ByRating([party for party in parties if len(party.players) == 2], blocks)
    singles = _ByRating([party for party in parties if len(party.players) == 1], blocks)
    tables = []
    for pair in pairs.longest_waiting_first():
        if found := pairs.take_group_for(pair, 1):
            pairs.remove(pair)
            tables.append([pair, *found])
    for pair in pairs.longest_waiting_first():
        if pair.waited >= PAIRS_PATIENCE and (found := singles.take_group_for(pair, 2)):
            pairs.remove(pair)
            tables.append([pair, *found])
    for single in singles.longest_waiting_first():
        if found := singles.take_group_for(single, 3):
            singles.remove(single)
            tables.append([single, *found])
    for size, left in ((2, pairs), (1, singles)):
        table_of = {party: table for table in tables for party in table if len(party.players) == size}
        _replace_newcomers(list(left.longest_waiting_first()), table_of, blocks)
    return [seat_parties(table) for table in tables]


def _replace_newcomers(left: list[Party], table_of: dict[Party, list[Party]], blocks: Blocks) -> None:
    """Gives whoever would be left waiting the seat of one who came later, if they suit the rest."""
    seated = _ByRating(list(table_of), blocks)
    queue = [(-party.waited, party) for party in left]
    heapify(queue)
    while queue:
        _, party = heappop(queue)
        later = (other for other in seated.neighbours_of(party) if other.waited < party.waited)
        for newcomer in sorted(later, key=lambda other: other.waited):
            table = table_of[newcomer]
            if all(suit(party, other, blocks) for other in table if other != newcomer):
                table[table.index(newcomer)] = party
                seated.remove(newcomer)
                heappush(queue, (-newcomer.waited, newcomer))
                break


class _ByRating:
    """The parties that are still unmatched, in order of rating."""

    def __init__(self, parties: list[Party], blocks: Blocks) -> None:
        self._sorted = sorted(parties)
        self._left = set(parties)
        self._blocks = blocks

    def longest_waiting_first(self) -> Iterator[Party]:
        return (
            party for party in sorted(self._sorted, key=lambda party: -party.waited) if party in self._left
        )

    def remove(self, party: Party) -> None:
        self._left.remove(party)
        del self._sorted[bisect_left(self._sorted, party)]

    def take_group_for(self, party: Party, count: int) -> list[Party]:
        """Removes and returns `count` parties that suit this one and each other, or else none."""
        group = [party]
        for other in self.neighbours_of(party):
            if other != party and all(suit(other, one, self._blocks) for one in group):
                group.append(other)
                if len(group) > count:
                    for taken in group[1:]:
                        self.remove(taken)
                    return group[1:]
        return []

    def neighbours_of(self, party: Party) -> Iterator[Party]:
        return islice(self._nearest_to(party), _MAX_NEIGHBOURS)

    def _nearest_to(self, party: Party) -> Iterator[Party]:
        parties, above = self._sorted, bisect_left(self._sorted, party)
        below = above - 1
        while below >= 0 or above < len(parties):
            if above == len(parties) or (
                below >= 0 and party.points - parties[below].points < parties[above].points - party.points
            ):
                yield parties[below]
                below -= 1
            else:
                yield parties[above]
                above += 1


def suit(one: Party, other: Party, blocks: Blocks) -> bool:
    is_near = abs(one.points - other.points) <= min(one.window, other.window)
    return is_near and not are_blocked(one.players, other.players, blocks)


def are_blocked(ours: Sequence[str], theirs: Sequence[str], blocks: Blocks) -> bool:
    return any(not blocks[player].isdisjoint(theirs) for player in ours if player in blocks)


def seat_parties(table: list[Party]) -> Seating:
    """Seats the parties so that partners are opposite. A pair, if any, comes first in the list."""
    if len(table) == 4:
        # Of the three ways to split four, the weakest with the strongest is always the most even.
        weakest, second, third, strongest = sorted(table)
        table = [weakest, strongest, second, third]
    first, partner, rival, rivals_partner = (player for party in table for player in party.players)
    return first, rival, partner, rivals_partner
