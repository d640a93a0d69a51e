"""A match as a match file records it. docs/match-file.md describes the format."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kozel_engine.deal import Deal
from kozel_engine.move import Play
from kozel_engine.rules import Rules
from kozel_engine.score_sheet import Standing
from kozel_engine.shuffle import Shuffle

FORMAT = "kozel-match/1"


@dataclass(frozen=True, slots=True)
class RecordedRound:
    deal: Deal
    plays: tuple[Play, ...]
    reveal: bytes | None = None
    # Keys that the referee ignores.
    notes: Mapping[str, Any] = field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        return {
            **({} if self.reveal is None else {"reveal": self.reveal.hex()}),
            "hands": [[str(tile) for tile in hand] for hand in self.deal.hands],
            "boneyard": [str(tile) for tile in self.deal.boneyard],
            "moves": [str(play) for play in self.plays],
            **self.notes,
        }


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    rounds: tuple[RecordedRound, ...]
    shuffle: Shuffle | None = None
    # These two are set if the record begins from a position, and not from the start of a match.
    standing: Standing | None = None
    leader: int | None = None
    notes: Mapping[str, Any] = field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        file: dict[str, Any] = {"format": FORMAT, **self.notes, "rules": self.rules.as_dict()}
        start: dict[str, Any] = {} if self.leader is None else {"leader": self.leader}
        if standing := self.standing:
            start |= {"score": list(standing.score), "hanging": list(standing.hanging), "eggs": standing.eggs}
        if start:
            file["start"] = start
        if self.shuffle:
            entropy = [share.hex() for share in self.shuffle.entropy]
            file["shuffle"] = {"commitment": self.shuffle.commitment.hex(), "entropy": entropy}
        return file | {"rounds": [round_.as_dict() for round_ in self.rounds]}

    def to_json(self) -> str:
        return json.dumps(self.as_dict(), ensure_ascii=False)
