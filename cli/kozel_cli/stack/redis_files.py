"""Redis's append-only files, and the mending of what a power cut leaves at their end."""

import mmap
import os
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

from kozel_cli.stack.folder import sync
from kozel_cli.stack.messages import StackError, say

MANIFEST = "appendonlydir/appendonly.aof.manifest"
# Far more than Redis writes between two syncs. A longer tail means that the disk has lost synced data.
MAX_TORN_BYTES = 4_000_000

_COUNT = re.compile(rb"\*(\d{1,9})\r\n")
_LENGTH = re.compile(rb"\$(\d{1,9})\r\n")
_CUT_LINE = re.compile(rb"([*$](\d{1,9}\r?)?)?")


def files_in_use(data: Path) -> list[Path]:
    """Returns the files that Redis loads, in its order. There are none before its first start."""
    manifest = data / MANIFEST
    if not manifest.exists():
        return []
    lines = [line.split() for line in manifest.read_text(errors="replace").splitlines()]
    entries = [dict(zip(words[::2], words[1::2], strict=False)) for words in lines]
    named = [entry for entry in entries if "file" in entry]
    return [manifest.parent / entry["file"] for kind in "bi" for entry in named if entry.get("type") == kind]


def mend_tail(data: Path) -> None:
    """Cuts a zero-filled tail off the last file, keeping a copy. Raises StackError if more is damaged.

    Redis syncs each write before it answers or writes again. So zeros that run to the end of the file
    stand for one write, of which nobody has heard. Anything that follows damage may have been acknowledged.
    """
    for file in files_in_use(data)[-1:]:
        if not file.exists() or (size := file.stat().st_size) == 0:
            return
        with file.open("rb") as handle, mmap.mmap(handle.fileno(), 0, access=mmap.ACCESS_READ) as content:
            if content[-1] != 0:
                return
            tail = content[-MAX_TORN_BYTES:]
            whole = _whole_length(content, size - len(tail) + len(tail.rstrip(b"\0")))
        if whole is None or size - whole >= MAX_TORN_BYTES:
            raise StackError(cure_for_damage(data))
        copy = data / f"{file.name}.damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}"
        try:
            shutil.copyfile(file, copy)
            sync(copy, data)
        except OSError as error:
            copy.unlink(missing_ok=True)
            raise StackError(f"{file} needs mending, but no copy can be kept: {error.strerror}.") from None
        os.truncate(file, whole)
        sync(file)
        say(
            f"Mended Redis's file: its last {size - whole} bytes were an unfinished write, as a power cut "
            f"leaves. No move that a player saw is lost. The file as it was is kept in {copy}"
        )


def cure_for_damage(data: Path) -> str:
    return (
        f"Redis's files in {data} are damaged where they may hold acknowledged moves, so Kozel has not "
        "changed them. Check the disk. Then do one of these:\n"
        f"  Move {data} elsewhere and start again. Accounts, ratings and archived matches are kept, "
        "and the matches in play are closed.\n"
        "  Bring a backup into an empty folder with `kozel restore`."
    )


def _whole_length(content: mmap.mmap, end: int) -> int | None:
    """Returns where the last whole command or transaction ends, or None for damage before `end`."""
    whole = at = 0
    in_transaction = False
    while count := _COUNT.match(content, at, end):
        at = count.end()
        for index in range(int(count[1])):
            if not (length := _LENGTH.match(content, at, end)):
                return whole if _CUT_LINE.fullmatch(content, at, end) else None
            at = length.end() + int(length[1]) + 2
            if at > end:
                return whole
            if content[at - 2 : at] != b"\r\n":
                return None
            if index == 0 and (name := content[length.end() : at - 2].upper()) in (b"MULTI", b"EXEC"):
                in_transaction = name == b"MULTI"
        if not in_transaction:
            whole = at
    return whole if _CUT_LINE.fullmatch(content, at, end) else None
