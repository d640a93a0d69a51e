"""Summarises repeated measurements."""

from collections.abc import Iterable
from statistics import median


def spread(figures: Iterable[float], places: int = 0) -> str:
    """Formats the median and the range."""
    ordered = sorted(figures)
    return f"{median(ordered):,.{places}f} ({ordered[0]:,.{places}f} to {ordered[-1]:,.{places}f})"
