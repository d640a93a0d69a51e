"""The counts, tie-breaks and places from which each format builds its standings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Set

from kozel.v1 import tournament_pb2 as pb
from kozel_api.rules import rules_from_proto
from kozel_engine import Rules, margin
from kozel_lobby.tournaments.play.games import NOBODY, games_of, is_forfeit, is_table

# A greater key ranks higher.
RankKey = tuple[float, ...]


def ranking_of(tournament: pb.Tournament) -> pb.Ranking.ValueType:
    """Returns the system of tie-breaks. A tournament that ended before it was stored keeps the old one."""
    is_over = tournament.state >= pb.TOURNAMENT_STATE_FINISHED
    return tournament.ranking or (pb.RANKING_PLAIN if is_over else pb.RANKING_FIDE)


def ranked(
    rows: Iterable[pb.Placing],
    rank_key: Callable[[pb.Placing], RankKey],
    team: Callable[[pb.Placing], Hashable] = lambda row: row.entry,
) -> list[pb.Placing]:
    """Returns the rows with their places, best first. Those who are level share one, and keep their order.

    Two of one `team` who are level take up one place, so that the next are second and not third.
    """
    best_first = sorted(rows, key=rank_key, reverse=True)
    places: dict[RankKey, int] = {}
    above: set[Hashable] = set()
    for row in best_first:
        row.place = places.setdefault(level := rank_key(row), len(above) + 1)
        above.add((level, team(row)))
    return best_first


def has_played(row: pb.Placing) -> bool:
    return row.wins + row.losses > 0


def winning_margin(rules: Rules, game: pb.Game) -> int:
    """Returns what a game adds to its winners' difference: 0 with no score, or for a win from behind."""
    if not (game.winner and game.score) or is_forfeit(game):
        return 0
    return max(0, margin(rules, game.score[:], game.entries[:].index(game.winner)))


def tally(
    tournament: pb.Tournament, *, bye_wins: bool = False, apart: Set[int] = frozenset()
) -> list[pb.Placing]:
    """Returns the pairs' rows, with no places, in the order of entry. Games of those `apart` are left out."""
    rules = rules_from_proto(tournament.settings.rules)
    is_fide = ranking_of(tournament) == pb.RANKING_FIDE
    # It counts in plain values, since each use of a message's field costs many times as much.
    wins, losses, buchholz, head_to_head, difference = (defaultdict[int, int](int) for _ in range(5))
    games = [(game.entries[:], game) for game in games_of(tournament)]
    met, byes = [], []
    for two, game in games:
        if not game.decision or not apart.isdisjoint(two):
            continue
        winner = game.winner
        if NOBODY in two:
            if bye_wins and game.decision == pb.DECISION_BYE:
                wins[winner] += 1
                byes.append(winner)
            continue
        is_played = not is_forfeit(game)
        one, other = two
        met.append((one, other, winner, is_played))
        for entry in two:
            (wins if entry == winner else losses)[entry] += 1
        if ahead := winning_margin(rules, game):
            difference[winner] += ahead
            difference[one + other - winner] -= ahead
    for entry in byes if is_fide else ():
        buchholz[entry] += wins[entry]
    for one, other, winner, is_played in met:
        is_unplayed = is_fide and not is_played
        buchholz[one] += wins[one if is_unplayed else other]
        buchholz[other] += wins[other if is_unplayed else one]
        if winner and wins[one] == wins[other]:
            head_to_head[winner] += 1
    return [
        pb.Placing(
            entry=entry,
            wins=wins[entry],
            losses=losses[entry],
            buchholz=buchholz[entry],
            head_to_head=head_to_head[entry],
            difference=difference[entry],
        )
        for entry in sorted({entry for two, _ in games for entry in two} - {NOBODY} - apart)
    ]


def attendance(tournament: pb.Tournament) -> tuple[Counter[int], Counter[int]]:
    """Returns how many games each entry came to, and how many it missed."""
    came, missed = Counter[int](), Counter[int]()
    for game in games_of(tournament):
        for entry in game.entries if game.decision else ():
            if is_forfeit(game) and not game.started and entry != game.winner:
                missed[entry] += 1
            elif is_table(game):
                came[entry] += 1
    return came, missed
