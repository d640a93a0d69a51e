"""A table's code: its tournament, its number, and 80 bits that only the tournament's key gives."""

import base64
import hmac
import re
from typing import NamedTuple

from kozel_api.refusal import RefusedError, not_found

MAX_TABLES = 256
_CODE = re.compile(r"([a-z2-7]{12,16})-([1-9][0-9]{0,2})-[a-z2-7]{16}")


class RealTable(NamedTuple):
    tournament_id: str
    number: int

    def code(self, key: bytes) -> str:
        name = f"{self.tournament_id}-{self.number}"
        return f"{name}-{base64.b32encode(hmac.digest(key, name.encode(), 'sha256')[:10]).decode().lower()}"


def table_named_by(code: str) -> RealTable:
    """Returns the table that a code claims to open. Raises NOT_FOUND."""
    if not (parts := _CODE.fullmatch(code)):
        raise _no_such_code()
    return RealTable(parts[1], int(parts[2]))


def check(code: str, key: bytes | None) -> None:
    """Raises NOT_FOUND unless the code was made with this key."""
    if key is None or not hmac.compare_digest(code, table_named_by(code).code(key)):
        raise _no_such_code()


def _no_such_code() -> RefusedError:
    return not_found("table code", reason="table_code_unknown")
