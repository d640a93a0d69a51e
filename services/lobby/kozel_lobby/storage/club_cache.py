"""A cache of what is worked out from all of a club's tournaments."""

from collections.abc import Callable
from typing import TypeVar

from cachetools import LRUCache

Entry = TypeVar("Entry")
# A row is one place in a tournament or one pair's record, and takes about 400 bytes.
MAX_ROWS = 100_000


def club_cache(rows_in: Callable[[Entry], int]) -> LRUCache[str, Entry]:
    """Returns a cache with one entry for each club.

    Every read needs the whole of a club, so a club is cached whole or not at all. However large it is, it
    counts as at most half of the cache, which leaves room for the others.
    """
    return LRUCache(MAX_ROWS, lambda entry: min(1 + rows_in(entry), MAX_ROWS // 2))
