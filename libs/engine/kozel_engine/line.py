"""The tiles on the table, known by their open ends."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from kozel_engine.errors import Code, IllegalMoveError
from kozel_engine.move import End, Move, Placement
from kozel_engine.rules import Rules
from kozel_engine.tile import TILES, Tile

# Nearly every move is one of these, and a table lists the legal ones on every turn, so each is made once.
ONE_TILE = {end: {tile: Move.lay(Placement(tile, end)) for tile in TILES} for end in (None, *End)}


class Line:
    """The line of Kozel and Sea Kozel: two ends, and a double on each may be laid as one move."""

    _MOST_DOUBLES = 2
    _DOUBLES_FOR_MORE_MOVES = 2

    def __init__(self, rules: Rules) -> None:
        self.ends: dict[End, int] = {}
        self.is_empty = True
        self._most_tiles = self._MOST_DOUBLES if rules.two_doubles else 1

    def takes_any(self, hand: Iterable[Tile]) -> bool:
        """Returns whether any tile of the hand fits an open end."""
        suits = [*self.ends.values()]
        for tile in hand:  # noqa: SIM110 (`any` is slower)
            if tile.low in suits or tile.high in suits:
                return True
        return False

    def moves(self, hand: Sequence[Tile]) -> list[Move]:
        """Returns every way to lay tiles of this hand after the lead, each distinct result once."""
        moves: list[Move] = []
        doubles: list[Placement] = []
        for end, suit in self.ends.items():
            for tile in hand:
                if tile.low == suit or tile.high == suit:
                    moves.append(move := ONE_TILE[end][tile])
                    if tile.is_double:
                        doubles += move.placements
        if len(doubles) >= self._DOUBLES_FOR_MORE_MOVES:
            moves += self._more_moves(doubles)
        return moves

    def _more_moves(self, doubles: list[Placement]) -> Iterator[Move]:
        ways: dict[Tile, list[Placement]] = {}
        for placement in doubles:
            ways.setdefault(placement.tile, []).append(placement)
        for size in range(2, self._most_tiles + 1):
            for chosen in combinations(ways.values(), size):
                for placements in product(*chosen):
                    yield Move.lay(*placements)

    def check_together(self, placements: Sequence[Placement]) -> None:
        """Raises IllegalMoveError if these tiles may not be laid as one move."""
        if len(placements) == 1:
            return
        if self.is_empty or len(placements) > self._most_tiles:
            raise _not_allowed(f"{len(placements)} tiles cannot go as one move here")
        if not all(placement.tile.is_double for placement in placements):
            raise _not_allowed("only doubles can go together")
        if len({placement.end for placement in placements}) < len(placements):
            raise _not_allowed("each double needs an end of its own")

    def check_manner(self, placement: Placement) -> None:
        """Raises IllegalMoveError if the tile is wrongly face down, or wrongly has or lacks an end."""
        if placement.face_down and not self._may_close(placement.tile):
            raise _not_allowed(f"{placement.tile} cannot be laid face down")
        if self.is_empty != (placement.end is None):
            raise _not_allowed("the lead has no end" if self.is_empty else "name the end, as in L:1-4")

    def check_fit(self, placement: Placement) -> None:
        """Raises IllegalMoveError if the tile's end is closed, or shows another suit."""
        if placement.end is None:
            return
        suit = self.ends.get(placement.end)
        if suit is None:
            raise IllegalMoveError(Code.DOES_NOT_FIT, f"end {placement.end} is not open")
        if not placement.tile.has(suit):
            raise IllegalMoveError(
                Code.DOES_NOT_FIT, f"{placement.tile} does not fit end {placement.end}, a {suit}"
            )

    def lay(self, placement: Placement) -> None:
        if (end := placement.end) is None:
            self.ends[End.L], self.ends[End.R] = placement.halves
            self.is_empty = False
        else:
            self.ends[end] = placement.tile.other_half(self.ends[end])

    def _may_close(self, tile: Tile) -> bool:
        return False


class CrossLine(Line):
    """The line of Osel: the first double opens two more ends, and a double face down closes its end."""

    _MOST_DOUBLES = 4
    _DOUBLES_FOR_MORE_MOVES = 1

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.cross: Tile | None = None

    def _more_moves(self, doubles: list[Placement]) -> Iterator[Move]:
        closing = [Placement(double.tile, double.end, face_down=True) for double in doubles]
        yield from map(Move.lay, closing)
        for move in super()._more_moves(doubles + closing):
            yield move
            # The first double becomes the cross, so the order matters unless all lie face down.
            if self.cross is None and not all(placement.face_down for placement in move.placements):
                yield Move.lay(*reversed(move.placements))

    def lay(self, placement: Placement) -> None:
        if placement.face_down and placement.end is not None:
            del self.ends[placement.end]
        else:
            super().lay(placement)
        if placement.tile.is_double and self.cross is None:
            self.cross = placement.tile
            if not placement.face_down:
                self.ends[End.U] = self.ends[End.D] = placement.tile.low

    def _may_close(self, tile: Tile) -> bool:
        return tile.is_double and not self.is_empty


def _not_allowed(message: str) -> IllegalMoveError:
    return IllegalMoveError(Code.NOT_ALLOWED, message)
