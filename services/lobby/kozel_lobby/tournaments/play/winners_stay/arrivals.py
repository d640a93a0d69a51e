"""Online: calling each game to its table, and waiting for its players. Every table has its own clock."""

from collections.abc import Mapping, Set

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.event import Event, seconds_of
from kozel_lobby.tournaments.play.winners_stay import line


def open_tables(event: Event) -> None:
    """Gives a table to each game whose break is over."""
    if not (event.settings.in_person or event.tournament.paused):
        for table, game in line.games_on(event):
            if not game.table_id and event.now >= seconds_of(table.starts_at):
                _open(event, table, game)


def wait_anew(event: Event) -> None:
    """Starts the time to arrive anew, after a pause or an outage."""
    for table, game in _gathering(event):
        table.arrive_by.CopyFrom(event.arrival_deadline())
        _restore_time_limit(event, table, game)


def drop_no_shows(event: Event, missing: Mapping[str, Set[int]]) -> None:
    """Puts out those whose time to arrive has run out. `missing` has each table's empty seats, by its id."""
    for table, game in _gathering(event):
        if event.tournament.paused or game.table_id not in missing:
            continue
        arrive_by = seconds_of(table.arrive_by)
        if event.has_run_out(table.arrive_by, 60 * event.settings.no_show_minutes):
            _drop(event, table, game, missing[game.table_id])
        elif seconds_of(table.arrive_by) > arrive_by:
            _restore_time_limit(event, table, game)


def _gathering(event: Event) -> list[tuple[pb.LineTable, pb.Game]]:
    on = line.games_on(event)
    return [(table, game) for table, game in on if game.table_id and not (game.started or game.decision)]


def _open(event: Event, table: pb.LineTable, game: pb.Game) -> None:
    """Gives the game a new table. The round has its times too, for whoever opens it and calls its players."""
    game.table_id = event.new_table_id()
    for timed in (table, event.round):
        timed.arrive_by.CopyFrom(event.arrival_deadline())
        timed.ClearField("ends_at")
        if event.settings.round_minutes:
            timed.ends_at.CopyFrom(event.after(60 * event.settings.round_minutes))


def _restore_time_limit(event: Event, table: pb.LineTable, game: pb.Game) -> None:
    """Gives a new table to a game with under half its time left, since a table's limit cannot be changed."""
    if event.is_half_time_gone(table):
        _open(event, table, game)


def _drop(event: Event, table: pb.LineTable, game: pb.Game, seats: Set[int]) -> None:
    """A pair forfeits to one that came. Any other game is left to be taken back, at no cost to anybody.

    If neither pair came the fault may be ours, and a pause would keep out those who come later.
    """
    absent = sorted({table.seats[seat % len(table.seats)] for seat in seats})
    for entry in absent:
        event.put_out_absent(entry)
    if len(absent) == 1 and not event.is_solo:
        game.decision = pb.DECISION_FORFEIT
        game.winner = next(entry for entry in game.entries if entry not in absent)
