"""The line and the tables: where each entry is, and the ways in which it moves."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import NOBODY, counts, entries_of, side_in, side_of

MAX_TABLES = 128
# This counts games that were taken back too, since every game keeps its place.
MAX_GAMES = 2000
MAX_MINUTES = 720


def by_side(seats: Sequence[int]) -> list[int]:
    """Returns one side's seats and then the other's. At a table, as in `entries_of`, the sides alternate."""
    return [*seats[::2], *seats[1::2]]


def winners_of(game: pb.Game) -> list[int]:
    return side_of(game, side_in(game, game.winner)) if game.winner else []


def is_under_way(game: pb.Game) -> bool:
    """Returns whether the game is known to be in play: by its match, or by its real table's sheet."""
    return not game.decision and (game.started or bool(game.sheet.rounds))


def games_on(event: Event) -> Iterator[tuple[pb.LineTable, pb.Game]]:
    """Yields each table that has a game, with that game."""
    games = event.round.games
    return ((table, games[table.game - 1]) for table in event.tournament.line.tables if table.game)


def place_of(event: Event, game: pb.Game) -> int:
    return next(place for place, one in enumerate(event.round.games, 1) if one is game)


def add_tables(event: Event, count: int) -> None:
    """Sees that there are at least so many tables."""
    tables = event.tournament.line.tables
    while len(tables) < count:
        tables.add(seats=[NOBODY] * event.fewest_entries)


def move_on(event: Event, table: pb.LineTable, game: pb.Game) -> None:
    """Leaves a decided game's winners at its table, and sends the losers to the end of the line."""
    winners = winners_of(game)
    losers = [entry for entry in by_side(table.seats) if entry not in winners]
    if event.is_solo:
        # With an odd line only one of the two is in the next pair, and it must not always be the same one.
        played = Counter(entry for one in event.round.games if counts(one) for entry in entries_of(one))
        losers.sort(key=played.__getitem__)
    remove(table, losers)
    event.tournament.line.waiting.extend(losers)
    table.last_game = table.game
    free(event, table)


def take_back(event: Event, table: pb.LineTable) -> None:
    """Takes back the table's game as if it had never been. Its entries keep their seats."""
    game = event.round.games[table.game - 1]
    game.CopyFrom(pb.Game(entries=[NOBODY, NOBODY], table=game.table, decision=pb.DECISION_VOID))
    free(event, table)


def free(event: Event, table: pb.LineTable) -> None:
    table.CopyFrom(pb.LineTable(seats=table.seats, last_game=table.last_game, waits_since=event.after(0)))


def remove(table: pb.LineTable, entries: Collection[int]) -> None:
    table.seats[:] = [NOBODY if entry in entries else entry for entry in table.seats]


def stand_up(event: Event, table: pb.LineTable) -> None:
    """Sends whoever sits at the table to the front of the line."""
    waiting, seated = event.tournament.line.waiting, [entry for entry in by_side(table.seats) if entry]
    waiting[:] = [*seated, *waiting]
    remove(table, seated)
