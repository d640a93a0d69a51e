"""What processes cost, from /proc."""

import os
from contextlib import suppress
from pathlib import Path

from kozel_cli.stack.process_table import children_of


def _with_children(pid: int, name: str) -> set[int]:
    """Adds the children of PostgreSQL, which forks for connections, and of Redis, which forks to save."""
    return {pid} | (children_of(pid) if name in ("postgres", "redis") else set())


def cpu_seconds(pid: int, name: str) -> float:
    """Returns the user and system time of all threads, and of children that have ended."""
    ticks = 0
    for each in _with_children(pid, name):
        with suppress(OSError):
            ticks += sum(map(int, Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def memory_kib(pid: int, name: str) -> int:
    """Returns the proportional set size, which counts a shared page once among those that share it."""
    kib = 0
    for each in _with_children(pid, name):
        with suppress(OSError, IndexError):
            kib += int(Path(f"/proc/{each}/smaps_rollup").read_text().split("\nPss:")[1].split()[0])
    return kib


def stolen_seconds() -> float:
    """Returns the CPU time that a virtual machine's host has kept from it, on all cores together."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")
