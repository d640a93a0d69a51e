"""What each of a seat's moves is worth, by what that seat knows."""

import random
import time
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kozel_bot.lore import kind_of, lore_of
from kozel_bot.outlook import Course, Outlook
from kozel_bot.packing import (
    forced_lead_of,
    mask_of,
    pack_move,
    pack_stakes,
    pack_start,
    pack_story,
    unpack_move,
)
from kozel_bot.search.beliefs import GUESS, retell, weigh_all
from kozel_bot.search.compiling import blank
from kozel_bot.search.playouts import choices, new_room, try_moves
from kozel_bot.search.styles import DESK
from kozel_bot.search.tiles import NUMBER
from kozel_engine import DRAW, KNOCK, Deal, Move, Rules, Standing

Figures = NDArray[np.float64]

DEALS_A_BATCH = 96
BATCHES = 24
_BATCHES_BEFORE_PRUNING = 4
# In standard errors.
_CLEARLY_WORSE = 3
# A style less likely than this, after earlier rounds, is no longer worth the time.
_UNLIKELY = 0.01
# CPU seconds. It leaves time for the batch that is under way to end within 100 ms.
THINKING_SECONDS = 0.08


class Judge:
    def __init__(self, outlook: Outlook, generator: random.Random) -> None:
        rules, course = outlook.rules, outlook.course
        self._room = new_room(generator.getrandbits(62))
        self._lore = lore = lore_of(kind_of(rules))
        self._stakes = stakes = pack_stakes(rules, outlook.standing, lore.odds)
        forced = forced_lead_of(rules, course, outlook.hand)
        self._story = pack_story(rules, course, forced, outlook.seat, outlook.hand)
        self._past = retell(stakes, pack_start(rules, stakes, course.leader, forced), self._story)
        self._outlook = outlook
        rows = choices(stakes, self._past[-1], mask_of(outlook.hand), lore.own, blank(DESK)).tolist()
        by_result = {(tiles, *sorted(f"{ends:04x}")): (-merit, move) for move, tiles, ends, merit in rows}
        # Each leads to a different position. The likeliest to be best comes first.
        self.moves = [unpack_move(move, is_lead=not course.plays) for _, move in sorted(by_result.values())]
        self.moves = self.moves or [DRAW if self._past[-1]["stock"] else KNOCK]
        if len(self.moves) > 1:
            self._story["habits"][: rules.players, : len(lore.habits)] = self._habits()

    def batch(self, moves: Sequence[Move]) -> Figures | None:
        """For each move, its side's chance of the match and its points. Batches are independent."""
        packed, lore = np.array([pack_move(move) for move in moves]), self._lore
        means: Figures = try_moves(
            self._stakes, self._story, self._past, lore.styles, lore.own, packed, DEALS_A_BATCH, self._room
        )
        return means if len(means) else None

    def best(self, may_go_on: Callable[[], bool] = lambda: True) -> Move:
        """Drops moves as they prove worse, until one is left or the work or the time is spent."""
        moves, chances = self.moves, np.empty((0, len(self.moves)))
        for _ in range(BATCHES):
            if len(moves) == 1 or not may_go_on():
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

    def gain(self, better: Move, played: Move) -> tuple[Figures, Figures] | None:
        """In chance and in points, with their standard errors. It is on new deals, free of `best`'s luck."""
        batches = (self.batch((better, played)) for _ in range(BATCHES))
        gains = [means[0] - means[1] for means in batches if means is not None]
        return mean_and_error(np.array(gains)) if len(gains) > BATCHES // 2 else None

    def _habits(self) -> Figures:
        habits = np.tile(self._lore.habits, (self._outlook.rules.players, 1))
        for course, deal in self._outlook.earlier:
            habits *= _shown(self._outlook.rules, course, deal)
        habits /= habits.sum(axis=1, keepdims=True)
        return np.where(habits < _UNLIKELY, 0, habits)


def within(seconds: float) -> Callable[[], bool]:
    """Whether this thread has used less CPU than that since now."""
    until = time.thread_time() + seconds
    return lambda: time.thread_time() < until


def mean_and_error(batches: Figures) -> tuple[Figures, Figures]:
    return batches.mean(axis=0), batches.std(axis=0, ddof=1) / len(batches) ** 0.5


@lru_cache(maxsize=4096)
def _shown(rules: Rules, course: Course, deal: Deal) -> Figures:
    lore = lore_of(kind_of(rules))
    stakes, forced = pack_stakes(rules, Standing.blank(rules), lore.odds), forced_lead_of(rules, course, ())
    story = pack_story(rules, course, forced, 0, ())
    past = retell(stakes, pack_start(rules, stakes, course.leader, forced), story)
    guess = blank(GUESS)
    guess["tiles"] = [NUMBER[tile] for tiles in (*deal.hands, deal.boneyard) for tile in tiles]
    weigh_all(stakes, story, past, lore.styles, guess, blank(DESK))
    return np.array(guess["styles"][: rules.players, : len(lore.habits)])
