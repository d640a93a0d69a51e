"""The next round's games, in whichever format."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play import knockout, round_robin
from kozel_lobby.tournaments.play.event import NOBODY, Event, Meeting, games_of, is_forfeit
from kozel_lobby.tournaments.play.solo import draw as solo_draw
from kozel_lobby.tournaments.play.standings import standings_of
from kozel_lobby.tournaments.play.swiss import pair_swiss


def next_games(event: Event, draw: int, posted: Sequence[pb.Game] = ()) -> list[pb.Game]:
    """Returns the next round's games, or none at the end. A Swiss keeps what it can of those `posted`."""
    number = len(event.tournament.rounds)
    if event.is_solo:
        return _solo_games(event, draw, posted)
    if not number:
        _seed(event)
    if event.settings.format == pb.FORMAT_KNOCKOUT and number:
        return knockout.round_after(event.round.games) if _playing(event) else []
    if len(_playing(event)) < 2:
        return []
    if event.settings.format == pb.FORMAT_KNOCKOUT:
        return knockout.first_round(_seeded(event))
    if event.settings.format == pb.FORMAT_ROUND_ROBIN:
        meetings = _round_robin_round(event)
    else:
        meetings = _swiss_round(event, draw, posted) if number < rounds_planned(event) else []
    return [pb.Game(entries=meeting) for meeting in meetings]


def rounds_planned(event: Event) -> int:
    paired = len(event.tournament.rounds)
    if not event.is_running or event.is_winners_stay:
        return paired
    if event.settings.format == pb.FORMAT_ROUND_ROBIN:
        return paired + len(_round_robin_to_come(event))
    if event.settings.format == pb.FORMAT_KNOCKOUT:
        return max(paired, len(event.tournament.rounds[0].games).bit_length())
    if event.is_solo:
        usual = solo_draw.usual_rounds(event.settings.partners, len(_seeded(event)))
        return max(paired, event.settings.rounds or usual)
    return max(paired, event.settings.rounds or (len(_seeded(event)) - 1).bit_length())


def _solo_games(event: Event, draw: int, posted: Sequence[pb.Game]) -> list[pb.Game]:
    number = len(event.tournament.rounds)
    if not number:
        solo_draw.seed(event, draw, posted)
    rounds = rounds_planned(event) - number
    has_a_table = len(_playing(event)) >= event.fewest_entries
    return solo_draw.next_games(event, draw, rounds, posted) if rounds and has_a_table else []


def _swiss_round(event: Event, draw: int, posted: Sequence[pb.Game]) -> list[Meeting]:
    tournament, playing = event.tournament, _playing(event)
    number = len(tournament.rounds)
    wins = {row.entry: row.wins for row in standings_of(tournament)}
    return pair_swiss(
        {entry: wins.get(entry, 0) for entry in sorted(playing)},
        Counter(frozenset(game.entries) for game in games_of(tournament)),
        Random(f"{tournament.id}/{number}/{draw}"),
        won_by_forfeit={game.winner for game in games_of(tournament) if is_forfeit(game)},
        rounds_after=rounds_planned(event) - number - 1,
        kept=[(game.entries[0], game.entries[1]) for game in posted if playing.issuperset(game.entries)],
    )


def _round_robin_round(event: Event) -> list[Meeting]:
    for meetings in _round_robin_to_come(event):
        return [*meetings, *((entry, NOBODY) for entry in sorted(_playing(event).difference(*meetings)))]
    return []


def _round_robin_to_come(event: Event) -> round_robin.Schedule:
    tournament, playing = event.tournament, _playing(event)
    if len(playing) < 2:
        return ()
    met = {round_robin.in_order(game.entries) for game in games_of(tournament)}
    return round_robin.rounds_to_come(len(tournament.rounds), _seeded(event), playing, met)


def _playing(event: Event) -> set[int]:
    return {entry.number for entry in event.entries_in()}


def _seeded(event: Event) -> list[int]:
    by_seed = sorted(event.tournament.entries, key=lambda entry: entry.seed)
    return [entry.number for entry in by_seed if entry.seed]


def _seed(event: Event) -> None:
    for entry in event.tournament.entries:
        entry.seed = 0
    for seed, entry in enumerate(sorted(event.entries_in(), key=lambda entry: -entry.rating_points), 1):
        entry.seed = seed
