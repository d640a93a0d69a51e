"""Beating the same opponents again counts for less and less, so that friends cannot feed a rating."""

from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

HALF_LIFE = timedelta(days=7)
# By then a win has faded to a 256th. Counting it as nothing lets the store forget it.
MAX_AGE = 8 * HALF_LIFE
_EACH_REPEAT = 0.7
# A match with less weight than this is shown to its players as a repeat.
REPEATED_BELOW = 0.95


class RecentWins(NamedTuple):
    """One player's wins over another, as they stood at a time. They fade from then on."""

    wins: float
    at: datetime

    def remaining_at(self, now: datetime) -> float:
        # Results need not arrive in the order in which they ended.
        age = max(now - self.at, timedelta())
        return 0.0 if age > MAX_AGE else self.wins * 0.5 ** (age / HALF_LIFE)

    def plus_one(self, now: datetime) -> "RecentWins":
        return RecentWins(self.remaining_at(now) + 1, max(self.at, now))


def weight_after(earlier: list[RecentWins], now: datetime) -> float:
    """Returns a match's weight, given the earlier wins of each of its winners over each of its losers."""
    return _EACH_REPEAT ** fmean(wins.remaining_at(now) for wins in earlier) if earlier else 1
