"""The children's logs. Children append to them directly, so a busy supervisor never holds one up."""

import os
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 5_000_000


def trim(log: Path) -> None:
    """Empties a log that has grown too long, keeping its end in `<log>.1`."""
    with suppress(OSError):
        if log.stat().st_size > MAX_BYTES:
            end = _last_bytes(log, MAX_BYTES)
            os.truncate(log, 0)
            log.with_name(f"{log.name}.1").write_bytes(end)


def tail(log: Path, lines: int) -> str:
    try:
        return "\n".join(_last_bytes(log, 64_000).decode(errors="replace").splitlines()[-lines:])
    except OSError:
        return ""


def _last_bytes(log: Path, count: int) -> bytes:
    with log.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - count))
        return file.read()
