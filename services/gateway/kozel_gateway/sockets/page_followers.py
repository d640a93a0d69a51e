"""Tells the sockets that follow a tournament or a club when it has changed, or sends them the change."""

from collections.abc import Iterable

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse
from kozel.v1.socket_pb2 import Listen
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.sockets.client_socket import ClientSocket
from kozel_gateway.sockets.groups import Groups
from kozel_gateway.sockets.page_feed import PageFeed, PageReader
from kozel_gateway.sockets.page_frames import hint_frame
from kozel_gateway.visitors.rate_limits import AddressRate


class PageFollowers:
    def __init__(self, lobby: LobbyClient, requests: AddressRate) -> None:
        self._reader = PageReader(lobby)
        self._requests = requests
        # Sockets that fetch the page themselves, and the pages of theirs that have changed.
        self._hinted: Groups[str, ClientSocket] = Groups()
        self._changed: set[str] = set()
        self._feeds: dict[str, PageFeed] = {}
        self._feed_of: dict[ClientSocket, PageFeed] = {}

    def follow(self, socket: ClientSocket, listen: Listen) -> None:
        """Raises RATE_LIMITED past the address's limit on requests, since asking for a page is one."""
        page_id = listen.page_id
        if not (page_id and listen.page_updates and socket.is_binary):
            self.remove(socket)
            if page_id:
                self._hinted.put(socket, page_id)
                socket.send(hint_frame(page_id))
            return
        if socket not in self._feeds.get(page_id, ()):
            self.remove(socket)
        self._requests.spend(socket.address)
        if page_id not in self._feeds:
            self._feeds[page_id] = PageFeed(page_id, self._reader)
        feed = self._feed_of[socket] = self._feeds[page_id]
        feed.add(socket, listen.page_version)

    def remove(self, socket: ClientSocket) -> None:
        self._hinted.discard(socket)
        if (feed := self._feed_of.pop(socket, None)) is not None:
            feed.remove(socket)
            if feed.is_empty:
                self._feeds.pop(feed.page_id).stop()

    def on_notice(
        self, notice: StreamNoticesResponse, after_gap: bool, called: Iterable[ClientSocket]
    ) -> None:
        """Notes the pages that have changed. `called` are the sockets whose inboxes changed with them."""
        pages = {*self._hinted.members, *self._feeds} if after_gap else notice.changed_pages
        for page_id in pages:
            if page_id in self._hinted.members:
                self._changed.add(page_id)
            if page_id in self._feeds:
                self._feeds[page_id].note_change()
        for socket in called if notice.changed_pages else ():
            if (feed := self._feed_of.get(socket)) and feed.page_id in notice.changed_pages:
                feed.note_called(socket)

    async def send_changes(self) -> None:
        """Sends the hints. It runs on a timer, since each socket's client then fetches the page."""
        while self._changed:
            page_id = self._changed.pop()
            frame = hint_frame(page_id)
            for socket in self._hinted.of(page_id):
                socket.send(frame)
