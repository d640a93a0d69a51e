"""A cache of what is worked out from all of a club's tournaments."""

from collections.abc import Callable
from typing import TypeVar

from cachetools import LRUCache

Entry = TypeVar("Entry")
# Places of people and pairs, and pairs' records, which take about 400 bytes each.
MAX_ROWS = 100_000


def club_cache(rows_in: Callable[[Entry], int]) -> LRUCache[str, Entry]:
    """Returns a cache with one entry for each club.

    A read needs the whole of a club, so a club that was kept in part would be worked out again at every read.
    The largest count as half of the cache, which leaves room for the rest.
    """
    return LRUCache(MAX_ROWS, lambda entry: min(1 + rows_in(entry), MAX_ROWS // 2))
