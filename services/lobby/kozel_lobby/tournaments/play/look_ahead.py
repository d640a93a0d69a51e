"""In a small Swiss, a round that suits the standings can leave the next with nothing but rematches."""

from collections.abc import Iterator, Sequence, Set

from kozel_lobby.tournaments.play.games import Meeting

# A bye counts as a pair.
LARGEST_FIELD = 12
# The search gives up after this many steps, which take about a tenth of a second.
_MOST_STEPS = 50_000


class LookAhead:
    """Searches for rounds without a rematch. Each `unplayed` meeting is in the order of `field`."""

    def __init__(self, field: Sequence[int], unplayed: Set[Meeting]) -> None:
        self._field = tuple(field)
        self._unplayed = frozenset(unplayed)
        self._steps = 0

    def rounds(self) -> list[list[Meeting]]:
        """Returns every possible round without a rematch."""
        return list(self._rounds(self._field, self._unplayed))

    def most_rounds(self) -> int:
        """Returns an upper bound on the rounds that can be made without a rematch."""
        return min(sum(entry in meeting for meeting in self._unplayed) for entry in self._field)

    def can_follow(self, meetings: Sequence[Meeting], rounds: int) -> bool:
        """Returns whether so many rounds without a rematch can follow this one."""
        return self._has(rounds, self._unplayed.difference(meetings))

    def _has(self, rounds: int, unplayed: frozenset[Meeting]) -> bool:
        if not rounds:
            return True
        # The order of the rounds does not matter, so the first pair meets its opponents in one order only.
        own = sorted(meeting for meeting in unplayed if meeting[0] == self._field[0])
        for place, first in enumerate(own[: max(0, len(own) - rounds + 1)]):
            rest = tuple(entry for entry in self._field if entry not in first)
            for meetings in self._rounds(rest, unplayed):
                self._steps += len(self._field)
                if self._steps > _MOST_STEPS:
                    return False
                if self._has(rounds - 1, unplayed.difference(meetings, own[: place + 1])):
                    return True
        return False

    def _rounds(self, field: tuple[int, ...], unplayed: frozenset[Meeting]) -> Iterator[list[Meeting]]:
        if not field:
            yield []
        for place, other in enumerate(field[1:], 1):
            if (field[0], other) in unplayed:
                for rest in self._rounds(field[1:place] + field[place + 1 :], unplayed):
                    yield [(field[0], other), *rest]
