"""What a corrected or erased result does to who sits.

It moves people only while it is the last thing that they and its table have played. After that it changes
the standings alone.
"""

from collections.abc import Iterable, Mapping

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play import entries
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import clear_result, counts, entries_of
from kozel_lobby.tournaments.play.winners_stay import line


def follow(event: Event, game: pb.Game, before: pb.Game) -> None:
    """Puts people where the game's new result would have put them."""
    if not counts(before) or before.winner == game.winner or not _is_latest(event, game):
        return
    if not (before.winner and game.winner):
        _put_back(event, game)
        return
    swaps: dict[int, int] = {}
    for was, truly in zip(line.winners_of(before), line.winners_of(game), strict=True):
        # One who has left has no seat to give.
        if event.entry(was).state == pb.ENTRY_STATE_IN:
            swaps |= {was: truly, truly: was}
    _swap(event, swaps)


def erase(event: Event, game: pb.Game, absent: Iterable[pb.Entry]) -> None:
    """Erases a result. The game is on again, with those who missed it, or else it counts for nobody."""
    if not counts(game):
        return
    clear_result(game)
    if _is_latest(event, game):
        for entry in absent:
            entries.admit(event, entry)
        game.erased = event.settings.in_person
        _put_back(event, game)
    else:
        game.decision = pb.DECISION_VOID


def _is_latest(event: Event, game: pb.Game) -> bool:
    """Returns whether the tournament runs, and neither the game's entries nor its table have played since."""
    own = set(entries_of(game))
    return event.is_running and not any(
        (later.table == game.table or own.intersection(entries_of(later)))
        and (counts(later) or line.is_under_way(later))
        for later in event.round.games[line.place_of(event, game) :]
    )


def _swap(event: Event, swaps: Mapping[int, int]) -> None:
    waiting = event.tournament.line.waiting
    waiting[:] = [swaps.get(entry, entry) for entry in waiting]
    for table in event.tournament.line.tables:
        seats = [swaps.get(entry, entry) for entry in table.seats]
        if table.game and set(seats) == set(table.seats):
            continue
        table.seats[:] = seats
        if table.game:
            game = event.round.games[table.game - 1]
            game.CopyFrom(pb.Game(entries=seats[:2], partners=seats[2:], table=game.table))


def _put_back(event: Event, game: pb.Game) -> None:
    """Makes the game its table's again, and takes back those that followed from its result."""
    own, state = entries_of(game), event.tournament.line
    line.add_tables(event, game.table)
    for number, table in enumerate(state.tables, 1):
        if table.game and (number == game.table or set(own).intersection(table.seats)):
            line.take_back(event, table)
        line.remove(table, own)
    state.waiting[:] = [entry for entry in state.waiting if entry not in own]
    table = state.tables[game.table - 1]
    line.stand_up(event, table)
    table.CopyFrom(pb.LineTable(seats=own, game=line.place_of(event, game)))
