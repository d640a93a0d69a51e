"""The players that `kozel arena` offers."""

import random
from collections.abc import Sequence

from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.move_search import MoveSearch
from kozel_bot.simple_players import Player, at_random, courtyard, heaviest
from kozel_engine import Move


def instinct(knowledge: SeatKnowledge, _: Sequence[Move], generator: random.Random) -> Move:
    """Plays the move that the learnt style scores highest, with no search."""
    return MoveSearch(knowledge, generator).moves[0]


def bot(knowledge: SeatKnowledge, _: Sequence[Move], generator: random.Random) -> Move:
    """Searches for a fixed amount of work, so the same knowledge and generator give the same move."""
    return MoveSearch(knowledge, generator).best()


PLAYERS: dict[str, Player] = {
    "random": at_random,
    "heaviest": heaviest,
    "courtyard": courtyard,
    "instinct": instinct,
    "bot": bot,
}
