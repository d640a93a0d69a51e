"""The lobby's tables at which an online tournament's games are played."""

from datetime import UTC

from kozel.v1 import lobby_pb2
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import Table
from kozel.v1.tournament_pb2 import Game
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import round_store
from kozel_lobby.tables import store as tables
from kozel_lobby.tables.round_store import Progress
from kozel_lobby.tables.seat_changes import announce_table, notify_of_table, save_seating
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import games_of, side_of
from kozel_lobby.tournaments.play.results import TableStatus

_SEATS = {0, 1, 2, 3}


class GameTables:
    """The open games' tables, locked so that nobody sits down at one while it is being forfeited."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self._tables: dict[str, Progress] = {}

    async def statuses(self, event: Event) -> dict[str, TableStatus]:
        """Locks the tables, and returns how each stands."""
        if ids := [game.table_id for game in event.open_games() if game.table_id]:
            self._tables = {
                table.id: table for table in await round_store.lock_and_read(self._change.db, ids)
            }
        return {table.id: _status_of(table) for table in self._tables.values()}

    async def sync_with(self, event: Event) -> None:
        """Opens, reseats and calls off tables to match the open games.

        It runs in the transaction that stores the round, so a round has all its tables or has not begun.
        """
        wanted = {game.table_id: game for game in event.open_games() if game.table_id}
        new = {one: _player_ids(event, game) for one, game in wanted.items() if one not in self._tables}
        # In a league, a game's arrangement opens its table.
        if new and not event.settings.round_days:
            await self._open(event, new)
        # Tables are always locked in the order of their ids.
        for table_id, table in sorted(self._tables.items()):
            if table_id not in wanted:
                await self._call_off(event, table)
            elif table.state == lobby_pb2.TABLE_STATE_GATHERING:
                await self._reseat(table, _player_ids(event, wanted[table_id]))

    async def _open(self, event: Event, player_ids: dict[str, list[str]]) -> None:
        settings = event.settings
        template = Table(
            rules=settings.rules,
            clock=settings.clock,
            rated=settings.rated,
            tournament_id=event.tournament.id,
            club_id=settings.club_id,
        )
        ends_at = event.round.ends_at.ToDatetime(UTC) if event.round.HasField("ends_at") else None
        await round_store.add_tables(self._change.db, template, player_ids, ends_at, drawn_seats_in(event))
        # Gateways then have each table when its players come, and none of them has to fetch it.
        for table in await tables.find_tables(self._change.db, player_ids):
            announce_table(self._change, table, [])

    async def _reseat(self, progress: Progress, player_ids: list[str]) -> None:
        """Gives the seats of substituted players to their substitutes."""
        if player_ids != progress.player_ids:
            table = await tables.get_table(self._change.db, progress.id)
            notify_of_table(self._change, table)
            for place, player_id in zip(table.places, player_ids, strict=True):
                if place.player.id != player_id:
                    place.Clear()
                    place.kept_for.id = player_id
            await save_seating(self._change, table)

    async def _call_off(self, event: Event, table: Progress) -> None:
        if table.state == lobby_pb2.TABLE_STATE_GATHERING:
            notify_of_table(self._change, await tables.get_table(self._change.db, table.id))
            await tables.delete_table(self._change.db, table.id)
        elif table.state == lobby_pb2.TABLE_STATE_PLAYING and event.settings.rated:
            # Stopping it would spare the side that is losing.
            return
        elif table.state != lobby_pb2.TABLE_STATE_FINISHED:
            won = (game for game in games_of(event.tournament) if game.table_id == table.id and game.winner)
            side = next((list(game.entries).index(game.winner) for game in won), None)
            await tables.call_off(self._change.db, table.id, side)


def drawn_seats_in(event: Event) -> list[int] | None:
    """Returns the seats whose partners the draw chose. A rating spares them a partner's leaving."""
    return sorted(_SEATS) if event.settings.rated and event.is_solo else None


def _status_of(table: Progress) -> TableStatus:
    has_started = table.state != lobby_pb2.TABLE_STATE_GATHERING
    return TableStatus(
        started=has_started,
        missing=set() if has_started else _SEATS.difference(table.taken_seats or ()),
        score=table.score or (),
        summary=None if table.result is None else MatchSummary.FromString(table.result),
        lost=table.lost,
    )


def _player_ids(event: Event, game: Game) -> list[str]:
    """Returns the game's four players in the order of their seats."""
    sides = [
        [player.id for entry in side_of(game, side) for player in event.entry(entry).pair.players]
        for side in (0, 1)
    ]
    return [side[partner] for partner in (0, 1) for side in sides]
