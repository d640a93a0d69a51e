"""In a small Swiss, a round that suits the standings can leave the next with nothing but rematches."""

from collections.abc import Iterator, Sequence, Set

from kozel_lobby.tournaments.play.event import Meeting

# A bye counts as a pair.
LARGEST_FIELD = 12
# The search gives up after so many, which take about a tenth of a second.
_MOST_STEPS = 50_000


class LookAhead:
    """Searches for rounds without a rematch. `fresh` has the unplayed meetings, in the order of `field`."""

    def __init__(self, field: Sequence[int], fresh: Set[Meeting]) -> None:
        self._field = tuple(field)
        self._fresh = frozenset(fresh)
        self._steps = 0

    def rounds(self) -> list[list[Meeting]]:
        """Returns every possible round without a rematch."""
        return list(self._rounds(self._field, self._fresh))

    def most_rounds(self) -> int:
        """Returns an upper bound on the rounds that can be made without a rematch."""
        return min(sum(entry in meeting for meeting in self._fresh) for entry in self._field)

    def leaves(self, meetings: Sequence[Meeting], rounds: int) -> bool:
        """Returns whether so many rounds without a rematch can follow this one."""
        return self._has(rounds, self._fresh.difference(meetings))

    def _has(self, rounds: int, fresh: frozenset[Meeting]) -> bool:
        if not rounds:
            return True
        # The order of the rounds does not matter, so the first pair meets its opponents in one order only.
        own = sorted(meeting for meeting in fresh if meeting[0] == self._field[0])
        for place, first in enumerate(own[: max(0, len(own) - rounds + 1)]):
            rest = tuple(entry for entry in self._field if entry not in first)
            for meetings in self._rounds(rest, fresh):
                self._steps += len(self._field)
                if self._steps > _MOST_STEPS:
                    return False
                if self._has(rounds - 1, fresh.difference(meetings, own[: place + 1])):
                    return True
        return False

    def _rounds(self, field: tuple[int, ...], fresh: frozenset[Meeting]) -> Iterator[list[Meeting]]:
        if not field:
            yield []
        for place, other in enumerate(field[1:], 1):
            if (field[0], other) in fresh:
                for rest in self._rounds(field[1:place] + field[place + 1 :], fresh):
                    yield [(field[0], other), *rest]
