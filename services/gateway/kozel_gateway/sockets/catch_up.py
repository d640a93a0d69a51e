"""Tells sockets to fetch their inbox after a break in which they may have missed a notice."""

from collections import OrderedDict
from collections.abc import Callable

from kozel.v1.socket_pb2 import InboxChanged, ServerFrame
from kozel_gateway.sockets.client_socket import ClientSocket

_INBOX_CHANGED = ServerFrame(inbox_changed=InboxChanged()).SerializeToString()
BATCH, BATCH_SECONDS = 20, 0.2


class CatchUp:
    """Hints soon to every socket that is not in a match, and to those that are a batch at a time.

    A restart of a gateway or the lobby is a break for everybody. If all fetched together, their calls would
    crowd out the players who are still coming back to their seats.
    """

    def __init__(self, is_playing: Callable[[ClientSocket], bool]) -> None:
        self._is_playing = is_playing
        # These are sorted at the next batch, since a page that reconnects listens before it joins its table.
        self._new: set[ClientSocket] = set()
        self._waiting: OrderedDict[ClientSocket, None] = OrderedDict()

    def add(self, socket: ClientSocket) -> None:
        self._new.add(socket)

    def discard(self, socket: ClientSocket) -> None:
        self._new.discard(socket)
        self._waiting.pop(socket, None)

    def hint_now(self, socket: ClientSocket) -> None:
        self.discard(socket)
        socket.send(_INBOX_CHANGED)

    async def hint_batch(self) -> None:
        # While a crowd is still arriving, its seats come first.
        room = BATCH - len(self._new)
        while self._new:
            if self._is_playing(socket := self._new.pop()):
                self._waiting[socket] = None
            else:
                self.hint_now(socket)
        for _ in range(min(room, len(self._waiting))):
            self.hint_now(next(iter(self._waiting)))
