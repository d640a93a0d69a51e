"""How hard a solver's next puzzle is to be."""

from kozel.v1.puzzle_pb2 import Solver

# The rating of the easiest puzzles that ship.
_EASIEST = 800
_STEP = 40


def level_for(solver: Solver, *, is_beginner: bool) -> int:
    """Returns the rating to look near. A beginner climbs to their own, a step for each puzzle solved."""
    return min(solver.rating, _EASIEST + _STEP * solver.solved) if is_beginner else solver.rating
