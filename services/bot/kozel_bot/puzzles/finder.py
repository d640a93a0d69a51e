"""Decides whether a position is a puzzle. Seeds come from the position, so no hidden tile affects it."""

import random
from collections.abc import Collection, Generator, Iterable
from statistics import fmean
from typing import TypeVar

from kozel.internal.v1.puzzle_store_pb2 import PuzzleOption, StoredPuzzle
from kozel.v1 import review_pb2 as pb
from kozel_api.moves import move_from_proto
from kozel_api.puzzles import CLEAR_MARGIN, PUZZLE_RULES
from kozel_bot.analysis.choice import Analysis
from kozel_bot.analysis.themes import is_explained
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.puzzles.difficulty import is_obvious, starting_rating
from kozel_bot.puzzles.position import Position
from kozel_bot.puzzles.trial import Trial
from kozel_bot.weights import Model
from kozel_engine import Move

T = TypeVar("T")
# Work that yields after each short piece, so that a live turn may come between, and then returns its result.
Steps = Generator[None, None, T]

THEMES = (pb.THEME_FISH, pb.THEME_PARTNER, pb.THEME_DOUBLE, pb.THEME_COUNTING, pb.THEME_SCORE)
# The longest of the searches that confirm an answer. It has the "varied" model, and gives the explanation.
LONG_BATCHES = 24
# A quick first search drops the position unless, after so many batches, it has this share of the margin.
_SCREEN = ((1, 0.6), (2, 0.8), (5, 1.0))
_THEME_BATCHES = 3
_OTHER_MODELS: tuple[Model, ...] = ("strong", "careless")
_OTHER_MODELS_BATCHES = 10
_OTHER_MODELS_MARGIN = CLEAR_MARGIN / 2
# Of the positions that every simple rule gets right, the share that is kept for beginners.
_OBVIOUS_SHARE = 0.1


def find_puzzle(
    knowledge: SeatKnowledge, themes: Collection[pb.Theme.ValueType] = THEMES
) -> Steps[StoredPuzzle | None]:
    """Returns the puzzle in what the seat to move sees of this round, if there is one with such a theme."""
    if knowledge.rules != PUZZLE_RULES or _is_forced_lead(knowledge):
        return None
    position = Position(knowledge)
    if len(position.options) < 2:
        return None
    puzzle = position.to_puzzle()
    screen = Trial(position.knowledge, f"{puzzle.id} screen")
    for batches, share in _SCREEN:
        yield from screen.steps(batches)
        if screen.has_failed or screen.margin < share * CLEAR_MARGIN:
            return None
        if not _is_worth_solving(position, screen.best, puzzle.id):
            return None
    answer = screen.best

    # Many clear positions have no theme, and a short analysis saves the work of confirming those.
    short_analysis = Analysis(position.knowledge, _THEME_BATCHES)
    yield from short_analysis.steps()
    if short_analysis.theme not in themes:
        return None

    deals_needed = []
    for model in _OTHER_MODELS:
        trial = Trial(position.knowledge, f"{puzzle.id} {model}", model)
        yield from trial.steps(_OTHER_MODELS_BATCHES)
        if trial.has_failed or not position.is_same(trial.best, answer):
            return None
        if trial.margin < _OTHER_MODELS_MARGIN or not trial.is_beyond_noise:
            return None
        deals_needed.append(trial.deals_needed)

    analysis = Analysis(position.knowledge, LONG_BATCHES)
    yield from analysis.steps()
    if analysis.theme not in themes or not _confirms(analysis.candidates(), position, answer):
        return None
    puzzle.options.extend((yield from _explained_options(analysis)))
    if not all(option.reasons for option in puzzle.options):
        return None
    if not is_explained(analysis.theme, (reason for option in puzzle.options for reason in option.reasons)):
        return None
    puzzle.hands.extend(analysis.hands())
    puzzle.theme = analysis.theme
    puzzle.rating = starting_rating(position, answer, screen.instinct, fmean(deals_needed))
    return puzzle


def first_puzzle(
    choices: Iterable[SeatKnowledge], themes: Collection[pb.Theme.ValueType] = THEMES
) -> Steps[StoredPuzzle | None]:
    """Returns the first puzzle among one round's choices. A second would be too like it, and give it away."""
    for knowledge in choices:
        if puzzle := (yield from find_puzzle(knowledge, themes)):
            return puzzle
    return None


def result_of_steps(steps: Steps[T]) -> T:
    """Runs the work to its end at once."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def _is_forced_lead(knowledge: SeatKnowledge) -> bool:
    return knowledge.public_round.is_lead_forced and not knowledge.public_round.plays


def _is_worth_solving(position: Position, answer: Move, seed: str) -> bool:
    if len(answer.tiles) == len(position.knowledge.hand):
        return False
    return random.Random(seed).random() < _OBVIOUS_SHARE or not is_obvious(position, answer)


def _confirms(candidates: list[pb.Candidate], position: Position, answer: Move) -> bool:
    """Returns whether the answer leads by the clear margin, and a review would call all else a mistake."""
    best, *others = candidates
    return position.is_same(move_from_proto(best.action), answer) and all(
        other.mistake and best.chance - other.chance >= CLEAR_MARGIN for other in others
    )


def _explained_options(analysis: Analysis) -> Steps[list[PuzzleOption]]:
    best, *others = analysis.candidates()
    answer, wrong = move_from_proto(best.action), []
    for other in others:
        yield
        reasons = analysis.reasons(answer, move_from_proto(other.action))
        wrong.append(PuzzleOption(candidate=other, reasons=reasons))
    return [PuzzleOption(candidate=best, reasons=wrong[0].reasons), *wrong]
