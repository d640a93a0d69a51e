"""What the command line asks of every part."""

from dataclasses import dataclass

from bench.live.releases import Release


@dataclass(frozen=True)
class Options:
    # The earlier release comes first, and today's code last.
    releases: tuple[Release, ...]
    rounds: int
    small: bool
    seconds: float | None
    players: int | None
    table_replicas: int = 1

    def size(self, full: int, small: int) -> int:
        return small if self.small else full

    def duration(self, full: float, small: float) -> float:
        """Returns how many seconds a part measures for: `--seconds`, or else the part's own choice."""
        return self.seconds or self.size(full, small)
