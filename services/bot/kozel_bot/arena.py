"""Matches between two kinds of player, each sequence of deals played from every side."""

import math
import multiprocessing
import os
import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.simple_players import Player
from kozel_bot.warming import warm_up
from kozel_engine import Deal, Match, Move, Rules

# Returns the move of the seat to move, and the CPU seconds that it took. It has to be picklable.
Team = Callable[[Match, random.Random], tuple[Move, float]]

_Z_95 = 1.96


@dataclass
class ThinkingTime:
    """CPU seconds spent on the moves at which there was more than one to choose from."""

    moves: int = 0
    seconds: float = 0
    longest: float = 0

    def add(self, moves: int, seconds: float, longest: float) -> None:
        self.moves, self.seconds = self.moves + moves, self.seconds + seconds
        self.longest = max(self.longest, longest)

    @property
    def mean(self) -> float:
        return self.seconds / max(1, self.moves)


@dataclass
class ArenaResult:
    """The first team's wins, and both teams' time. A team wins a match if only other sides are goats."""

    matches: int = 0
    wins: int = 0
    thinking: tuple[ThinkingTime, ThinkingTime] = field(
        default_factory=lambda: (ThinkingTime(), ThinkingTime())
    )

    @property
    def share(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval at 95%. It takes the matches as independent, so it is a little too wide."""
        correction = _Z_95**2 / self.matches
        middle = (self.share + correction / 2) / (1 + correction)
        half = math.sqrt(correction * self.share * (1 - self.share) + correction**2 / 4) / (1 + correction)
        return max(0, middle - half), min(1, middle + half)


def team_of(*players: Player) -> Team:
    """Returns a team with a player for each seat, or one for them all. Each sees only what its seat may."""
    return partial(_choose, players)


def _choose(players: Sequence[Player], match: Match, generator: random.Random) -> tuple[Move, float]:
    player, began = players[match.round.turn // match.rules.sides % len(players)], time.process_time()
    move = player(SeatKnowledge.in_match(match), match.round.legal_moves, generator)
    return move, time.process_time() - began


def search_pool() -> ProcessPoolExecutor:
    """Returns a pool of up to a process for each core that may be used, each with the search loaded."""
    warm_up()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), warm_up)


def play_matches(first: Team, second: Team, rules: Rules, matches: int, seed: int) -> Iterator[ArenaResult]:
    """Plays on every core, and yields the total after each match. The second team has all sides but one."""
    total, pool = ArenaResult(), search_pool()
    try:
        for one in pool.map(partial(play_match, first, second, rules, seed), range(matches)):
            total.matches, total.wins = total.matches + 1, total.wins + one.wins
            for whole, part in zip(total.thinking, one.thinking, strict=True):
                whole.add(part.moves, part.seconds, part.longest)
            yield total
    finally:
        pool.shutdown(cancel_futures=True)


def play_match(first: Team, second: Team, rules: Rules, seed: int, number: int) -> ArenaResult:
    series, side = divmod(number, rules.sides)
    dealer, chooser = random.Random(f"deals {seed} {series}"), random.Random(f"moves {seed} {number}")
    match, result = Match(rules), ArenaResult(matches=1)
    while not match.is_over:
        round_ = match.deal(Deal.random(rules, dealer))
        while not round_.is_over:
            legal = round_.legal_moves
            move = legal[0]
            if len(legal) > 1:
                is_second = rules.side_of(round_.turn) != side
                move, spent = (second if is_second else first)(match, chooser)
                result.thinking[is_second].add(1, spent, spent)
            match.play(move)
    result.wins = bool(match.goats) and side not in match.goats
    return result
