"""Times the engine and the `dominoes` package on random matches to 101, with dealing and scoring."""

import random
import time
from collections.abc import Callable

import dominoes

from bench.live.options import Options
from bench.summaries import spread
from kozel_engine import Deal, Match

_SECONDS = 5


def run(options: Options) -> None:
    pairs = [(_tiles_a_second(_ours), _tiles_a_second(_theirs)) for _ in range(options.rounds)]
    print(f"Moves a second: kozel_engine {spread(ours for ours, _ in pairs)}", end=", ")
    print(f"dominoes {spread(theirs for _, theirs in pairs)}", end=", ")
    print(f"ratio {spread((ours / theirs for ours, theirs in pairs), 2)}", flush=True)


def _tiles_a_second(play_match: Callable[[], int]) -> float:
    """Returns moves a CPU second. Knocks are not counted, since `dominoes` skips a player who cannot move."""
    random.seed(0)
    moves, began = 0, time.process_time()
    while (seconds := time.process_time() - began) < _SECONDS:
        moves += play_match()
    return moves / seconds


def _ours() -> int:
    match, moves = Match(), 0
    while not match.is_over:
        round_ = match.deal(Deal.random(match.rules))
        while not round_.is_over:
            move = random.choice(round_.legal_moves)
            match.play(move)
            moves += bool(move.placements)
    return moves


def _theirs() -> int:
    series, moves = dominoes.Series(target_score=101), 0
    game = series.games[0]
    while game is not None:
        while game.result is None:
            game.make_move(*random.choice(game.valid_moves))
            moves += 1
        game = series.next_game()
    return moves
