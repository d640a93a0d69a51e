from kozel.v1 import tournament_pb2 as pb
from kozel_api.rules import rules_from_proto
from kozel_engine import margin
from kozel_lobby.tournaments.play.event import NOBODY, games_of, loser_of


def standings_of(tournament: pb.Tournament) -> list[pb.Placing]:
    rows = _tally(tournament)
    reach = _reach(tournament) if tournament.settings.format == pb.FORMAT_KNOCKOUT else {}

    def merit(row: pb.Placing) -> tuple[int, ...]:
        match tournament.settings.format:
            case pb.FORMAT_KNOCKOUT:
                return reach[row.entry]
            case pb.FORMAT_ROUND_ROBIN:
                return row.wins, row.head_to_head, row.difference
            case _:
                return row.wins, row.buchholz, row.difference

    best_first = sorted(sorted(rows.values(), key=lambda row: row.entry), key=merit, reverse=True)
    places: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(best_first, 1):
        row.place = places.setdefault(merit(row), place)
        if reach and tournament.state == pb.TOURNAMENT_STATE_FINISHED and row.losses:
            # Nobody is the champion if both have forfeited the final.
            row.place = max(row.place, 2)
    return best_first


def _tally(tournament: pb.Tournament) -> dict[int, pb.Placing]:
    rules = rules_from_proto(tournament.settings.rules)
    rows = {
        entry: pb.Placing(entry=entry) for game in games_of(tournament) for entry in game.entries if entry
    }
    decided = [game for game in games_of(tournament) if game.decision]
    met = [game for game in decided if NOBODY not in game.entries]
    for game in decided:
        if game.decision == pb.DECISION_BYE and tournament.settings.format == pb.FORMAT_SWISS:
            rows[game.winner].wins += 1
    for game in met:
        for entry in game.entries:
            rows[entry].wins += entry == game.winner
            rows[entry].losses += entry != game.winner
        if game.winner and game.score and game.decision != pb.DECISION_FORFEIT:
            ahead = max(0, margin(rules, game.score, list(game.entries).index(game.winner)))
            rows[game.winner].difference += ahead
            rows[loser_of(game)].difference -= ahead
    for game in met:
        one, other = (rows[entry] for entry in game.entries)
        one.buchholz += other.wins
        other.buchholz += one.wins
        if game.winner and one.wins == other.wins:
            rows[game.winner].head_to_head += 1
    return rows


def _reach(tournament: pb.Tournament) -> dict[int, tuple[int, int]]:
    """How many of the bracket's rounds each has got through or is in, and whether it took third place."""
    reach = {}
    for number, round_ in enumerate(tournament.rounds):
        for game in round_.games:
            for entry in game.entries:
                has_won = int(entry == game.winner)
                reach[entry] = (
                    (2 * number - 2, has_won) if game.for_third_place else (2 * (number + has_won), 0)
                )
    return reach
