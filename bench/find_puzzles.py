"""Finds puzzles in seeded self-play, and writes the file that ships. The number of cores changes nothing."""

import argparse
import os
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel.v1.review_pb2 import THEME_COUNTING, Theme
from kozel_api.moves import move_from_proto
from kozel_api.puzzles import PUZZLE_RULES, read_puzzles, write_puzzles
from kozel_bot.arena import search_pool
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.players import instinct
from kozel_bot.puzzles.difficulty import is_obvious
from kozel_bot.puzzles.finder import THEMES, first_puzzle, result_of_steps
from kozel_bot.puzzles.position import Position
from kozel_bot.simple_players import courtyard
from kozel_engine import Deal, Match

SHIPPED_FILE = Path(__file__).parents[1] / "services/rating/kozel_rating/puzzles/shipped.tsv"

# The solver reads the others' hands from their moves, so those have to make sense.
_PLAYERS = (instinct, instinct, courtyard)
# The wanted themes are chosen between batches, so that the result does not depend on which process is first.
_MATCHES_A_BATCH = 8
# The least and the most of the puzzles that one theme should have.
_LEAST_SHARE, _MOST_SHARE = 1 / 12, 0.3
# It stops at this many matches for each puzzle asked for, even if a theme is still short.
_MAX_MATCHES_A_PUZZLE = 0.6
# One round in so many is searched from its end, where the last tiles can be counted.
_ROUNDS_TO_AN_ENDGAME = 3
_ENDGAME_CHOICES = 4

Themes = Collection[Theme.ValueType]


def cpu_minutes() -> float:
    """Returns the CPU time of this process and of its children that have ended."""
    return sum(os.times()[:4]) / 60


def self_play(seed: int, number: int) -> Iterator[list[SeatKnowledge]]:
    """Plays a match, and yields for each round what the mover knew at each of its choices."""
    generator, match = random.Random(f"puzzles {seed} {number}"), Match(PUZZLE_RULES)
    players = generator.choices(_PLAYERS, k=match.rules.players)
    while not match.is_over:
        round_, choices = match.deal(Deal.random(match.rules, generator)), []
        while not round_.is_over:
            legal = round_.legal_moves
            if len(legal) > 1:
                choices.append(replace(SeatKnowledge.in_match(match), earlier=()))
            match.play(players[round_.turn](choices[-1], legal, generator) if len(legal) > 1 else legal[0])
        yield choices


def puzzles_in_match(seed: int, themes: Themes, number: int) -> str:
    """Returns one match's puzzles in the file's format, since text passes easily between processes."""
    found = []
    for place, choices in enumerate(self_play(seed, number), number):
        if set(themes) == {THEME_COUNTING}:
            in_order = choices[::-1][:_ENDGAME_CHOICES]
        elif place % _ROUNDS_TO_AN_ENDGAME == 0:
            in_order = choices[::-1]
        else:
            # Otherwise most puzzles would have only two moves, and a guess would solve half of those.
            in_order = sorted(choices, key=lambda knowledge: -len(Position(knowledge).options))
        if puzzle := result_of_steps(first_puzzle(in_order, themes)):
            found.append(puzzle)
    return write_puzzles(found)


def wanted_themes(found: Counter[Theme.ValueType], count: int) -> list[Theme.ValueType]:
    """Returns the themes to look for next. It is empty once there are enough puzzles, and enough of each."""
    share = _MOST_SHARE if found.total() < count else _LEAST_SHARE
    return [theme for theme in THEMES if found[theme] < round(share * count)]


def find_puzzles(seed: int, count: int) -> list[StoredPuzzle]:
    puzzles: dict[str, StoredPuzzle] = {}
    by_theme: Counter[Theme.ValueType] = Counter()
    began = time.monotonic()
    with search_pool() as pool:
        for first in range(0, round(_MAX_MATCHES_A_PUZZLE * count), _MATCHES_A_BATCH):
            if not (themes := wanted_themes(by_theme, count)):
                break
            numbers = range(first, first + _MATCHES_A_BATCH)
            for text in pool.map(partial(puzzles_in_match, seed, themes), numbers):
                puzzles |= {puzzle.id: puzzle for puzzle in read_puzzles(text)}
            by_theme = Counter(puzzle.theme for puzzle in puzzles.values())
            progress = f"{time.monotonic() - began:.0f} s, {numbers.stop} matches, {len(puzzles)} puzzles"
            print(f"{progress}: {_themes_in_words(by_theme)}", file=sys.stderr, flush=True)
    return list(puzzles.values())


def summary(puzzles: list[StoredPuzzle]) -> str:
    ratings = [puzzle.rating for puzzle in puzzles]
    quartiles = ", ".join(f"{each:.0f}" for each in statistics.quantiles(ratings))
    moves = sorted(Counter(len(puzzle.options) for puzzle in puzzles).items())
    obvious = sum(
        is_obvious(Position.of_puzzle(puzzle), move_from_proto(puzzle.options[0].candidate.action))
        for puzzle in puzzles
    )
    return (
        f"{len(puzzles)} puzzles: {_themes_in_words(Counter(puzzle.theme for puzzle in puzzles))}\n"
        f"rated {min(ratings)} to {max(ratings)}, with quartiles {quartiles}\n"
        f"moves to choose from: {', '.join(f'{options} in {times}' for options, times in moves)}\n"
        f"every simple rule solves {obvious}"
    )


def _themes_in_words(by_theme: Counter[Theme.ValueType]) -> str:
    names = {theme: Theme.Name(theme).removeprefix("THEME_").lower() for theme in THEMES}
    return ", ".join(f"{name} {by_theme[theme]}" for theme, name in names.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--count", type=int, default=1200, help="at least so many, and a twelfth of each theme"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=SHIPPED_FILE)
    args = parser.parse_args()
    if args.count < 1 / _LEAST_SHARE:
        parser.error("--count must be at least 12")
    if not args.out.parent.is_dir():
        parser.error(f"there is no folder {args.out.parent}")
    puzzles = find_puzzles(args.seed, args.count)
    args.out.write_text(write_puzzles(puzzles))
    print(f"{summary(puzzles)}\n{cpu_minutes():.1f} CPU minutes")
    if wanted_themes(Counter(puzzle.theme for puzzle in puzzles), args.count):
        sys.exit("The file is written, but the matches ran out before there were enough of every theme.")


if __name__ == "__main__":
    main()
