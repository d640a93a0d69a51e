"""Sends the lobby's tables to the sockets that follow them, or whose players sit at them."""

import time
from collections import Counter
from collections.abc import Iterator

from cachetools import TTLCache

from kozel.internal.v1.lobby_pb2 import ChangedTable, StreamNoticesResponse
from kozel.v1.lobby_pb2 import Table
from kozel.v1.socket_pb2 import ServerFrame, TableChanged
from kozel_gateway.sockets.client_socket import ClientSocket
from kozel_gateway.sockets.groups import Groups
from kozel_runtime.contracts.credentials import Tickets
from kozel_runtime.contracts.own_seat import add_own_seat

MAX_KEPT = 10_000
# A name may change with no notice, and a lobby that crashes sends none.
_CACHE_SECONDS = 30
# Notices of different lobby replicas may pass each other.
_REORDERING_SECONDS = 2


class TableFollowers:
    def __init__(self, tickets: Tickets, by_player: Groups[str, ClientSocket]) -> None:
        self._tickets = tickets
        self._by_player = by_player
        self._by_table: Groups[str, ClientSocket] = Groups()
        # The sockets that have asked for their player's own tables.
        self.own_table_followers: set[ClientSocket] = set()
        # Tables are cached encoded, since a reference to a part of a notice keeps all of it in memory.
        self._latest: TTLCache[str, bytes] = TTLCache(MAX_KEPT, _CACHE_SECONDS)
        # The tables that have just changed or gone, by a notice that had no copy of them.
        self._unknown: TTLCache[str, bool] = TTLCache(MAX_KEPT, _REORDERING_SECONDS)

    def follow(self, socket: ClientSocket, table_id: str) -> None:
        self._by_table.put(socket, table_id)
        socket.send_frame(self._frame(socket, self._cached(table_id)) or _hint(table_id))

    def remove(self, socket: ClientSocket) -> None:
        self._by_table.discard(socket)
        self.own_table_followers.discard(socket)

    def on_notice(self, notice: StreamNoticesResponse, after_gap: bool) -> list[ClientSocket]:
        """Sends what has changed, and returns the sockets that must fetch their inbox to learn of it."""
        if after_gap:
            self._latest.clear()
            for table_id in self._by_table.members:
                self._send_hint(table_id)
        unexplained = Counter(notice.changed_table_ids) - Counter(each.table.id for each in notice.tables)
        for table_id in unexplained:
            self._latest.pop(table_id, None)
            self._unknown[table_id] = True
            self._send_hint(table_id)
        return [socket for change in _merged(notice) for socket in self._pass_on(change)]

    def _pass_on(self, change: ChangedTable) -> Iterator[ClientSocket]:
        table_id, table = change.table.id, self._cache(change.table)
        seated_ids = (place.player.id for place in change.table.places)
        own = self.own_table_followers.intersection(
            socket
            for player_id in (*seated_ids, *change.concerned_ids)
            for socket in self._by_player.of(player_id)
        )
        told, followers = set(), self._by_table.of(table_id)
        for socket in own.union(followers):
            if frame := self._frame(socket, table):
                socket.send_frame(frame)
                told.add(socket)
            elif socket in followers:
                socket.send_frame(_hint(table_id))
        for player_id in set(change.concerned_ids):
            yield from (socket for socket in self._by_player.of(player_id) if socket not in told & own)

    def _cache(self, table: Table) -> Table | None:
        """Returns the latest copy of the table, or None if this one may be out of date."""
        if table.id in self._unknown:
            return None
        cached = self._cached(table.id)
        if cached and cached.revision > table.revision:
            return cached
        self._latest[table.id] = table.SerializeToString()
        return table

    def _cached(self, table_id: str) -> Table | None:
        encoded = self._latest.get(table_id)
        return Table.FromString(encoded) if encoded else None

    def _frame(self, socket: ClientSocket, table: Table | None) -> ServerFrame | None:
        """Returns the table as the socket's player may see it, or None if only the lobby can tell."""
        player_id = self._by_player.key_of(socket) or ""
        if table is None or (socket.session and not player_id):
            return None
        # A club that admits by link is hidden from outsiders.
        if table.club_id and not (
            player_id and any(player_id in (p.player.id, p.kept_for.id) for p in table.places)
        ):
            return None
        frame = ServerFrame(table_changed=TableChanged(table_id=table.id, table=table))
        add_own_seat(frame.table_changed.table, player_id, socket.session, self._tickets, time.time())
        return frame

    def _send_hint(self, table_id: str) -> None:
        for socket in self._by_table.of(table_id):
            socket.send_frame(_hint(table_id))


def _hint(table_id: str) -> ServerFrame:
    return ServerFrame(table_changed=TableChanged(table_id=table_id))


def _merged(notice: StreamNoticesResponse) -> list[ChangedTable]:
    """Returns each table's latest change, with all whom any of its changes concerns."""
    latest: dict[str, ChangedTable] = {}
    for change in sorted(notice.tables, key=lambda each: each.table.revision):
        if earlier := latest.get(change.table.id):
            change.concerned_ids.extend(earlier.concerned_ids)
        latest[change.table.id] = change
    return list(latest.values())
