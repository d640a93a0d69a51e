"""A search that plays every move out in every batch, to measure how far one is ahead of all the others."""

import random
from collections.abc import Iterator

import numpy as np

from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.move_search import DEALS_A_BATCH, Floats, MoveSearch, mean_and_error
from kozel_bot.weights import Model
from kozel_engine import Move

# In standard errors.
_BEYOND_NOISE = 3
_Z_90 = 1.28


class Trial:
    def __init__(self, knowledge: SeatKnowledge, seed: str, model: Model = "varied") -> None:
        self._search = MoveSearch(knowledge, random.Random(seed), model)
        # By batch, each move's chance of the match.
        self._chances: list[Floats] = []
        # The sampler found no deal for some batch, so the other batches are not to be trusted either.
        self.has_failed = False

    def steps(self, batches: int) -> Iterator[None]:
        """Searches until there are this many batches in all, and yields after each."""
        while len(self._chances) < batches and not self.has_failed:
            means = self._search.batch(self._search.moves)
            if means is None:
                self.has_failed = True
            else:
                self._chances.append(means[:, 0])
            yield

    @property
    def instinct(self) -> Move:
        """The bot's move without any search."""
        return self._search.moves[0]

    @property
    def best(self) -> Move:
        return self._search.moves[self._best_place()]

    @property
    def margin(self) -> float:
        """The chance by which the best move leads the next."""
        return float(self._leads().mean(axis=0).min())

    @property
    def is_beyond_noise(self) -> bool:
        lead, error = mean_and_error(self._leads())
        return bool((lead > _BEYOND_NOISE * error).all())

    @property
    def deals_needed(self) -> float:
        """In how many deals a search would put the best move before its closest rival 9 times in 10."""
        lead, error = mean_and_error(self._leads())
        return float(((_Z_90 * error / lead) ** 2).max()) * DEALS_A_BATCH * len(self._chances)

    def _best_place(self) -> int:
        return int(np.sum(self._chances, axis=0).argmax())

    def _leads(self) -> Floats:
        """Returns, by batch, the best move's lead over each other move."""
        chances, best = np.array(self._chances), self._best_place()
        return np.delete(chances[:, [best]] - chances, best, axis=1)
