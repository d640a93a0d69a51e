"""One client's socket: whose it is, and whether its frames are binary or JSON."""

import time
from functools import lru_cache

from websockets.frames import CloseCode

from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.refusal import RefusedError
from kozel_gateway.sockets.protocol import WebSocketProtocol
from kozel_gateway.visitors import encoding
from kozel_gateway.visitors.identity import Visitor
from kozel_gateway.visitors.rate_limits import FrameRate

BINARY, JSON = "kozel.v1", "kozel.v1.json"


class ClientSocket:
    __slots__ = ("address", "is_binary", "is_quiet", "protocol", "rate", "session")

    def __init__(self, protocol: WebSocketProtocol, visitor: Visitor, *, is_binary: bool) -> None:
        self.protocol = protocol
        self.session = visitor.session
        self.address = visitor.address
        self.is_binary = is_binary
        # Whether it has been sent nothing since the last round of heartbeats.
        self.is_quiet = False
        self.rate = FrameRate(time.monotonic())

    def send(self, frame: bytes) -> None:
        self.is_quiet = False
        if self.is_binary:
            self.protocol.send(frame)
        else:
            self.protocol.send(_as_json(frame), is_text=True)

    def send_frame(self, frame: ServerFrame) -> None:
        self.send(frame.SerializeToString())

    def close(self, refusal: RefusedError) -> None:
        """Sends the refusal, and then closes the socket."""
        self.send_frame(ServerFrame(error=refusal.error))
        code = CloseCode.TRY_AGAIN_LATER if refusal.is_passing else CloseCode.POLICY_VIOLATION
        self.protocol.close(code, refusal.name)


@lru_cache(maxsize=1)
def _as_json(frame: bytes) -> bytes:
    """Converts a frame. A cache of one is enough, since a frame goes to all its recipients in a row."""
    return encoding.to_json(ServerFrame.FromString(frame)).encode()
