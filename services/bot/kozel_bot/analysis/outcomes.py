"""How the round ended after a move, in each of the sampled deals."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kozel_api.tile_masks import mask_of
from kozel_bot.analysis.facts import Facts
from kozel_bot.move_search import DEALS_A_BATCH, Floats, MoveSearch
from kozel_bot.packing import pack_move
from kozel_bot.search.compiling import Struct
from kozel_bot.search.evaluation import EVALUATION
from kozel_bot.search.playouts import TRACE, trace_moves
from kozel_bot.search.tiles import PIPS
from kozel_bot.weights import OWN, STYLES
from kozel_engine import Tile
from kozel_engine.tile import DOUBLE_BLANK, DOUBLE_SIX

# Whether something happened, by batch and deal.
Event = NDArray[np.bool_]
# Traces and evaluations, by move and deal.
Batch = tuple[Struct, Struct]


class TracingSearch(MoveSearch):
    def trace(self) -> Batch | None:
        """Plays every move out in a new batch of sampled deals, or returns None if too few were found."""
        moves = np.array([pack_move(move) for move in self.moves])
        batch = (
            np.zeros((len(moves), DEALS_A_BATCH), TRACE),
            np.zeros((len(moves), DEALS_A_BATCH), EVALUATION),
        )
        is_full = trace_moves(*self._round, STYLES, OWN, moves, *batch, self._buffers)
        return batch if is_full else None


class Outcomes:
    """One move's playouts, as the seat that chose sees them. Every array is by batch and deal."""

    def __init__(self, facts: Facts, batches: Sequence[Batch], move: int) -> None:
        self._facts, self._side = facts, facts.side
        self._traces = _stacked([traces[move] for traces, _ in batches])
        self._after = _stacked([evaluations[move] for _, evaluations in batches])
        self.chance: Floats = self._after["chances"][..., facts.side]
        self.points: Floats = self._traces["points"]

    @cached_property
    def fish(self) -> Event:
        return np.asarray(self._traces["left"][..., : self._facts.rules.players].all(axis=-1))

    @cached_property
    def won(self) -> Event:
        return self._winners[..., self._side] & ~self._winners.all(axis=-1)

    @cached_property
    def lost(self) -> Event:
        return ~self._winners[..., self._side]

    @property
    def match_won(self) -> Event:
        return np.asarray((self._after["goats"] != 0) & ~self.match_lost)

    @property
    def match_lost(self) -> Event:
        return _has(self._after["goats"], 1 << self._side)

    @property
    def pays_eggs(self) -> Event:
        if self._facts.rules.variant == "sea":
            return self.lost & self.score_changed
        heaviest_loser = np.where(self._winners, 0, self._worth).max(axis=-1)
        return np.asarray(self.lost & (self._worth[..., self._side] == heaviest_loser))

    @property
    def score_changed(self) -> Event:
        before = self._facts.knowledge.standing.score
        return np.asarray((self._after["score"][..., : len(before)] != before).any(axis=-1))

    def opens_score(self, side: int) -> Event:
        return np.asarray(
            (self._after["score"][..., side] > 0) & (not self._facts.knowledge.standing.score[side])
        )

    def stuck_next(self, seat: int) -> Event:
        return _has(self._traces["stuck_next"], 1 << seat)

    def stuck_ever(self, seat: int) -> Event:
        return _has(self._traces["stuck_ever"], 1 << seat)

    def goes_out(self, seat: int) -> Event:
        return np.asarray(self._traces["left"][..., seat] == 0)

    def held_any(self, seat: int, tiles: frozenset[Tile]) -> Event:
        """Whether the seat had one of the tiles before the move, which is the same for every move."""
        return _has(self._traces["held"][..., seat], mask_of(tiles))

    def left_with(self, seats: Sequence[int], tile: Tile) -> Event:
        return _has(
            np.bitwise_or.reduce([self._traces["left"][..., seat] for seat in seats]), mask_of([tile])
        )

    def left_with_only(self, tiles: Sequence[Tile]) -> Event:
        return np.asarray(self._traces["left"][..., self._facts.seat] == mask_of(tiles))

    @property
    def own_worth(self) -> Floats:
        """What the seat's own hand counts at the end."""
        rules, left = self._facts.rules, self._traces["left"][..., self._facts.seat]
        worth = (left[..., None] >> np.arange(len(PIPS)) & 1) @ PIPS
        worth[self.left_with_only([DOUBLE_BLANK])] = rules.lone_blank
        worth[self.left_with_only([DOUBLE_SIX])] = rules.lone_six
        if rules.variant == "sea":
            worth[self.left_with_only([DOUBLE_BLANK, DOUBLE_SIX])] = rules.lone_blank + rules.lone_six
        return np.asarray(worth, float)

    @property
    def opponents_worth(self) -> Floats:
        """What an opposing side's hands count at the end, on average over those sides."""
        return np.asarray(np.delete(self._worth, self._side, axis=-1).mean(axis=-1))

    @property
    def _worth(self) -> NDArray[np.int64]:
        return np.asarray(self._after["worth"][..., : self._facts.rules.sides])

    @cached_property
    def _winners(self) -> Event:
        """Whether each side won, by batch, deal and side. In a tied fish every side is a winner."""
        sides = self._facts.rules.sides
        went_out = self._traces["last_mover"][..., None] % sides == np.arange(sides)
        lightest = self._worth == self._worth.min(axis=-1, keepdims=True)
        return np.asarray(np.where(self.fish[..., None], lightest, went_out))


def _has(masks: NDArray[np.int64], bits: int) -> Event:
    return np.asarray(masks & bits != 0)


def _stacked(rows: list[Struct]) -> Struct:
    # np.stack copies structs a field at a time, which takes longer than playing them out did.
    return np.frombuffer(b"".join(row.data for row in rows), rows[0].dtype).reshape(len(rows), -1)
