"""What a game adds to its winners' difference and takes from its losers', in every format."""

from kozel.v1 import tournament_pb2 as pb
from kozel_engine import Rules, margin
from kozel_lobby.tournaments.play.event import is_forfeit


def winning_margin(rules: Rules, game: pb.Game) -> int:
    """Returns 0 for a forfeit, a result with no score, and a win from behind on points."""
    if not (game.winner and game.score) or is_forfeit(game):
        return 0
    return max(0, margin(rules, game.score[:], game.entries[:].index(game.winner)))
