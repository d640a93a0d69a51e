"""Plays a match file through again, to check its deals, its moves and its score."""

from dataclasses import dataclass
from typing import Any

from kozel_engine.errors import Code, IllegalDealError, KozelError
from kozel_engine.match import Match
from kozel_engine.record import Record
from kozel_engine.record_reader import record_from_json
from kozel_engine.record_text import load_json
from kozel_engine.shuffle import check_deal


@dataclass(frozen=True, slots=True)
class Fault:
    code: Code
    message: str
    # Counted from 1, where the fault has one.
    round: int | None = None
    move: int | None = None

    def __str__(self) -> str:
        place = ", ".join(f"{noun} {at}" for noun, at in (("round", self.round), ("move", self.move)) if at)
        return f"{place}: {self.message}" if place else self.message


@dataclass(frozen=True, slots=True)
class Verdict:
    """The first fault, if any. If the file could be read, `match` is played up to that fault."""

    fault: Fault | None
    record: Record | None = None
    match: Match | None = None

    @property
    def ok(self) -> bool:
        return self.fault is None

    def as_dict(self) -> dict[str, Any]:
        """Returns what `kozel verify --json` prints."""
        if fault := self.fault:
            error = {
                "code": fault.code.value,
                "round": fault.round,
                "move": fault.move,
                "message": str(fault),
            }
            return {"ok": False, "error": {key: value for key, value in error.items() if value is not None}}
        assert self.record
        assert self.match
        return {
            "ok": True,
            "shuffle": "verified" if self.record.shuffle else "absent",
            "finished": self.match.is_over,
            "goats": list(self.match.goats),
            "rounds": [
                {
                    "leader": round_.leader,
                    "end": line.end.value,
                    "worth": list(line.worth),
                    "score": list(line.after.score),
                    "hanging": list(line.after.hanging),
                    "eggs": line.after.eggs,
                }
                for round_, line in zip(self.match.rounds, self.match.score_sheet, strict=False)
            ],
        }


def verify(file: bytes | str | Record) -> Verdict:
    """Checks a match file's contents. It never raises: a fault is part of the verdict."""
    try:
        # A verdict does not depend on names, so bytes that are not Unicode are no fault here.
        record = file if isinstance(file, Record) else record_from_json(load_json(file, errors="replace"))
    except KozelError as error:
        return Verdict(Fault(error.code, str(error)))
    match = Match(record.rules, standing=record.standing, leader=record.leader)
    return Verdict(_replay(record, match), record, match)


def _replay(record: Record, match: Match) -> Fault | None:
    link = record.shuffle.commitment if record.shuffle else b""
    for number, round_ in enumerate(record.rounds, 1):
        move_number = None
        try:
            match.check_deal(round_.deal)
            if record.shuffle:
                if round_.reveal is None:
                    raise IllegalDealError(Code.BAD_SHUFFLE, "the round has no reveal")
                check_deal(record.rules, round_.deal, round_.reveal, link, record.shuffle.entropy)
                link = round_.reveal
            match.deal(round_.deal)
            for seat, move in round_.plays:
                move_number = len(match.round.plays) + 1
                match.play(move, seat)
        except KozelError as error:
            return Fault(error.code, str(error), number, move_number)
        if match.is_in_round and number < len(record.rounds):
            return Fault(Code.ROUND_UNFINISHED, "the round stops before its end, and another follows", number)
    return None
