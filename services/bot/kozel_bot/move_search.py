"""Chooses a seat's move, by playing each candidate out in deals that agree with what the seat knows."""

import random
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from kozel_api.tile_masks import mask_of
from kozel_bot.knowledge import PublicRound, SeatKnowledge
from kozel_bot.packing import pack_move, pack_round, unpack_move
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.playouts import choices, new_buffers, try_moves
from kozel_bot.search.sampling import SAMPLE, weigh_all
from kozel_bot.search.styles import SCRATCH
from kozel_bot.search.tiles import NUMBER
from kozel_bot.weights import OWN, STYLE_PRIORS, STYLES, Model
from kozel_engine import DRAW, KNOCK, Deal, Move, Rules, Standing

Floats = NDArray[np.float64]

DEALS_A_BATCH = 96
BATCHES = 18
_BATCHES_BEFORE_PRUNING = 4
# In standard errors.
_CLEARLY_WORSE = 2.5
# A move is also dropped if it cannot be ahead by more than this chance.
_NEGLIGIBLE = 0.001
# A style is dropped if the earlier rounds make it less likely than this.
_UNLIKELY = 0.01
# CPU seconds. It leaves time for the batch that is under way to end within 100 ms.
THINKING_SECONDS = 0.08


class MoveSearch:
    def __init__(self, knowledge: SeatKnowledge, generator: random.Random, model: Model = "varied") -> None:
        rules = knowledge.rules
        self._knowledge = knowledge
        self._buffers = new_buffers(generator.getrandbits(62))
        self._round = pack_round(
            rules, knowledge.standing, knowledge.public_round, knowledge.seat, knowledge.hand
        )
        # Each of these leads to a different position. The likeliest to be best comes first.
        self.moves = self._distinct_moves()
        if len(self.moves) > 1:
            priors = self._style_priors(model)
            self._round.history["style_priors"][: rules.players, : priors.shape[1]] = priors

    def batch(self, moves: Sequence[Move]) -> Floats | None:
        """Plays the moves out in a new batch of sampled deals, or returns None if no deal was found.

        Returns a row for each move: its side's chance of the match, and its points.
        """
        packed = np.array([pack_move(move) for move in moves])
        means: Floats = try_moves(*self._round, STYLES, OWN, packed, DEALS_A_BATCH, self._buffers)
        return means if len(means) else None

    def best(self, should_continue: Callable[[], bool] = lambda: True) -> Move:
        """Returns the best move. It drops moves as they prove worse, until one is left or it must stop."""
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
                kept = (behind + _NEGLIGIBLE < _CLEARLY_WORSE * error) | (np.arange(len(moves)) == lead)
                moves, chances = list(compress(moves, kept)), chances[:, kept]
        return moves[int(chances.sum(axis=0).argmax())]

    def _distinct_moves(self) -> list[Move]:
        position, hand = self._round.past[-1], mask_of(self._knowledge.hand)
        rows = choices(self._round.context, position, hand, OWN, new_struct(SCRATCH)).tolist()
        by_result = {(tiles, *sorted(f"{ends:04x}")): (-score, move) for move, tiles, ends, score in rows}
        is_lead = not self._knowledge.public_round.plays
        moves = [unpack_move(move, is_lead=is_lead) for _, move in sorted(by_result.values())]
        return moves or [DRAW if position["boneyard_count"] else KNOCK]

    def _style_priors(self, model: Model) -> Floats:
        """Returns, by seat, how likely each style is after the earlier rounds."""
        style_priors = np.tile(STYLE_PRIORS[model], (self._knowledge.rules.players, 1))
        for public_round, deal in self._knowledge.earlier:
            style_priors *= _style_likelihoods(self._knowledge.rules, public_round, deal)
        style_priors /= style_priors.sum(axis=1, keepdims=True)
        return np.where(style_priors < _UNLIKELY, 0, style_priors)


def cpu_budget(seconds: float) -> Callable[[], bool]:
    """Returns a function that is true until this thread has used `seconds` more of CPU."""
    until = time.thread_time() + seconds
    return lambda: time.thread_time() < until


def mean_and_error(batches: Floats) -> tuple[Floats, Floats]:
    return batches.mean(axis=0), batches.std(axis=0, ddof=1) / len(batches) ** 0.5


@lru_cache(maxsize=4096)
def _style_likelihoods(rules: Rules, public_round: PublicRound, deal: Deal) -> Floats:
    """Returns, by seat and style, the likelihood of the seat's play in a round whose deal is known."""
    context, history, past = pack_round(rules, Standing.blank(rules), public_round)
    sample = new_struct(SAMPLE)
    sample["tiles"] = [NUMBER[tile] for tiles in (*deal.hands, deal.boneyard) for tile in tiles]
    weigh_all(context, history, past, STYLES, sample, new_struct(SCRATCH))
    return np.array(sample["styles"][: rules.players, : len(STYLES)])
