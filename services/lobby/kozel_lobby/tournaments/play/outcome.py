"""What a club's seasons and its ladder take from one tournament."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC
from typing import NamedTuple

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.clubs.ladder import TypedRecord
from kozel_lobby.clubs.sides import Entrant, Side
from kozel_lobby.time_zones import zone_named
from kozel_lobby.tournaments.play.formats import standings_of
from kozel_lobby.tournaments.play.games import (
    counts,
    entries_of,
    games_of,
    is_forfeit,
    is_table,
    pair_in_round,
    side_of,
)


class Outcome(NamedTuple):
    id: str
    name: str
    # As in 2026-12-25, in the tournament's own time zone.
    day: str
    held_at: int
    state: pb.TournamentState.ValueType
    in_person: bool
    listed: bool
    # Once it has finished: the place of each one who came, which is 0 for those listed apart.
    people: tuple[tuple[Entrant, int], ...] = ()
    pairs: tuple[tuple[Side, int], ...] = ()
    # The in-person results so far. The ladder counts an online match as it ends.
    records: tuple[TypedRecord, ...] = ()


def blank_outcome_of(tournament: pb.Tournament) -> Outcome:
    """Returns the tournament's name, date and state, with no results."""
    settings = tournament.settings
    held_at = tournament.held_at.ToDatetime(UTC).astimezone(zone_named(settings.time_zone))
    return Outcome(
        tournament.id,
        settings.name,
        held_at.date().isoformat(),
        tournament.held_at.seconds,
        tournament.state,
        settings.in_person,
        settings.listed,
    )


def outcome_of(tournament: pb.Tournament) -> Outcome:
    outcome = blank_outcome_of(tournament)
    if outcome.in_person and outcome.state != pb.TOURNAMENT_STATE_CANCELLED:
        outcome = outcome._replace(records=_records(tournament))
    if outcome.state != pb.TOURNAMENT_STATE_FINISHED:
        return outcome
    places, lineups = {row.entry: row.place for row in standings_of(tournament)}, _lineups(tournament)
    came = [entry for entry in places if entry in lineups]
    people = [(player, places[entry]) for entry in came for side in lineups[entry] for player in side.players]
    if tournament.settings.partners == pb.PARTNERS_DRAWN:
        pairs = _drawn_pairs(tournament, places)
    elif tournament.settings.partners:
        pairs = []
    else:
        pairs = [(_most_played(lineups[entry]), places[entry]) for entry in came]
    return outcome._replace(people=tuple(dict.fromkeys(people)), pairs=tuple(pairs))


def _meetings(tournament: pb.Tournament) -> Iterator[tuple[int, pb.Game, int]]:
    """Yields the round's number, the game and the side, for each side that came to a decided game."""
    for number, round_ in enumerate(tournament.rounds, 1):
        for game in round_.games:
            for side, entry in enumerate(game.entries if _is_decided(game) else ()):
                if entry == game.winner or game.started or not is_forfeit(game):
                    yield number, game, side


def _is_decided(game: pb.Game) -> bool:
    return is_table(game) and counts(game)


def _side(tournament: pb.Tournament, round_number: int, entries: Iterable[int]) -> Side:
    pairs = [pair_in_round(tournament.entries[entry - 1], round_number) for entry in entries]
    players = (Entrant(one.person_id, one.id, one.name) for pair in pairs for one in pair.players)
    return Side("" if tournament.settings.partners else pairs[0].name, tuple(filter(any, players)))


def _records(tournament: pb.Tournament) -> tuple[TypedRecord, ...]:
    games, wins = Counter[Side](), Counter[Side]()
    for number, game, side in _meetings(tournament):
        if game.winner and not is_forfeit(game):
            games[who := _side(tournament, number, side_of(game, side))] += 1
            wins[who] += game.entries[side] == game.winner
    return tuple(TypedRecord(who, wins[who], count - wins[who]) for who, count in games.items())


def _lineups(tournament: pb.Tournament) -> dict[int, Counter[Side]]:
    """Returns how many games each line-up of each entry came to."""
    lineups: dict[int, Counter[Side]] = defaultdict(Counter)
    for number, game, side in _meetings(tournament):
        for entry in side_of(game, side):
            lineups[entry][_side(tournament, number, [entry])] += 1
    was_due = {
        entry
        for game in games_of(tournament)
        if _is_decided(game)
        for entry in entries_of(game)
        if entry not in game.excused
    }
    # Somebody who only sat out, or whose partners never came, was there all the same.
    for one in tournament.entries:
        if one.state == pb.ENTRY_STATE_IN and one.number not in was_due:
            lineups[one.number][_side(tournament, len(tournament.rounds), [one.number])] += 1
    return lineups


def _most_played(lineups: Counter[Side]) -> Side:
    """Returns the line-up that played most often, or the latest of those that are equal."""
    return max(reversed(lineups), key=lineups.__getitem__)


def _drawn_pairs(tournament: pb.Tournament, places: dict[int, int]) -> list[tuple[Side, int]]:
    """Returns each one with the partner whom they had most, ranked as pairs by their two places."""
    together = Counter(tuple(sorted(side_of(game, side))) for _, game, side in _meetings(tournament))
    taken: set[int] = set()
    ranks: dict[tuple[int, ...], list[int]] = {}
    for two, _ in together.most_common():
        if taken.isdisjoint(two):
            taken.update(two)
            ranks[two] = sorted(filter(None, map(places.get, two)))
    ranked = sorted(filter(None, ranks.values()))
    return [
        (_side(tournament, len(tournament.rounds), two), ranked.index(rank) + 1 if rank else 0)
        for two, rank in ranks.items()
    ]
