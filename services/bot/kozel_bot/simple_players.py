"""Players that do not search, and so need nothing compiled."""

import random
from collections.abc import Callable, Sequence

from kozel_bot.knowledge import SeatKnowledge
from kozel_engine import Move, lay_line

# A player chooses from a seat's knowledge and its legal moves, and sees nothing else.
Player = Callable[[SeatKnowledge, Sequence[Move], random.Random], Move]

# What `courtyard` gives, in pips, for laying a double and for keeping a tile that fits an end.
_DOUBLE_BONUS, _ANSWER_BONUS = 24, 6


def at_random(_: SeatKnowledge, legal: Sequence[Move], generator: random.Random) -> Move:
    return generator.choice(legal)


def heaviest(_: SeatKnowledge, legal: Sequence[Move], generator: random.Random) -> Move:
    return max(legal, key=lambda move: (sum(tile.pips for tile in move.tiles), generator.random()))


def courtyard(knowledge: SeatKnowledge, legal: Sequence[Move], generator: random.Random) -> Move:
    """Sheds doubles and heavy tiles, and keeps an answer to each end. It never misses going out."""
    played = [move for _, move in knowledge.public_round.plays]

    def move_score(move: Move) -> tuple[bool, int, float]:
        kept, ends = knowledge.hand.difference(move.tiles), lay_line(knowledge.rules, [*played, move]).ends
        shed = sum(tile.pips + _DOUBLE_BONUS * tile.is_double for tile in move.tiles)
        answers = sum(tile.has(suit) for suit in ends.values() for tile in kept)
        return not kept, shed + _ANSWER_BONUS * answers, generator.random()

    return max(legal, key=move_score)
