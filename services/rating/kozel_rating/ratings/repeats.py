"""Beating the same opponents again counts for less and less, so that friends cannot feed a rating."""

from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

HALF_LIFE = timedelta(days=7)
# By then a win has faded to a 256th. Counting it as nothing lets the store forget it.
MEMORY = 8 * HALF_LIFE
_EACH_REPEAT = 0.7
# A match that keeps more of its weight than this is not worth a remark.
NOTICEABLE = 0.95


class RecentWins(NamedTuple):
    """Of one player over another."""

    wins: float
    at: datetime

    def left_at(self, now: datetime) -> float:
        # Results need not arrive in the order in which they ended.
        age = max(now - self.at, timedelta())
        return 0.0 if age > MEMORY else self.wins * 0.5 ** (age / HALF_LIFE)

    def and_one(self, now: datetime) -> "RecentWins":
        return RecentWins(self.left_at(now) + 1, max(self.at, now))


def weight_after(earlier: list[RecentWins], now: datetime) -> float:
    """`earlier` has an item for each winner and loser."""
    return _EACH_REPEAT ** fmean(wins.left_at(now) for wins in earlier) if earlier else 1
