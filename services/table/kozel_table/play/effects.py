"""What the table's logic returns for the journal to carry out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic

from kozel.internal.v1.events_pb2 import Absence, BotTurn, MatchResult, RoundScore
from kozel.v1.round_pb2 import Mover
from kozel.v1.socket_pb2 import Answer
from kozel_table.play.attendance import Connection


class Claim(StrEnum):
    """A player's claim to be seated at this table."""

    HELD = "held"
    # A bot has the seat, so the player may sit down elsewhere.
    LEFT = "left"
    FREED = "freed"


@dataclass(slots=True)
class Effects(Generic[Connection]):
    """What one event at a table leads to."""

    # These are stored, all or nothing, at this position in the log.
    position: int
    step_before: int
    # The table's Version after the frames, encoded.
    version: bytes
    # Encoded Entry messages.
    entries: list[bytes] = field(default_factory=list)
    # The stored log must be found to match, even if there are no entries to add to it.
    needs_check: bool = False
    claims: list[tuple[str, Claim]] = field(default_factory=list)
    result: MatchResult | None = None
    # An encoded Pending, if it has changed.
    pending: bytes | None = None

    # The rest is sent after storing. Each frame is an encoded ServerFrame, and the most shared one is last.
    frames: list[tuple[list[Connection], bytes]] = field(default_factory=list)
    # The answer to the bot service. A player's answer is among the frames.
    answer: Answer | None = None
    bot_turn: BotTurn | None = None
    score: RoundScore | None = None
    absences: Sequence[Absence] = ()
    moved_by: Mover.ValueType | None = None
    # The kind of the first entry that has advanced the step.
    stepped_by: str | None = None

    def needs_write(self) -> bool:
        return bool(self.entries) or self.needs_check or self.pending is not None
