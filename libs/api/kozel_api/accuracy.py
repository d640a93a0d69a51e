"""A player's accuracy: the share of what was at stake in their choices that they did not give away."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kozel.v1.review_pb2 import Choice, RoundReview, Theme
from kozel.v1.round_pb2 import MOVER_PLAYER, MOVER_UNSPECIFIED

# Raise it when the same round would be judged differently: stored reviews are then done again.
JUDGE_VERSION = 1

# A match file that does not say who moved comes from a real table, where people made every move.
_BY_THE_PLAYER = (MOVER_PLAYER, MOVER_UNSPECIFIED)


@dataclass(frozen=True, slots=True)
class Tally:
    """Sums over choices. Tallies add up, so rounds, matches and kinds of position can be pooled."""

    choices: int = 0
    mistakes: int = 0
    stake: float = 0
    loss: float = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.choices + other.choices,
            self.mistakes + other.mistakes,
            self.stake + other.stake,
            self.loss + other.loss,
        )

    @property
    def accuracy(self) -> float | None:
        """It is 0 if every move was the worst, 100 if each was the best, and None if nothing was at stake."""
        return 100 * max(0.0, 1 - self.loss / self.stake) if self.stake > 0 else None


def own_choices(rounds: Iterable[RoundReview], seat: int) -> Iterator[Choice]:
    """Yields the choices that the seat's player made, and not those that a bot or the clock made for them."""
    for round_ in rounds:
        yield from (each for each in round_.decisions if each.seat == seat and each.by in _BY_THE_PLAYER)


def tally(choices: Iterable[Choice]) -> Tally:
    return sum((Tally(1, int(each.mistake), each.stake, each.loss) for each in choices), Tally())


def tally_by_theme(choices: Iterable[Choice]) -> dict[Theme.ValueType, Tally]:
    tallies: dict[Theme.ValueType, Tally] = defaultdict(Tally)
    for choice in choices:
        tallies[choice.theme] += tally([choice])
    return dict(tallies)
