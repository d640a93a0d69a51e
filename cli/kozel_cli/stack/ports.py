"""Ports for the children, which stay theirs across restarts."""

import random
import socket
from contextlib import ExitStack
from pathlib import Path

from kozel_cli.stack.messages import StackError

LOOPBACK = "127.0.0.1"


class Ports(ExitStack):
    """Hands out free ports, and keeps other stacks off them until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        candidates = _candidates()
        random.shuffle(candidates)
        self._candidates = iter(candidates)

    def take(self) -> int:
        for port in self._candidates:
            # A port looks free until its child has bound it. An abstract socket named for the port tells
            # other stacks that it is spoken for, and vanishes with this process.
            claim = socket.socket(socket.AF_UNIX)
            try:
                claim.bind(f"\0kozel-port-{port}")
                with socket.socket() as trial:
                    trial.bind((LOOPBACK, port))
            except OSError:
                claim.close()
            else:
                self.enter_context(claim)
                return port
        raise StackError(f"There is no free port on {LOOPBACK}.")


def _candidates() -> list[int]:
    """Returns ports that the kernel will not give to an outgoing connection while their child is down."""
    try:
        low, high = map(int, Path("/proc/sys/net/ipv4/ip_local_port_range").read_text().split())
    except OSError:
        low, high = 32768, 60999
    # Browsers refuse some ports up to 10080.
    ports = range(10100, 65536)
    outside = [port for port in ports if not low <= port <= high]
    return outside if len(outside) >= 500 else list(ports)
