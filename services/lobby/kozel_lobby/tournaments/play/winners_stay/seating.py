"""Who sits down next, and at which table. The line is always served from its front."""

from collections import Counter
from collections.abc import Sequence

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.event import Event, seconds_of
from kozel_lobby.tournaments.play.games import NOBODY, counts, entries_of, side_of
from kozel_lobby.tournaments.play.winners_stay import line


def fill_tables(event: Event, *, rematches: bool = False) -> None:
    """Starts a game at every table that can have one.

    Two sides that have just met, with nobody else waiting, wait for another table's game to end, so that the
    losers can change places. With `rematches` they play again at once.
    """
    while len(event.round.games) < line.MAX_GAMES:
        tables = event.tournament.line.tables[: event.settings.tables]
        free = [(number, table) for number, table in enumerate(tables, 1) if not table.game]
        if chosen := _next_table(event, free, rematches):
            _sit_down(event, *chosen)
        elif not _bring_together(event, [table for _, table in free]):
            return


def _next_table(
    event: Event, free: Sequence[tuple[int, pb.LineTable]], rematches: bool
) -> tuple[int, pb.LineTable] | None:
    waiting = event.tournament.line.waiting[:]
    may_wait = not rematches and any(line.games_on(event))
    held = [table for _, table in free if any(table.seats)]
    options = []
    for number, table in free:
        wanted = _free_seats(table)
        coming, rest = waiting[:wanted], waiting[wanted:]
        is_rematch = _is_rematch(event, table, coming)
        if len(coming) < wanted or (is_rematch and may_wait and not rest):
            continue
        leaves_rematch = any(_is_rematch(event, other, rest) for other in held if other is not table)
        is_empty = not any(table.seats)
        since = 0 if is_empty else seconds_of(table.waits_since)
        options.append((is_empty, is_rematch, leaves_rematch, since, number))
    if not options:
        return None
    *_, number = min(options)
    return number, event.tournament.line.tables[number - 1]


def _free_seats(table: pb.LineTable) -> int:
    return table.seats[:].count(NOBODY)


def _is_rematch(event: Event, table: pb.LineTable, coming: Sequence[int]) -> bool:
    """Returns whether these would fill the table with just those who played its last game."""
    if not table.last_game or not coming or len(coming) != _free_seats(table):
        return False
    return {*table.seats, *coming} - {NOBODY} == set(entries_of(event.round.games[table.last_game - 1]))


def _bring_together(event: Event, free: Sequence[pb.LineTable]) -> bool:
    """Gives up one of several tables at which too few wait, if that makes a game. Returns whether it did."""
    held = [table for table in free if any(table.seats)]
    idle = len(event.tournament.line.waiting) + sum(bool(entry) for table in held for entry in table.seats)
    if len(held) < 2 or idle < event.fewest_entries:
        return False
    line.stand_up(event, max(reversed(held), key=_free_seats))
    return True


def _sit_down(event: Event, number: int, table: pb.LineTable) -> None:
    waiting, seats = event.tournament.line.waiting, table.seats[:]
    for seat in line.by_side(range(len(seats))):
        seats[seat] = seats[seat] or waiting.pop(0)
    if event.settings.partners == pb.PARTNERS_CHANGING:
        seats = _with_new_partners(event, seats)
    event.round.games.add(entries=seats[:2], partners=seats[2:], table=number)
    table.seats[:], table.game = seats, len(event.round.games)
    table.ClearField("waits_since")
    if not event.settings.in_person:
        table.starts_at.CopyFrom(event.after(event.settings.break_seconds))


def _with_new_partners(event: Event, seats: Sequence[int]) -> list[int]:
    """Returns the way to seat four that parts the last game's partners and repeats the fewest others."""
    four, together = set(seats), Counter[frozenset[int]]()
    latest: dict[int, frozenset[int]] = {}
    for game in event.round.games:
        if not four.isdisjoint(entries_of(game)) and counts(game):
            for pair in (frozenset(side_of(game, side)) for side in (0, 1)):
                together[pair] += 1
                latest |= dict.fromkeys(pair, pair)

    def repeats(way: list[int]) -> tuple[int, int]:
        pairs = frozenset(way[::2]), frozenset(way[1::2])
        just_now = sum(latest.get(entry) == pair for pair in pairs for entry in pair)
        return just_now, sum(together[pair] for pair in pairs)

    a, b, c, d = seats
    return min([a, b, c, d], [a, c, b, d], [a, b, d, c], key=repeats)
