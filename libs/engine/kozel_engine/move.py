"""Moves (laying tiles, a knock, a draw) and their notation."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from kozel_engine.errors import NotationError, quoted
from kozel_engine.tile import HALVES, Tile, read_halves

_PLACEMENT = re.compile(rf"\s*(?:([a-z])\s*:\s*)?{HALVES}(\s*!)?", re.IGNORECASE)
_SEAT = re.compile(r"([0-9])\s+(\S.*)", re.DOTALL)
_LONGEST_MOVE = 200


class End(StrEnum):
    L = "L"
    R = "R"
    U = "U"
    D = "D"


@dataclass(frozen=True, slots=True)
class Placement:
    """One tile, and where it goes. The lead has no end, and is `turned` if its higher half becomes end L."""

    tile: Tile
    end: End | None = None
    face_down: bool = False
    turned: bool = False

    @staticmethod
    def of(one: int, other: int, end: End | None = None, face_down: bool = False) -> Placement:
        """Makes a placement from the halves as written. Their order matters only for the lead."""
        return Placement(Tile(one, other), end, face_down, turned=end is None and one > other)

    @property
    def halves(self) -> tuple[int, int]:
        return (self.tile.high, self.tile.low) if self.turned else (self.tile.low, self.tile.high)

    def __str__(self) -> str:
        one, other = self.halves
        return f"{f'{self.end}:' if self.end else ''}{one}-{other}{'!' if self.face_down else ''}"


class MoveKind(Enum):
    LAY = "lay"
    KNOCK = "knock"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Move:
    """What a seat does on its turn: `knock`, `draw`, a lead `1-1`, or tiles on ends, `L:3-3 R:4-4`."""

    kind: MoveKind
    placements: tuple[Placement, ...] = ()
    # The text is cached, because a table hashes each move several times to look up its encodings.
    _text: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if (self.kind is MoveKind.LAY) != bool(self.placements):
            raise NotationError("a move lays tiles, or is a knock or a draw and lays none")
        object.__setattr__(self, "_text", " ".join(map(str, self.placements)) or self.kind.value)

    @staticmethod
    def lay(*placements: Placement) -> Move:
        return Move(MoveKind.LAY, placements)

    @staticmethod
    def parse(text: str) -> Move:
        text = text.strip()
        if len(text) > _LONGEST_MOVE:
            raise NotationError(f"{quoted(text)} is too long to be a move")
        return _read_move(text)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(placement.tile for placement in self.placements)

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


KNOCK = Move(MoveKind.KNOCK)
DRAW = Move(MoveKind.DRAW)
_WORDS = {"knock": KNOCK, "draw": DRAW}


class Play(NamedTuple):
    """A move and the seat that made it, as a match file has them: `2 L:1-4`."""

    seat: int
    move: Move

    @staticmethod
    def parse(text: str) -> Play:
        found = _SEAT.fullmatch(text.strip())
        if not found:
            raise NotationError(
                f"cannot read {quoted(text)}: write the seat, a space and the move, as in 2 L:1-4"
            )
        return Play(int(found[1]), Move.parse(found[2]))

    def __str__(self) -> str:
        return f"{self.seat} {self.move}"


@lru_cache(maxsize=1024)
def _read_move(text: str) -> Move:
    if word := _WORDS.get(text.lower()):
        return word
    placements: list[Placement] = []
    at = 0
    while at < len(text) or not placements:
        found = _PLACEMENT.match(text, at)
        if not found:
            raise NotationError(
                f"cannot read {quoted(text[at:].strip())}: a move is knock, draw, or tiles as in L:1-4"
            )
        end, one, other, face_down = found.groups()
        placements.append(Placement.of(*read_halves(one, other), _read_end(end), bool(face_down)))
        at = found.end()
    return Move.lay(*placements)


def _read_end(letter: str | None) -> End | None:
    if letter is None:
        return None
    if letter.upper() not in End.__members__:
        raise NotationError(f"there is no end {quoted(letter)}: the ends are L, R, U and D")
    return End(letter.upper())
