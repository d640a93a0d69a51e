"""The names in a query. Prometheus answers a misspelt one with an empty result, and no error."""

import re
from typing import NamedTuple

_STRING = r'"[^"]*"'
_SELECTOR = re.compile(rf'(\w*)\{{((?:{_STRING}|[^"}}])*)\}}')
_MATCHER = re.compile(r'(\w+)\s*(=~|!~|!=|=)\s*"([^"]*)"')
_GROUPING = re.compile(r"\b(?:by|without|on|ignoring|group_left|group_right)\s*\(([^)]*)\)")
_KEYWORDS = {"and", "or", "unless", "offset", "bool"}


class Selector(NamedTuple):
    metric: str
    matchers: list[tuple[str, str, str]]
    """Label, operator, value."""


def selectors(query):
    with_braces = [Selector(name, _MATCHER.findall(inside)) for name, inside in _SELECTOR.findall(query)]
    rest = re.sub(rf"{_STRING}|\[.*?\]", "", _GROUPING.sub("", _SELECTOR.sub("", query)))
    # What is left, if it is not called, is a keyword or a metric.
    bare = re.findall(r"\b[a-zA-Z_]\w*\b(?!\s*\()", rest)
    return with_braces + [Selector(name, []) for name in bare if name not in _KEYWORDS]


def grouping_labels(query):
    return {label for labels in _GROUPING.findall(query) for label in re.findall(r"\w+", labels)}
