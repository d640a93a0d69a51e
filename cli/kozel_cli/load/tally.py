"""The counts and latencies of a load run."""

import math
from dataclasses import dataclass, field

_MOST_PROBLEMS = 10


@dataclass
class Tally:
    matches: int = 0
    # Acknowledged to the players.
    moves: int = 0
    # Acknowledged, but not at that place in the file.
    lost_moves: int = 0
    # In the file as a player's, though no player had it acknowledged.
    doubled_moves: int = 0
    # Made by a time-out or a bot, and not by the guest whose turn it was.
    moves_by_server: int = 0
    errors: int = 0
    problems: list[str] = field(default_factory=list)
    # For each move, the seconds from first sending it until every seat had it.
    waits: list[float] = field(default_factory=list)

    @property
    def is_clean(self) -> bool:
        return not (self.errors or self.lost_moves or self.doubled_moves)

    def error(self, problem: str) -> None:
        self.errors += 1
        if len(self.problems) < _MOST_PROBLEMS and problem not in self.problems:
            self.problems.append(problem)

    def figures(self, seconds: float) -> dict[str, float]:
        waits = sorted(self.waits) or [0]
        return {
            "matches": self.matches,
            "moves": self.moves,
            "errors": self.errors,
            "lost_moves": self.lost_moves,
            "doubled_moves": self.doubled_moves,
            "moves_by_server": self.moves_by_server,
            "p50_ms": round(1000 * waits[math.ceil(0.5 * len(waits)) - 1], 1),
            "p99_ms": round(1000 * waits[math.ceil(0.99 * len(waits)) - 1], 1),
            "longest_stall_s": round(waits[-1], 3),
            "seconds": round(seconds, 1),
        }
