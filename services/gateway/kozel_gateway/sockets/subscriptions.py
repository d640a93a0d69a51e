"""Passes the lobby's notices to the sockets subscribed to an open table, an inbox, the hall or a page."""

import time
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse
from kozel.v1.socket_pb2 import InboxChanged, Listen, PageChanged, ServerFrame, TableChanged, TalkChanged
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.sockets.client_socket import ClientSocket
from kozel_runtime.contracts.presence import REPORT_SECONDS

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", bound=Hashable)

_INBOX_CHANGED = ServerFrame(inbox_changed=InboxChanged()).SerializeToString()
_MAX_IN_REPORT = 2000


class _Groups(Generic[K, V]):
    """Each member is in one group at most, and no empty group is kept."""

    def __init__(self) -> None:
        self.members: dict[K, set[V]] = {}
        self._keys: dict[V, K] = {}

    def __contains__(self, member: V) -> bool:
        return member in self._keys

    def of(self, key: K) -> Iterable[V]:
        return self.members.get(key, ())

    def put(self, member: V, key: K) -> None:
        self.discard(member)
        self._keys[member] = key
        self.members.setdefault(key, set()).add(member)

    def discard(self, member: V) -> None:
        if member in self._keys:
            key = self._keys.pop(member)
            self.members[key].remove(member)
            if not self.members[key]:
                del self.members[key]


class Subscriptions:
    """It finds each socket's player later and in batches, so that no socket waits for PostgreSQL."""

    def __init__(self, lobby: LobbyClient) -> None:
        self._lobby = lobby
        self._by_table: _Groups[str, ClientSocket] = _Groups()
        self._by_player: _Groups[str, ClientSocket] = _Groups()
        self._by_page: _Groups[str, ClientSocket] = _Groups()
        self._changed_pages: set[str] = set()
        self._unidentified: set[ClientSocket] = set()
        self._inbox_subscribers: set[ClientSocket] = set()
        self._hall_subscribers: set[ClientSocket] = set()
        self._hall = b""
        self._reported_at = 0.0

    def add(self, socket: ClientSocket) -> None:
        if socket.session:
            self._unidentified.add(socket)

    def remove(self, socket: ClientSocket) -> None:
        for group in (
            self._by_table,
            self._by_page,
            self._by_player,
            self._unidentified,
            self._inbox_subscribers,
            self._hall_subscribers,
        ):
            group.discard(socket)

    def follow(self, socket: ClientSocket, table_id: str) -> None:
        self._by_table.put(socket, table_id)
        socket.send_frame(ServerFrame(table_changed=TableChanged(table_id=table_id)))

    def listen(self, socket: ClientSocket, listen: Listen) -> None:
        for wanted, group in ((listen.inbox, self._inbox_subscribers), (listen.hall, self._hall_subscribers)):
            if wanted:
                group.add(socket)
            else:
                group.discard(socket)
        self._by_page.discard(socket)
        if listen.page_id:
            self._by_page.put(socket, listen.page_id)
            socket.send_frame(ServerFrame(page_changed=PageChanged(page_id=listen.page_id)))
        if listen.inbox and socket in self._by_player:
            socket.send(_INBOX_CHANGED)
        if listen.hall and self._hall:
            socket.send(self._hall)

    def on_notice(self, notice: StreamNoticesResponse, after_gap: bool) -> None:
        for table_id in self._by_table.members if after_gap else notice.changed_table_ids:
            frame = ServerFrame(table_changed=TableChanged(table_id=table_id)).SerializeToString()
            for socket in self._by_table.of(table_id):
                socket.send(frame)
        self._send_to_players(
            self._by_player.members if after_gap else notice.changed_inboxes, _INBOX_CHANGED
        )
        pages = self._by_page.members
        self._changed_pages.update(pages if after_gap else pages.keys() & notice.changed_pages)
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

    async def send_page_changes(self) -> None:
        """Tells readers which pages have changed. It runs on a timer, since each then fetches the page."""
        while self._changed_pages:
            page_id = self._changed_pages.pop()
            frame = ServerFrame(page_changed=PageChanged(page_id=page_id)).SerializeToString()
            for socket in self._by_page.of(page_id):
                socket.send(frame)

    async def send_hall(self) -> None:
        """Fetches the hall once for all its subscribers, and sends it if it has changed."""
        if not self._hall_subscribers:
            self._hall = b""
            return
        hall = ServerFrame(hall=await self._lobby.hall()).SerializeToString()
        if hall != self._hall:
            self._hall = hall
            for socket in self._hall_subscribers:
                socket.send(hall)

    async def _identify(self, sockets: list[ClientSocket]) -> None:
        players = await self._lobby.report_presence(new_sessions={socket.session for socket in sockets})
        for socket in self._unidentified.intersection(sockets):
            self._unidentified.remove(socket)
            if player_id := players.get(socket.session):
                self._by_player.put(socket, player_id)
                if socket in self._inbox_subscribers:
                    socket.send(_INBOX_CHANGED)

    def _send_to_players(self, player_ids: Iterable[str], frame: bytes) -> None:
        for player_id in player_ids:
            for socket in self._by_player.of(player_id):
                if socket in self._inbox_subscribers:
                    socket.send(frame)
