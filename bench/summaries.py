"""The statistics and the table headings that several benchmarks print."""

from collections.abc import Iterable
from statistics import correlation, median


def spread(figures: Iterable[float], places: int = 0) -> str:
    """Formats the median and the range."""
    ordered = sorted(figures)
    return f"{median(ordered):,.{places}f} ({ordered[0]:,.{places}f} to {ordered[-1]:,.{places}f})"


def margin_of_error(share: float, trials: int) -> float:
    """Returns half the width of a share's 95% interval, in percentage points."""
    return 100 * 1.96 * (share * (1 - share) / trials) ** 0.5


def spearman(one: list[float], other: list[float]) -> float:
    """Returns the correlation of ranks. Ties share a rank, and if all values are tied it is 0."""
    ranks = [
        [sum(each < value for each in values) + values.count(value) / 2 for value in values]
        for values in (one, other)
    ]
    return round(correlation(*ranks), 9) if all(len(set(each)) > 1 for each in ranks) else 0.0


def print_header(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
