"""What processes cost, from /proc. Each is counted with all its descendants."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from kozel_cli.stack.process_table import describe

_TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")


def cpu_seconds(pids: Mapping[str, int]) -> dict[str, float]:
    """Returns the user and system time of all threads, and of children that have ended."""
    return _totals(pids, _cpu_seconds)


def memory_kib(pids: Mapping[str, int]) -> dict[str, float]:
    """Returns the proportional set size, which counts a shared page once among those that share it."""
    return _totals(pids, _memory_kib)


def stolen_seconds() -> float:
    """Returns the CPU time that a virtual machine's host has kept from it, on all cores together."""
    return int(Path("/proc/stat").read_text().split()[8]) / _TICKS_A_SECOND


def _totals(pids: Mapping[str, int], read: Callable[[int], float]) -> dict[str, float]:
    """Adds up each process with its descendants, but for those that have a name of their own."""
    children = defaultdict(list)
    for pid in (int(path.name) for path in Path("/proc").iterdir() if path.name.isdecimal()):
        if pid not in pids.values() and (entry := describe(pid)):
            children[entry.parent].append(pid)

    def total(pid: int) -> float:
        with suppress(OSError, IndexError):
            return read(pid) + sum(map(total, children[pid]))
        return 0

    return {name: total(pid) for name, pid in pids.items()}


def _cpu_seconds(pid: int) -> float:
    # The id that clock_getcpuclockid(3) gives. That clock counts nanoseconds, and /proc only hundredths.
    own = time.clock_gettime(~pid << 3 | 2)
    ended = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return own + sum(map(int, ended)) / _TICKS_A_SECOND


def _memory_kib(pid: int) -> int:
    return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0])
