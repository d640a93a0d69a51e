"""Sends the hall, or its changes, to the sockets that listen for it."""

from kozel.v1.socket_pb2 import Listen, ServerFrame
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.sockets.client_socket import ClientSocket
from kozel_gateway.sockets.page_frames import Snapshot, update_frame

_PAGE_ID = "hall"


class HallFollowers:
    def __init__(self, lobby: LobbyClient) -> None:
        self._lobby = lobby
        # The followers, each with whether it takes patches.
        self._sockets: dict[ClientSocket, bool] = {}
        # The hall as it was last sent, and the frame that has all of it.
        self._hall: Snapshot | None = None
        self._whole = b""

    def listen(self, socket: ClientSocket, listen: Listen) -> None:
        if not listen.hall:
            self.remove(socket)
            return
        self._sockets[socket] = listen.hall_updates and socket.is_binary
        if self._hall:
            socket.send(self._whole)

    def remove(self, socket: ClientSocket) -> None:
        self._sockets.pop(socket, None)

    async def send_changes(self) -> None:
        """Fetches the hall once for all its followers, and sends it if it has changed."""
        if not self._sockets:
            self._hall = None
            return
        hall = await self._lobby.hall()
        if self._hall and self._hall.page == hall:
            return
        old, self._hall = self._hall, Snapshot(b"", hall)
        self._whole = ServerFrame(hall=hall).SerializeToString()
        update = update_frame(_PAGE_ID, old, self._hall) if old else self._whole
        shorter = min(update, self._whole, key=len)
        for socket, takes_updates in self._sockets.items():
            socket.send(shorter if takes_updates else self._whole)
