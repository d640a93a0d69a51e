"""What a club's ladder, which counts each match as it ends, must add to agree with the tournament."""

from collections import Counter
from collections.abc import Iterable, Mapping

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair
from kozel_lobby.tournaments.play.games import is_forfeit, is_table, pair_in_round, side_of

_AT_THE_TABLE = (pb.DECISION_PLAYED, pb.DECISION_RESIGNED, pb.DECISION_ON_TIME)
# Two players' ids, the lesser first.
Two = tuple[str, ...]


def corrections_of(tournament: pb.Tournament, log: Iterable[pb.LogLine]) -> dict[Two, tuple[int, int]]:
    """Returns the wins and losses to add, which may be negative. Unplayed games count for nothing."""
    wins, losses = Counter[Two](), Counter[Two]()

    def count(game: pb.Game, number: int, winner: int, sign: int, named: Mapping[int, Pair]) -> None:
        for side, entry in enumerate(game.entries if winner else ()):
            pairs = (
                named.get(one) or pair_in_round(tournament.entries[one - 1], number)
                for one in side_of(game, side)
            )
            two = tuple(sorted(player.id for pair in pairs for player in pair.players))
            (wins if entry == winner else losses)[two] += sign

    for number, round_ in enumerate(tournament.rounds, 1):
        for game in round_.games:
            if is_table(game) and (game.overruled_winner or not is_forfeit(game)):
                count(game, number, game.winner, 1, {})
                count(game, number, _winner_at_the_table(game), -1, {})
    for line in log:
        number = line.deed.result.round or line.deed.reopen.round
        named = {entry.number: entry.pair for entry in line.entries}
        count(line.before, number, _winner_at_the_table(line.before), -1, named)
    return {two: (wins[two], losses[two]) for two in {*wins, *losses} if wins[two] or losses[two]}


def _winner_at_the_table(game: pb.Game) -> int:
    return game.winner if game.decision in _AT_THE_TABLE else game.overruled_winner
