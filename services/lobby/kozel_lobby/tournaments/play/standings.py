"""The standings and their tie-breaks."""

from collections import Counter, defaultdict
from collections.abc import Set

from kozel.v1 import tournament_pb2 as pb
from kozel_api.rules import rules_from_proto
from kozel_lobby.tournaments.play.difference import winning_margin
from kozel_lobby.tournaments.play.event import NOBODY, games_of, is_forfeit
from kozel_lobby.tournaments.play.solo.standings import individual_standings
from kozel_lobby.tournaments.play.winners_stay.standings import line_standings

Merit = tuple[int, ...]


def ranking_of(tournament: pb.Tournament) -> pb.Ranking.ValueType:
    """Returns the system of tie-breaks. A tournament that ended before it was stored keeps the old one."""
    is_over = tournament.state >= pb.TOURNAMENT_STATE_FINISHED
    return tournament.ranking or (pb.RANKING_PLAIN if is_over else pb.RANKING_FIDE)


def standings_of(tournament: pb.Tournament) -> list[pb.Placing]:
    if tournament.settings.format == pb.FORMAT_WINNERS_STAY:
        return line_standings(tournament)
    if tournament.settings.partners:
        return individual_standings(tournament)
    format_, is_fide = tournament.settings.format, ranking_of(tournament) == pb.RANKING_FIDE
    apart = _left_early(tournament) if is_fide and format_ == pb.FORMAT_ROUND_ROBIN else set()
    rows = _tally(tournament, apart, is_fide)
    reach = _reach(tournament) if format_ == pb.FORMAT_KNOCKOUT else {}
    came, missed = _attendance(tournament) if reach and is_fide else (Counter(), Counter())

    def merit(row: pb.Placing) -> Merit:
        match format_:
            case pb.FORMAT_KNOCKOUT:
                never_came = missed[row.entry] and not came[row.entry]
                return not never_came, *reach[row.entry], -missed[row.entry]
            case pb.FORMAT_ROUND_ROBIN:
                return row.wins, row.head_to_head, row.difference
            case _:
                return row.wins, row.buchholz, row.difference

    best_first = sorted(sorted(rows.values(), key=lambda row: row.entry), key=merit, reverse=True)
    places: dict[Merit, int] = {}
    above = 0
    for place, row in enumerate(best_first, 1):
        row.place = places.setdefault(merit(row), max(place, above + 1))
        if reach and tournament.state == pb.TOURNAMENT_STATE_FINISHED and row.losses:
            # Nobody is the champion if both have forfeited the final.
            row.place = max(row.place, 2)
        above = row.place if is_fide else 0
    return best_first + [pb.Placing(entry=entry, apart=True) for entry in sorted(apart)]


def _tally(tournament: pb.Tournament, apart: Set[int], is_fide: bool) -> dict[int, pb.Placing]:
    rules = rules_from_proto(tournament.settings.rules)
    is_swiss = tournament.settings.format == pb.FORMAT_SWISS
    # It counts in plain values, since each use of a message's field costs many times as much.
    wins, losses, buchholz, head_to_head, difference = (defaultdict[int, int](int) for _ in range(5))
    games = [(game.entries[:], game) for game in games_of(tournament)]
    met, byes = [], []
    for two, game in games:
        if not game.decision or not apart.isdisjoint(two):
            continue
        winner = game.winner
        if NOBODY in two:
            if is_swiss and game.decision == pb.DECISION_BYE:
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
    return {
        entry: pb.Placing(
            entry=entry,
            wins=wins[entry],
            losses=losses[entry],
            buchholz=buchholz[entry],
            head_to_head=head_to_head[entry],
            difference=difference[entry],
        )
        for entry in {entry for two, _ in games for entry in two} - {NOBODY} - apart
    }


def _field(tournament: pb.Tournament) -> set[int]:
    return {entry for game in games_of(tournament) for entry in game.entries} - {NOBODY}


def _attendance(tournament: pb.Tournament) -> tuple[Counter[int], Counter[int]]:
    """Returns how many games each entry came to, and how many it missed."""
    came, missed = Counter[int](), Counter[int]()
    for game in games_of(tournament):
        for entry in game.entries if game.decision else ():
            if is_forfeit(game) and not game.started and entry != game.winner:
                missed[entry] += 1
            elif NOBODY not in game.entries:
                came[entry] += 1
    return came, missed


def _left_early(tournament: pb.Tournament) -> set[int]:
    field, (came, _) = _field(tournament), _attendance(tournament)
    gone = {entry.number for entry in tournament.entries if entry.state != pb.ENTRY_STATE_IN}
    return {entry for entry in field & gone if 2 * came[entry] < len(field) - 1}


def _reach(tournament: pb.Tournament) -> dict[int, tuple[int, int]]:
    """Returns how far each entry has got in the bracket, and whether it took third place."""
    reach = {}
    for number, round_ in enumerate(tournament.rounds):
        for game in round_.games:
            for entry in game.entries:
                has_won = int(entry == game.winner)
                reach[entry] = (
                    (2 * number - 2, has_won) if game.for_third_place else (2 * (number + has_won), 0)
                )
    return reach
