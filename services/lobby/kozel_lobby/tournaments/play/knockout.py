"""The bracket of a knockout."""

from collections.abc import Sequence

from kozel.v1.tournament_pb2 import Game
from kozel_lobby.tournaments.play.event import NOBODY, loser_of


def first_round(seeded: Sequence[int]) -> list[Game]:
    """Returns the first round. The best seeds get the byes, and the top two meet only in the final."""
    order = [0]
    while len(order) < len(seeded):
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return _in_twos([seeded[seed] if seed < len(seeded) else NOBODY for seed in order])


def round_after(games: Sequence[Game]) -> list[Game]:
    """Returns the games that follow these, or none after the final."""
    bracket = [game for game in games if not game.for_third_place]
    if len(bracket) == 1:
        return []
    next_games = _in_twos([game.winner for game in bracket])
    if len(bracket) == 2 and all(map(loser_of, bracket)):
        next_games.append(Game(entries=map(loser_of, bracket), for_third_place=True))
    return next_games


def _in_twos(entries: Sequence[int]) -> list[Game]:
    return [Game(entries=entries[place : place + 2]) for place in range(0, len(entries), 2)]
