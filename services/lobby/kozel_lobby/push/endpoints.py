"""Which addresses may be sent to. An endpoint comes from a player, and could name any server."""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple

MAX_ENDPOINT = 2000
# This is narrower than a URL, so that no two parsers could read different hosts in it.
_ENDPOINT = re.compile(r"(?P<origin>https://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?))/[!-\[\]-~]*")


class AllowedService(NamedTuple):
    origin: str
    # The entry of the operator's list that allows it.
    provider: str


class AllowedHosts:
    def __init__(self, patterns: str) -> None:
        """Takes hosts with commas between, in which `*` stands for any text. A port must be named."""
        self._patterns = patterns.lower().replace(",", " ").split()

    def service_of(self, endpoint: str) -> AllowedService | None:
        """Returns the endpoint's service, or None unless it is a plain https address at an allowed host."""
        if not (parts := parse_endpoint(endpoint)):
            return None
        allowing = (pattern for pattern in self._patterns if fnmatchcase(parts["host"], pattern))
        return next((AllowedService(parts["origin"], pattern) for pattern in allowing), None)


def parse_endpoint(text: str) -> re.Match[str] | None:
    return _ENDPOINT.fullmatch(text) if len(text) <= MAX_ENDPOINT else None
