"""Compares two moves in the same deals, to see how much of their difference an event accounts for."""

from collections.abc import Callable
from typing import NamedTuple

from kozel_bot.analysis.facts import Result
from kozel_bot.analysis.outcomes import Event, Outcomes
from kozel_bot.move_search import Floats, mean_and_error

# In standard errors.
_BEYOND_NOISE = 3
# An event's worth cannot be measured if fewer than this share of the deals are left to compare with.
_FEW_DEALS = 0.03
# An average over fewer deals than this share is not worth quoting.
_SELDOM = 0.15


class Continuation(NamedTuple):
    """What a move is certain to lead to, and how its playouts ended."""

    result: Result
    outcomes: Outcomes


class Evidence(NamedTuple):
    # The figures after each move.
    worse: float
    better: float
    # How far apart they are, in the better move's favour. It is 0 if that is within the noise.
    gap: float
    # The share of the difference between the moves' values that the gap accounts for.
    share: float

    @property
    def is_all_or_nothing(self) -> bool:
        """Whether the moves differ by the event in nearly every deal. Its share is then taken to be 1."""
        return self.gap > 1 - _FEW_DEALS


class Comparison:
    def __init__(self, better: Continuation, worse: Continuation) -> None:
        self.better, self.worse = better, worse
        self._gains = better.outcomes.chance - worse.outcomes.chance
        self.gain = float(self._gains.mean())
        # How much more often the better move wins the round, or less often loses it.
        self.round_gap = max(self.good(lambda it: it.won).gap, self.bad(lambda it: it.lost).gap)

    def good(self, event: Callable[[Outcomes], Event]) -> Evidence:
        """Weighs an event that the side wants."""
        return self._weigh(event, 1)

    def bad(self, event: Callable[[Outcomes], Event]) -> Evidence:
        """Weighs an event that the side does not want."""
        return self._weigh(event, -1)

    def points(
        self, worth: Callable[[Outcomes], Floats], when: Callable[[Outcomes], Event], sign: int
    ) -> Evidence:
        """Weighs the mean of some points over the deals where they count. `sign` is 1 if more is good."""
        both = self.worse.outcomes, self.better.outcomes
        counted = [when(outcomes) for outcomes in both]
        how_often = min(float(each.mean()) for each in counted)
        gain = float((self.better.outcomes.points - self.worse.outcomes.points).mean())
        if how_often < _SELDOM or gain <= 0:
            return Evidence(0, 0, 0, 0)
        worse, better = (float(worth(each)[deals].mean()) for each, deals in zip(both, counted, strict=True))
        gap = sign * (better - worse)
        return Evidence(worse, better, gap, gap * how_often / gain)

    def _weigh(self, event: Callable[[Outcomes], Event], sign: int) -> Evidence:
        """Weighs an event by regressing the better move's gain, over the deals, on the event's change.

        An event that is merely more frequent after one move, and decides nothing, then accounts for nothing.
        """
        worse, better = event(self.worse.outcomes), event(self.better.outcomes)
        changes = sign * (better.astype(float) - worse)
        gap, noise = map(float, mean_and_error(changes.mean(axis=1)))
        if gap <= _BEYOND_NOISE * noise or self.gain <= 0:
            return Evidence(float(worse.mean()), float(better.mean()), 0, 0)
        evidence = Evidence(float(worse.mean()), float(better.mean()), gap, 1)
        if evidence.is_all_or_nothing:
            return evidence
        slope = ((changes - gap) * self._gains).mean() / changes.var()
        return evidence._replace(share=float(slope * gap / self.gain))
