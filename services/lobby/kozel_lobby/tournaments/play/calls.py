"""What a tournament asks of each of its people: to check in, or to come to a table."""

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.entries import LIVE
from kozel_lobby.tournaments.play.event import Event


def calls_of(event: Event) -> dict[str, pb.TournamentCall | None]:
    """Returns, for everybody who has a part in the tournament, what they have to do now, if anything."""
    tournament = event.tournament
    calls: dict[str, pb.TournamentCall | None] = dict.fromkeys(
        one.id for one in (tournament.organiser, *tournament.deputies)
    )
    if event.settings.in_person:
        return calls
    tables = {
        entry: game.table_id for game in event.open_games() if not game.started for entry in game.entries
    }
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
