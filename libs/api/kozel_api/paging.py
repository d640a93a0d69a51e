"""Page tokens. A token is a position in a list, written in digits, and the last page returns none."""

import re
from collections.abc import Mapping
from typing import TypeVar

from kozel_api.refusal import bad_request

T = TypeVar("T")


def place_of(page_token: str, below: int = 10**18) -> int | None:
    """Returns the place that a page token names, or None for the first page. Raises BAD_REQUEST."""
    if not page_token:
        return None
    if not re.fullmatch(r"[0-9]{1,18}", page_token) or int(page_token) >= below:
        raise bad_request("page_token is not one that an earlier page gave")
    return int(page_token)


def token_of(place: int | None) -> str:
    return "" if place is None else str(place)


def page_of(by_place: Mapping[int, T], size: int) -> tuple[list[T], str]:
    """Returns a page and the next page's token. Pass one item more than `size`, if there are more."""
    places = list(by_place)[:size]
    return [by_place[place] for place in places], token_of(places[-1] if len(by_place) > size else None)
