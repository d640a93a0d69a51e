"""What /proc says about other processes."""

from pathlib import Path
from typing import NamedTuple


class ProcessEntry(NamedTuple):
    name: str
    state: str
    parent: int

    @property
    def is_zombie(self) -> bool:
        return self.state == "Z"


def describe(pid: int) -> ProcessEntry | None:
    try:
        stat = Path(f"/proc/{pid}/stat").read_text(errors="replace")
    except OSError:
        return None
    # The name is in brackets, and may hold spaces and brackets itself.
    name, _, rest = stat.partition("(")[2].rpartition(")")
    state, parent = rest.split()[:2]
    return ProcessEntry(name, state, int(parent))


def children_of(parent: int) -> set[int]:
    pids = (int(path.name) for path in Path("/proc").iterdir() if path.name.isdecimal())
    return {pid for pid in pids if (entry := describe(pid)) and entry.parent == parent}
