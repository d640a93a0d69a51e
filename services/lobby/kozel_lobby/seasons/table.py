"""A season's table: points by place, each one's best evenings, and the order. Pure."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import inf
from typing import Generic, NamedTuple, TypeVar

Who = TypeVar("Who", bound=Hashable)
# The place of somebody who played, but was listed apart.
NO_PLACE = 0


class Score(NamedTuple):
    evening: int
    place: int
    points: int
    dropped: bool


class Row(NamedTuple, Generic[Who]):
    place: int
    who: Who
    points: int
    scores: list[Score]


def table_of(finishes: Iterable[tuple[int, Who, int]], points: Sequence[int], best_of: int) -> list[Row[Who]]:
    """Ranks everybody by their finishes, each of which is an evening's number, who it was, and their place.

    Those who share a place keep the order in which they first appear.
    """
    places: dict[Who, dict[int, int]] = defaultdict(dict)
    for evening, who, place in finishes:
        # After a merge or a substitution, one person may have two places on one evening.
        places[who][evening] = min(place, places[who].get(evening, place), key=_place_order)
    scores = {who: _scores_of(theirs, points, best_of) for who, theirs in places.items()}
    totals = {who: sum(one.points for one in theirs if not one.dropped) for who, theirs in scores.items()}
    # In a sorted list of places, more firsts come first, and then more seconds.
    ranks = {
        who: (-totals[who], *sorted(place for place in theirs.values() if place != NO_PLACE), inf)
        for who, theirs in places.items()
    }
    first_with: dict[tuple[float, ...], int] = {}
    return [
        Row(first_with.setdefault(ranks[who], number), who, totals[who], scores[who])
        for number, who in enumerate(sorted(ranks, key=ranks.__getitem__), 1)
    ]


def _scores_of(places: dict[int, int], points: Sequence[int], best_of: int) -> list[Score]:
    earned = {
        evening: points[place - 1] if 1 <= place <= len(points) else points[-1]
        for evening, place in sorted(places.items())
    }
    kept = set(sorted(earned, key=lambda evening: -earned[evening])[: best_of or None])
    return [Score(evening, places[evening], worth, evening not in kept) for evening, worth in earned.items()]


def _place_order(place: int) -> float:
    return inf if place == NO_PLACE else place
