"""Those who can play in the arena."""

import random
from collections.abc import Sequence

from kozel_bot.judge import Judge
from kozel_bot.outlook import Outlook
from kozel_bot.simple import Player, at_random, courtyard, heaviest
from kozel_engine import Move


def instinct(outlook: Outlook, _: Sequence[Move], generator: random.Random) -> Move:
    """The bot with no time to think."""
    return Judge(outlook, generator).moves[0]


def bot(outlook: Outlook, _: Sequence[Move], generator: random.Random) -> Move:
    """Does a fixed amount of work, so the same outlook and generator give the same move."""
    return Judge(outlook, generator).best()


PLAYERS: dict[str, Player] = {
    "random": at_random,
    "heaviest": heaviest,
    "courtyard": courtyard,
    "instinct": instinct,
    "bot": bot,
}
