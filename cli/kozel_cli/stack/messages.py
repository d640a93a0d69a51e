"""What the stack tells the person who started it."""

import os
import pwd
import shlex
import sys
from contextlib import suppress
from pathlib import Path


class StackError(Exception):
    """The stack cannot start. The message is complete, and is shown without a traceback."""


def file_error(error: OSError, fallback: Path, verb: str = "use") -> StackError:
    """Names the file and the cause, and the cure if it was left by a command run as another user."""
    path = Path(error.filename or fallback)
    reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
    message = f"Cannot {verb} {path}: {reason}."
    if isinstance(error, PermissionError) and (theirs := _foreign_part(path.absolute())):
        message += (
            f" {theirs} belongs to {user_name(theirs.stat().st_uid)}. If it should be Kozel's, run: "
            f"sudo chown -R {os.geteuid()} {shlex.quote(str(theirs))}"
        )
    return StackError(message)


def _foreign_part(path: Path) -> Path | None:
    """Returns what is another user's in a folder of ours. No folder of the system's is ever such a one."""
    for part in (path, *path.parents):
        with suppress(OSError):
            if part.stat().st_uid != os.geteuid() == part.parent.stat().st_uid:
                return part
    return None


def user_name(uid: int) -> str:
    """As sudo takes it."""
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return f"#{uid}"


def say(message: str) -> None:
    try:
        print(message, flush=True)
    except OSError:
        # The terminal or the pipe is gone, which must not keep us from looking after the children.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
