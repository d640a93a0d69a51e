"""How hard a puzzle is, by which simple players find its answer and how short a search does."""

import math
import random

from kozel_bot.puzzles.position import Position
from kozel_bot.simple_players import Player, courtyard, heaviest
from kozel_engine import Move

# A simple player breaks ties at random, so it is asked several times.
_ASKS = 8
_EASIEST = 800
# What a puzzle gains if the answer is always missed by a guess, by each simple player, and by the bot's first
# thought.
_FOOLS_A_GUESS = 200
_FOOLS_HEAVIEST = 150
_FOOLS_COURTYARD = 250
_FOOLS_FIRST_THOUGHT = 350
# And for each doubling of the deals that a search needs.
_A_DOUBLING = 80
_MAX_DOUBLINGS = 8


def is_obvious(position: Position, answer: Move) -> bool:
    """Returns whether every simple rule gives the answer, however it breaks its ties."""
    return not any(_share_missed(player, position, answer) for player in (heaviest, courtyard))


def starting_rating(position: Position, answer: Move, first_thought: Move, deals_needed: float) -> int:
    rating = (
        _EASIEST
        + _FOOLS_A_GUESS * (1 - 2 / len(position.options))
        + _FOOLS_HEAVIEST * _share_missed(heaviest, position, answer)
        + _FOOLS_COURTYARD * _share_missed(courtyard, position, answer)
        + _FOOLS_FIRST_THOUGHT * (not position.is_same(first_thought, answer))
        + _A_DOUBLING * min(_MAX_DOUBLINGS, math.log2(max(1, deals_needed)))
    )
    return int(round(rating, -1))


def _share_missed(player: Player, position: Position, answer: Move) -> float:
    generator = random.Random(0)
    moves = (player(position.knowledge, position.options, generator) for _ in range(_ASKS))
    return sum(not position.is_same(move, answer) for move in moves) / _ASKS
