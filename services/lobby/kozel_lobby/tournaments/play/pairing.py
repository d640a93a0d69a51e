"""The next round's games, in whichever format."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play import knockout
from kozel_lobby.tournaments.play.event import Event, games_of
from kozel_lobby.tournaments.play.round_robin import pair_round_robin
from kozel_lobby.tournaments.play.standings import standings_of
from kozel_lobby.tournaments.play.swiss import pair_the_rest


def next_games(event: Event, draw: int, posted: Sequence[pb.Game] = ()) -> list[pb.Game]:
    """None if the tournament has run its course. A Swiss keeps what it can of games already `posted`."""
    tournament, playing = event.tournament, {entry.number for entry in event.entries_in()}
    number = len(tournament.rounds)
    if not number:
        _seed(event)
    seeded = [
        entry.number for entry in sorted(tournament.entries, key=lambda entry: entry.seed) if entry.seed
    ]
    if event.settings.format == pb.FORMAT_KNOCKOUT and number:
        return knockout.round_after(event.round.games) if playing else []
    if len(playing) < 2:
        return []
    if event.settings.format == pb.FORMAT_KNOCKOUT:
        return knockout.first_round(seeded)
    met = Counter(frozenset(game.entries) for game in games_of(tournament))
    if event.settings.format == pb.FORMAT_ROUND_ROBIN:
        late = sorted(playing.union(*met) - {0, *seeded})
        meetings = pair_round_robin(number, seeded, late, playing, met)
    elif number < rounds_planned(event):
        wins = dict.fromkeys(sorted(playing), 0) | {
            row.entry: row.wins for row in standings_of(tournament) if row.entry in playing
        }
        kept = [(game.entries[0], game.entries[1]) for game in posted if playing.issuperset(game.entries)]
        meetings = pair_the_rest(wins, met, kept, Random(f"{tournament.id}/{number}/{draw}"))
    else:
        meetings = []
    return [pb.Game(entries=meeting) for meeting in meetings]


def rounds_planned(event: Event) -> int:
    tournament = event.tournament
    if not event.is_running:
        return len(tournament.rounds)
    seeded = sum(bool(entry.seed) for entry in tournament.entries)
    if event.settings.format == pb.FORMAT_ROUND_ROBIN:
        field = sum(bool(entry.seed) or entry.state == pb.ENTRY_STATE_IN for entry in tournament.entries)
        planned = field - 1 + field % 2
    else:
        planned = (event.settings.format == pb.FORMAT_SWISS and event.settings.rounds) or (
            seeded - 1
        ).bit_length()
    return max(planned, len(tournament.rounds))


def _seed(event: Event) -> None:
    for entry in event.tournament.entries:
        entry.seed = 0
    for seed, entry in enumerate(sorted(event.entries_in(), key=lambda entry: -entry.rating_points), 1):
        entry.seed = seed
