"""Rates a puzzle by which simple players find its answer, and by how long a search has to be."""

import math
import random

from kozel_bot.puzzles.position import Position
from kozel_bot.simple_players import Player, courtyard, heaviest
from kozel_engine import Move

# A simple player breaks ties at random, so it is asked several times.
_TRIES = 8
_EASIEST = 800
# What the rating gains if a guess, a simple player, or the bot without a search always misses the answer.
_MISSED_BY_GUESS = 200
_MISSED_BY_HEAVIEST = 150
_MISSED_BY_COURTYARD = 250
_MISSED_BY_INSTINCT = 350
# What it gains for each doubling of the deals that a search needs to find the answer.
_PER_DOUBLING = 80
_MAX_DOUBLINGS = 8


def is_obvious(position: Position, answer: Move) -> bool:
    """Returns whether every simple rule gives the answer, however it breaks its ties."""
    return not any(_share_missed(player, position, answer) for player in (heaviest, courtyard))


def starting_rating(position: Position, answer: Move, instinct: Move, deals_needed: float) -> int:
    rating = (
        _EASIEST
        + _MISSED_BY_GUESS * (1 - 2 / len(position.options))
        + _MISSED_BY_HEAVIEST * _share_missed(heaviest, position, answer)
        + _MISSED_BY_COURTYARD * _share_missed(courtyard, position, answer)
        + _MISSED_BY_INSTINCT * (not position.is_same(instinct, answer))
        + _PER_DOUBLING * min(_MAX_DOUBLINGS, math.log2(max(1, deals_needed)))
    )
    return int(round(rating, -1))


def _share_missed(player: Player, position: Position, answer: Move) -> float:
    generator = random.Random(0)
    moves = (player(position.knowledge, position.options, generator) for _ in range(_TRIES))
    return sum(not position.is_same(move, answer) for move in moves) / _TRIES
