"""What a solver is shown of a stored puzzle, before the attempt and after it."""

from datetime import date

from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel.v1.puzzle_pb2 import Puzzle, PuzzleMove, PuzzleSolution
from kozel_api.puzzles import legal_actions, option_of


def question_of(stored: StoredPuzzle, rating: int, day: date | None) -> Puzzle:
    """Builds the puzzle up from its position alone, so that not even an order can give the answer away."""
    return Puzzle(
        id=stored.id,
        rules=stored.rules,
        standing=stored.standing,
        moves=stored.moves,
        hand=stored.hand,
        legal=legal_actions(stored),
        rating=rating,
        day=day.isoformat() if day else "",
    )


def solution_of(stored: StoredPuzzle) -> PuzzleSolution:
    moves = [PuzzleMove(candidate=option.candidate, reasons=option.reasons) for option in stored.options]
    for at, move in enumerate(moves):
        candidate = move.candidate
        candidate.played, candidate.mistake = False, at > 0
        candidate.ClearField("same")
        others = (action for action in legal_actions(stored) if action != candidate.action)
        candidate.same.extend(action for action in others if option_of(stored, action) == at)
    return PuzzleSolution(moves=moves, theme=stored.theme, hands=stored.hands)
