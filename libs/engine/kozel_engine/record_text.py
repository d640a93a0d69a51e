"""Turns a file's bytes, however an editor saved them, into JSON values."""

import json
from typing import Any

from kozel_engine.errors import NotationError, quoted

MAX_FILE_BYTES = 5_000_000
MAX_DEPTH = 32
# A match of 1,024 rounds has about a third as many. Each takes up to 100 bytes of memory once read.
MAX_PARTS = 500_000


def load_json(file: bytes | str, errors: str = "strict") -> Any:
    """Returns the file's JSON value, or raises NotationError. `errors` is as for `bytes.decode`."""
    if len(file) > MAX_FILE_BYTES:
        raise NotationError(f"the file is over {MAX_FILE_BYTES // 1_000_000} MB, and no match is that long")
    text = (_decode(file, errors) if isinstance(file, bytes) else file).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise NotationError("the file is empty")
    if sum(map(text.count, ",[{")) > MAX_PARTS:
        raise NotationError(
            f"the file has over {MAX_PARTS:,} values, nested or not, and no match has so many"
        )
    try:
        # Not strict: a tab typed inside a move is a stray space like any other.
        value = json.loads(text, object_pairs_hook=_without_repeats, strict=False)
    except json.JSONDecodeError as error:
        raise NotationError(
            f"line {error.lineno}, column {error.colno} is not JSON: {_cause(error)}"
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except NotationError:
        raise
    except ValueError:
        raise NotationError("the file has a number too long to read") from None
    _check_depth(value)
    return value


def _decode(file: bytes, errors: str) -> str:
    try:
        return file.decode(json.detect_encoding(file), errors)
    except UnicodeDecodeError as error:
        raise NotationError(
            f"byte {error.start} is not {error.encoding.upper()}: decode the file first, and pass its text"
        ) from None


def _cause(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 20].partition("\n")[0].strip()
    if not found:
        return "the file stops too soon"
    if found[0] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return f"take out the comma before {found[0]}"
    return f"{error.msg.lower()}, but found {quoted(found)}"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise NotationError(f"the key {quoted(key)} stands twice in one object: keep one")
        members[key] = value
    return members


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        nests = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        level = [inner for nest in nests for inner in nest]
    if level:
        raise _too_deep()


def _too_deep() -> NotationError:
    return NotationError(f"the file is nested more than {MAX_DEPTH} deep")
