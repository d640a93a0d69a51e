"""What each of a seat's moves is worth, by what that seat knows."""

import random
import time
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kozel_bot.knowledge import PublicRound, SeatKnowledge
from kozel_bot.packing import (
    forced_lead_of,
    mask_of,
    pack_context,
    pack_history,
    pack_move,
    pack_start,
    unpack_move,
)
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.playouts import choices, new_buffers, try_moves
from kozel_bot.search.sampling import SAMPLE, replay, weigh_all
from kozel_bot.search.styles import SCRATCH
from kozel_bot.search.tiles import NUMBER
from kozel_bot.weights import table_kind, weights_for
from kozel_engine import DRAW, KNOCK, Deal, Move, Rules, Standing

Floats = NDArray[np.float64]

DEALS_A_BATCH = 96
BATCHES = 24
_BATCHES_BEFORE_PRUNING = 4
# In standard errors.
_CLEARLY_WORSE = 3
# A style less likely than this, after earlier rounds, is no longer worth the time.
_UNLIKELY = 0.01
# CPU seconds. It leaves time for the batch that is under way to end within 100 ms.
THINKING_SECONDS = 0.08


class MoveSearch:
    def __init__(self, knowledge: SeatKnowledge, generator: random.Random) -> None:
        rules, public_round = knowledge.rules, knowledge.public_round
        self._buffers = new_buffers(generator.getrandbits(62))
        self._weights = weights = weights_for(table_kind(rules))
        self._context = context = pack_context(rules, knowledge.standing, weights.coefficients)
        forced = forced_lead_of(rules, public_round, knowledge.hand)
        self._history = pack_history(rules, public_round, forced, knowledge.seat, knowledge.hand)
        self._past = replay(context, pack_start(rules, context, public_round.leader, forced), self._history)
        self._knowledge = knowledge
        rows = choices(
            context, self._past[-1], mask_of(knowledge.hand), weights.own, new_struct(SCRATCH)
        ).tolist()
        by_result = {
            (tiles, *sorted(f"{ends:04x}")): (-move_score, move) for move, tiles, ends, move_score in rows
        }
        # Each leads to a different position. The likeliest to be best comes first.
        self.moves = [
            unpack_move(move, is_lead=not public_round.plays) for _, move in sorted(by_result.values())
        ]
        self.moves = self.moves or [DRAW if self._past[-1]["boneyard_count"] else KNOCK]
        if len(self.moves) > 1:
            self._history["style_priors"][: rules.players, : len(weights.style_priors)] = self._style_priors()

    def batch(self, moves: Sequence[Move]) -> Floats | None:
        """For each move, its side's chance of the match and its points. Batches are independent."""
        packed, weights = np.array([pack_move(move) for move in moves]), self._weights
        means: Floats = try_moves(
            self._context,
            self._history,
            self._past,
            weights.styles,
            weights.own,
            packed,
            DEALS_A_BATCH,
            self._buffers,
        )
        return means if len(means) else None

    def best(self, should_continue: Callable[[], bool] = lambda: True) -> Move:
        """Drops moves as they prove worse, until one is left or the work or the time is spent."""
        moves, chances = self.moves, np.empty((0, len(self.moves)))
        for _ in range(BATCHES):
            if len(moves) == 1 or not should_continue():
                break
            if (means := self.batch(moves)) is None:
                continue
            chances = np.vstack((chances, means[:, 0]))
            if len(chances) >= _BATCHES_BEFORE_PRUNING:
                lead = chances.mean(axis=0).argmax()
                behind, error = mean_and_error(chances[:, [lead]] - chances)
                kept = (behind < _CLEARLY_WORSE * error) | (np.arange(len(moves)) == lead)
                moves, chances = (
                    [move for move, keep in zip(moves, kept, strict=True) if keep],
                    chances[:, kept],
                )
        return moves[int(chances.sum(axis=0).argmax())]

    def gain(self, better: Move, played: Move) -> tuple[Floats, Floats] | None:
        """In chance and in points, with their standard errors. It is on new deals, free of `best`'s luck."""
        batches = (self.batch((better, played)) for _ in range(BATCHES))
        gains = [means[0] - means[1] for means in batches if means is not None]
        return mean_and_error(np.array(gains)) if len(gains) > BATCHES // 2 else None

    def _style_priors(self) -> Floats:
        style_priors = np.tile(self._weights.style_priors, (self._knowledge.rules.players, 1))
        for public_round, deal in self._knowledge.earlier:
            style_priors *= _style_likelihoods(self._knowledge.rules, public_round, deal)
        style_priors /= style_priors.sum(axis=1, keepdims=True)
        return np.where(style_priors < _UNLIKELY, 0, style_priors)


def cpu_budget(seconds: float) -> Callable[[], bool]:
    """Whether this thread has used less CPU than that since now."""
    until = time.thread_time() + seconds
    return lambda: time.thread_time() < until


def mean_and_error(batches: Floats) -> tuple[Floats, Floats]:
    return batches.mean(axis=0), batches.std(axis=0, ddof=1) / len(batches) ** 0.5


@lru_cache(maxsize=4096)
def _style_likelihoods(rules: Rules, public_round: PublicRound, deal: Deal) -> Floats:
    weights = weights_for(table_kind(rules))
    context, forced = (
        pack_context(rules, Standing.blank(rules), weights.coefficients),
        forced_lead_of(rules, public_round, ()),
    )
    history = pack_history(rules, public_round, forced, 0, ())
    past = replay(context, pack_start(rules, context, public_round.leader, forced), history)
    sample = new_struct(SAMPLE)
    sample["tiles"] = [NUMBER[tile] for tiles in (*deal.hands, deal.boneyard) for tile in tiles]
    weigh_all(context, history, past, weights.styles, sample, new_struct(SCRATCH))
    return np.array(sample["styles"][: rules.players, : len(weights.style_priors)])
