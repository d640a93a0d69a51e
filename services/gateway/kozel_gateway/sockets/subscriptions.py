"""Passes the lobby's notices to the sockets subscribed to an open table, an inbox, the hall or a page."""

import time
from collections.abc import Iterable

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse
from kozel.v1.socket_pb2 import Listen, ServerFrame, TalkChanged
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.sockets.catch_up import CatchUp
from kozel_gateway.sockets.client_socket import ClientSocket
from kozel_gateway.sockets.groups import Groups
from kozel_gateway.sockets.hall_followers import HallFollowers
from kozel_gateway.sockets.page_followers import PageFollowers
from kozel_gateway.sockets.table_followers import TableFollowers
from kozel_runtime.contracts.credentials import Tickets
from kozel_runtime.contracts.presence import REPORT_SECONDS

_MAX_IN_REPORT = 2000


class Subscriptions:
    """Routes notices to sockets. It looks up their players later, so that no socket waits for PostgreSQL."""

    def __init__(
        self,
        lobby: LobbyClient,
        pages: PageFollowers,
        hall: HallFollowers,
        catch_up: CatchUp,
        tickets: Tickets,
    ) -> None:
        self._lobby = lobby
        self._pages = pages
        self._hall = hall
        self._catch_up = catch_up
        self._by_player: Groups[str, ClientSocket] = Groups()
        self._tables = TableFollowers(tickets, self._by_player)
        self._unidentified: set[ClientSocket] = set()
        self._inbox_subscribers: set[ClientSocket] = set()
        self._reported_at = 0.0

    def add(self, socket: ClientSocket) -> None:
        if socket.session:
            self._unidentified.add(socket)

    def remove(self, socket: ClientSocket) -> None:
        for group in (self._by_player, self._unidentified, self._inbox_subscribers, self._catch_up):
            group.discard(socket)
        self._tables.remove(socket)
        self._pages.remove(socket)
        self._hall.remove(socket)

    def follow(self, socket: ClientSocket, table_id: str) -> None:
        self._tables.follow(socket, table_id)

    def listen(self, socket: ClientSocket, listen: Listen) -> None:
        has_missed_nothing = listen.own_tables and socket in self._inbox_subscribers
        for is_wanted, group in (
            (listen.inbox, self._inbox_subscribers),
            (listen.inbox and listen.own_tables, self._tables.own_table_followers),
        ):
            (group.add if is_wanted else group.discard)(socket)
        if not listen.inbox:
            self._catch_up.discard(socket)
        elif socket in self._by_player and not has_missed_nothing:
            self._catch_up.add(socket)
        self._hall.listen(socket, listen)
        self._pages.follow(socket, listen)

    def on_notice(self, notice: StreamNoticesResponse, after_gap: bool) -> None:
        stale = set(self._tables.on_notice(notice, after_gap))
        for player_id in notice.changed_inboxes:
            stale.update(self._by_player.of(player_id))
        for socket in stale & self._inbox_subscribers:
            self._catch_up.hint_now(socket)
        for socket in self._inbox_subscribers - stale if after_gap else ():
            if socket in self._by_player:
                self._catch_up.add(socket)
        self._pages.on_notice(notice, after_gap, stale)
        for talk in notice.talks:
            changed = TalkChanged(table_id=talk.table_id)
            self._send_to_players(talk.player_ids, ServerFrame(talk_changed=changed).SerializeToString())

    async def report_presence(self) -> None:
        """Finds the players of new sockets, and tells the lobby who is online when that is due."""
        if self._unidentified:
            await self._identify(list(self._unidentified)[:_MAX_IN_REPORT])
        if time.monotonic() - self._reported_at > REPORT_SECONDS:
            players = list(self._by_player.members)
            for start in range(0, len(players), _MAX_IN_REPORT):
                await self._lobby.report_presence(player_ids=players[start : start + _MAX_IN_REPORT])
            self._reported_at = time.monotonic()

    async def _identify(self, sockets: list[ClientSocket]) -> None:
        players = await self._lobby.report_presence(new_sessions={socket.session for socket in sockets})
        for socket in self._unidentified.intersection(sockets):
            self._unidentified.remove(socket)
            if player_id := players.get(socket.session):
                self._by_player.put(socket, player_id)
                if socket in self._inbox_subscribers:
                    self._catch_up.add(socket)

    def _send_to_players(self, player_ids: Iterable[str], frame: bytes) -> None:
        for player_id in player_ids:
            for socket in self._by_player.of(player_id):
                if socket in self._inbox_subscribers:
                    socket.send(frame)
