"""Online: calling each game to its table, and waiting for its players. Every table has its own clock."""

from collections.abc import Mapping, Set

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.event import NOBODY, Event, is_untouched, seconds_of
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
        table.arrive_by.CopyFrom(event.after(60 * event.settings.no_show_minutes))
        _restore_time_limit(event, table, game)


def drop_the_missing(event: Event, missing: Mapping[str, Set[int]]) -> None:
    """Puts out those whose time to arrive has run out. `missing` has each table's empty seats, by its id."""
    for table, game in _gathering(event):
        if event.tournament.paused or game.table_id not in missing:
            continue
        arrive_by = seconds_of(table.arrive_by)
        if event.has_run_out(table.arrive_by, 60 * event.settings.no_show_minutes):
            if _has_nobody_come(event, missing):
                # The fault is more likely ours.
                event.pause_by_itself()
            else:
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
        timed.arrive_by.CopyFrom(event.after(60 * event.settings.no_show_minutes))
        timed.ClearField("ends_at")
        if event.settings.round_minutes:
            timed.ends_at.CopyFrom(event.after(60 * event.settings.round_minutes))


def _restore_time_limit(event: Event, table: pb.LineTable, game: pb.Game) -> None:
    """Gives a new table to a game with under half its time left, since a table's limit cannot be changed."""
    half_way = event.after(30 * event.settings.round_minutes)
    if table.HasField("ends_at") and seconds_of(table.ends_at) < seconds_of(half_way):
        _open(event, table, game)


def _has_nobody_come(event: Event, missing: Mapping[str, Set[int]]) -> bool:
    """Returns whether nothing has been played, no whole pair has come, and nobody else is left to try."""
    no_pair_came = all({seat % 2 for seat in seats} == {0, 1} for seats in missing.values())
    return no_pair_came and not event.tournament.line.waiting and is_untouched(event.round)


def _drop(event: Event, table: pb.LineTable, game: pb.Game, seats: Set[int]) -> None:
    """A pair forfeits. Somebody who entered alone is replaced, so that their partner loses nothing."""
    absent = sorted({table.seats[seat % len(table.seats)] for seat in seats})
    for entry in absent:
        event.entry(entry).state = pb.ENTRY_STATE_ABSENT
        event.log.append(event.line(pb.Deed(withdraw=entry)))
    if absent and not event.is_solo:
        game.decision = pb.DECISION_FORFEIT
        game.winner = next((entry for entry in game.entries if entry not in absent), NOBODY)
