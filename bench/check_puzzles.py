"""Searches a sample of the shipped puzzles ten times as long, with another seed. It fails under 98%."""

import argparse
import random
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench.find_puzzles import SHIPPED_FILE, cpu_minutes
from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel_api.moves import move_from_proto
from kozel_api.puzzles import CLEAR_MARGIN, read_puzzles
from kozel_bot.arena import search_pool
from kozel_bot.move_search import DEALS_A_BATCH
from kozel_bot.puzzles.finder import LONG_BATCHES
from kozel_bot.puzzles.position import Position
from kozel_bot.puzzles.trial import Trial

CHECK_BATCHES = 10 * LONG_BATCHES
_PERCENT_NEEDED = 98


class Verdict(NamedTuple):
    keeps_answer: bool
    # Of the best move in this search, whichever that is.
    margin: float


def check(seed: int, encoded: bytes) -> Verdict:
    """Plays every move out in every batch, dropping none."""
    puzzle = StoredPuzzle.FromString(encoded)
    position = Position.of_puzzle(puzzle)
    trial = Trial(position.knowledge, f"{puzzle.id} check {seed}")
    for _ in trial.steps(CHECK_BATCHES):
        pass
    if trial.has_failed:
        return Verdict(False, 0)
    answer = move_from_proto(puzzle.options[0].candidate.action)
    return Verdict(position.is_same(trial.best, answer) and trial.margin > 0, trial.margin)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--file", type=Path, default=SHIPPED_FILE)
    args = parser.parse_args()
    puzzles = read_puzzles(args.file.read_text())
    if not 0 < args.sample <= len(puzzles):
        parser.error(f"--sample must be from 1 to {len(puzzles)}, the number of puzzles in the file")
    sample, margins = random.Random(args.seed).sample(puzzles, args.sample), []
    with search_pool() as pool:
        verdicts = pool.map(partial(check, args.seed), (puzzle.SerializeToString() for puzzle in sample))
        for done, (puzzle, verdict) in enumerate(zip(sample, verdicts, strict=True), 1):
            if verdict.keeps_answer:
                margins.append(verdict.margin)
            else:
                print(f"{puzzle.id} does not keep its answer", flush=True)
            if done % 10 == 0:
                print(f"{done} searched, {len(margins)} kept", file=sys.stderr, flush=True)
    print(
        f"{len(margins)} of {len(sample)} ({len(margins) / len(sample):.1%}) keep their answer "
        f"in {CHECK_BATCHES * DEALS_A_BATCH:,} deals\n"
        f"{sum(margin >= CLEAR_MARGIN for margin in margins)} keep a margin of {CLEAR_MARGIN:.0%}, "
        f"and the least is {min(margins, default=0):.1%}\n"
        f"{cpu_minutes():.1f} CPU minutes"
    )
    if 100 * len(margins) < _PERCENT_NEEDED * len(sample):
        sys.exit(f"That is under {_PERCENT_NEEDED}%.")


if __name__ == "__main__":
    main()
