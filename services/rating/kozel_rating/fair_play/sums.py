"""Adds comparisons up into the evidence against two partners.

A comparison is how well a move suits each of two or three hands that the mover cannot tell apart, the
partner's first. For an honest mover every order of those hands is as likely, so the factor
exp(λ·fit of the partner) / mean of exp(λ·fit) has mean 1, whatever λ is and however the move was chosen.
The product of the factors, averaged over a few λ, is then a martingale that starts at 1, and by Ville's
inequality it ever reaches 1/p with a chance of at most p.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

# The λ. Small ones find a rare use of the partner's tiles, and large ones find a blatant use soon.
# Stored sums are for these values: changing them means working every match out again.
STRENGTHS = (0.1, 0.2, 0.4, 0.7, 1.1)
FLAG_BELOW = 1e-4

Fits = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Sums:
    """The evidence from any number of moves. Sums add up, in any order."""

    moves: int = 0
    # By how many tiles the moves suited the partner better than chance, and an honest pair's variance of it.
    excess: float = 0.0
    variance: float = 0.0
    # The logarithm of the product of the factors, for each of STRENGTHS.
    log_factors: tuple[float, ...] = (0.0,) * len(STRENGTHS)

    @staticmethod
    def total(parts: Iterable[Sums]) -> Sums:
        rows = [(part.moves, part.excess, part.variance, *part.log_factors) for part in parts]
        if not rows:
            return Sums()
        moves, excess, variance, *log_factors = map(math.fsum, zip(*rows, strict=True))
        return Sums(int(moves), excess, variance, tuple(log_factors))

    def __add__(self, other: Sums) -> Sums:
        return Sums.total((self, other))

    @property
    def log_evidence(self) -> float:
        """The natural logarithm of the martingale. It still ranks pairs whose `p` is too small to hold."""
        most = max(self.log_factors)
        return most + math.log(sum(math.exp(log - most) for log in self.log_factors) / len(STRENGTHS))

    @property
    def p(self) -> float:
        """A bound on the chance that an honest pair's record ever looks this bad. It is never 0.

        It comes from the present sums and not from their peak, so the order of the matches does not matter.
        """
        return max(math.exp(-max(self.log_evidence, 0.0)), sys.float_info.min)

    @property
    def flagged(self) -> bool:
        return self.p < FLAG_BELOW

    @property
    def z(self) -> float:
        """The excess in standard deviations, for a chart. It does not allow for repeated looks."""
        return self.excess / math.sqrt(self.variance) if self.variance else 0.0


@lru_cache(maxsize=1 << 14)
def sums_of_move(fits: Fits) -> Sums:
    """Returns the evidence from one comparison."""
    mean = math.fsum(fits) / len(fits)
    return Sums(
        moves=1,
        excess=fits[0] - mean,
        variance=math.fsum((fit - mean) ** 2 for fit in fits) / len(fits),
        log_factors=tuple(
            -math.log(math.fsum(math.exp(strength * (fit - fits[0])) for fit in fits) / len(fits))
            for strength in STRENGTHS
        ),
    )
