"""The shipped puzzles, and attempts at them."""

import secrets
from functools import cache

from kozel.v1.puzzle_pb2 import AttemptPuzzleRequest
from kozel_rating.puzzles.shipped import read_shipped

shipped = cache(read_shipped)


def new_key():
    return secrets.token_hex(12)


def stored(puzzle_id):
    return next(puzzle for puzzle in shipped() if puzzle.id == puzzle_id)


def attempt(puzzle, *, right=True, **fields):
    action = puzzle.options[0 if right else -1].candidate.action
    return AttemptPuzzleRequest(puzzle_id=puzzle.id, action=action, **fields)


def first_attempt():
    return attempt(shipped()[0], device_key=new_key())
