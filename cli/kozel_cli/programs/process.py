"""Starts a process that cannot outlive this one."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

NOBODY = 65534
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_libc = ctypes.CDLL(None)

Command = Sequence[str | Path]


def spawn(
    command: Command,
    *,
    unprivileged: bool = False,
    when_orphaned: signal.Signals = signal.SIGKILL,
    **options: Any,
) -> subprocess.Popen[bytes]:
    """Starts it in a process group of its own, so that a terminal's Ctrl-C reaches only us.

    `unprivileged` makes it run as nobody if we are root. The options are those of `Popen`.
    """
    parent = os.getpid()

    def tie_to_parent() -> None:
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        _prctl(_PR_SET_PDEATHSIG, when_orphaned)
        if os.getppid() != parent:
            os._exit(1)

    if unprivileged and os.geteuid() == 0:
        options |= {"user": NOBODY, "group": NOBODY, "extra_groups": (), "cwd": "/"}
    options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.Popen(command, process_group=0, preexec_fn=tie_to_parent, **options)


@contextmanager
def running(command: Command, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a short job with its output in one pipe. Leaving early kills it with all that it started."""
    with spawn(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options) as process:
        try:
            yield process
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


def adopt_orphans() -> None:
    """Makes whatever a dead child leaves running our child, and not init's."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        _libc.prctl(option, ctypes.c_ulong(value))
