"""What a tournament asks of each of its people: to check in, or to come to a table."""

from collections.abc import Mapping
from typing import NamedTuple

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.entries import LIVE
from kozel_lobby.tournaments.play.event import Event, organiser_ids
from kozel_lobby.tournaments.play.games import entries_of


def calls_of(event: Event) -> dict[str, pb.TournamentCall | None]:
    """Returns, for everybody who has a part in the tournament, what they have to do now, if anything."""
    tournament = event.tournament
    calls: dict[str, pb.TournamentCall | None] = dict.fromkeys(organiser_ids(tournament))
    if event.settings.in_person:
        return calls
    # An arrangement calls its own four.
    gathering = (game for game in event.open_games() if not (game.started or game.arrangement_id))
    tables = {entry: game.table_id for game in gathering for entry in entries_of(game)}
    for entry in tournament.entries:
        is_live = entry.state in LIVE
        call = pb.TournamentCall(
            tournament_id=tournament.id,
            name=event.settings.name,
            check_in=is_live and tournament.check_in_open and not entry.checked_in,
            table_id=tables.get(entry.number, ""),
        )
        for player in entry.pair.players:
            calls[player.id] = call if call.check_in or call.table_id else calls.get(player.id)
    return calls


class News(NamedTuple):
    """The ids of the players whose calls have changed, by what has changed."""

    to_check_in: list[str]
    to_table: list[str]
    no_longer_called: list[str]


def news_of(
    before: Mapping[str, pb.TournamentCall | None], changed: Mapping[str, pb.TournamentCall | None]
) -> News:
    """Sorts the changed calls. Whoever enters during check-in has the page before them, and is not called."""
    news = News([], [], [])
    for player_id, call in changed.items():
        was = before.get(player_id)
        if call is None:
            if was:
                news.no_longer_called.append(player_id)
        elif call.table_id:
            if not was or was.table_id != call.table_id:
                news.to_table.append(player_id)
        elif player_id in before and not (was and was.check_in):
            news.to_check_in.append(player_id)
    return news


def taking_part(event: Event) -> set[str]:
    """Returns the organisers, and the players of the pairs that are entered or wait for a place."""
    tournament = event.tournament
    entered = (one.id for entry in tournament.entries if entry.state in LIVE for one in entry.pair.players)
    return {*organiser_ids(tournament), *entered} - {""}
