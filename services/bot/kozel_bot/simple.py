"""Players that do not search, and so need nothing compiled."""

import random
from collections.abc import Callable, Sequence

from kozel_bot.outlook import Outlook
from kozel_engine import Move, lay_line

# It is given a seat's outlook and its legal moves, and sees nothing else.
Player = Callable[[Outlook, Sequence[Move], random.Random], Move]

_DOUBLE = 24
_ANSWER = 6


def at_random(_: Outlook, legal: Sequence[Move], generator: random.Random) -> Move:
    return generator.choice(legal)


def heaviest(_: Outlook, legal: Sequence[Move], generator: random.Random) -> Move:
    return max(legal, key=lambda move: (sum(tile.pips for tile in move.tiles), generator.random()))


def courtyard(outlook: Outlook, legal: Sequence[Move], generator: random.Random) -> Move:
    """Sheds doubles and heavy tiles, and keeps an answer to each end. It never misses going out."""
    played = [move for _, move in outlook.course.plays]

    def merit(move: Move) -> tuple[bool, int, float]:
        kept, ends = outlook.hand.difference(move.tiles), lay_line(outlook.rules, [*played, move]).ends
        shed = sum(tile.pips + _DOUBLE * tile.is_double for tile in move.tiles)
        answers = sum(tile.has(suit) for suit in ends.values() for tile in kept)
        return not kept, shed + _ANSWER * answers, generator.random()

    return max(legal, key=merit)
