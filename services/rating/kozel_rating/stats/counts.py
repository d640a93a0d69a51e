"""What a match adds to profiles: the score sheet's result, except that leaving a rated match is a loss."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import permutations
from operator import add

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.rating_pb2 import VERDICT_LEFT
from kozel_rating.archive.sides import Side, sides_of
from kozel_rating.ratings.verdicts import verdicts_of


@dataclass
class Sums:
    """What any number of matches add to the tables of counts."""

    # By subject: wins, goats and fish.
    tallies: dict[tuple[object, ...], list[int]] = field(default_factory=dict)
    # By subject, opponent and whether that is a pair: matches and wins.
    meetings: dict[tuple[object, ...], list[int]] = field(default_factory=dict)

    def copy(self) -> "Sums":
        return Sums(dict(self.tallies), dict(self.meetings))

    def count(self, summary: MatchSummary, times: int = 1) -> None:
        """Counts a match, or with `times` of -1 takes it back."""
        sides = sides_of(summary)
        verdicts = verdicts_of(summary, sides) if summary.rated else {}
        self._add(
            summary, sides, {id_ for id_, verdict in verdicts.items() if verdict == VERDICT_LEFT}, times
        )

    def correct(self, summary: MatchSummary) -> None:
        """Takes back a match that was counted by its score sheet alone, and counts it again."""
        self._add(summary, sides_of(summary), set(), -1)
        self.count(summary)

    def _add(self, summary: MatchSummary, sides: list[Side], leavers: set[str], times: int) -> None:
        if summary.practice:
            return
        for side in sides:
            for subject in side.subjects:
                if summary.outcome.goats or subject in leavers:
                    lost = side.is_goat or subject in leavers
                    _add_to(self.tallies, (subject,), (not lost, lost, _fish(summary, side, subject)), times)
        for side, other in permutations(sides, 2):
            for subject in side.subjects if side.is_goat != other.is_goat else ():
                won = other.is_goat and subject not in leavers
                # A pair also meets each opposing player, so that its page can show them their own record.
                for opponent in other.subjects if subject == side.pair else other.players:
                    _add_to(self.meetings, (subject, opponent, opponent == other.pair), (1, won), times)


def _fish(summary: MatchSummary, side: Side, subject: str) -> int:
    return sum(
        conduct.fish
        for number, conduct in enumerate(summary.conduct)
        if number in side.seats and subject in (side.pair, summary.seats[number].player.id)
    )


def _add_to(
    sums: dict[tuple[object, ...], list[int]], key: tuple[object, ...], amounts: Iterable[int], times: int
) -> None:
    added = [times * amount for amount in amounts]
    sums[key] = list(map(add, sums[key], added)) if key in sums else added
