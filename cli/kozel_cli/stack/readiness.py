"""Asks each kind of child whether it is ready, with no client library to import."""

import socket
from pathlib import Path

from kozel_cli.stack.ports import LOOPBACK

HEALTH_REQUEST = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"


def answers(host: str, port: int, request: bytes) -> bool:
    return bool(_answer(host, port, request, lines=1))


def service_ready(host: str, ops_port: int) -> bool:
    request = b"GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    return _answer(host, ops_port, request, lines=1).split()[1:2] == [b"200"]


def redis_ready(port: int, password: str) -> bool:
    # While it replays its log, Redis accepts the password and refuses the ping.
    return _answer(LOOPBACK, port, f"AUTH {password}\r\nPING\r\n".encode(), lines=2) == b"+OK\r\n+PONG\r\n"


def nats_ready(port: int) -> bool:
    return _answer(LOOPBACK, port, b"", lines=1).startswith(b"INFO ")


def postgres_ready(cluster: Path, pid: int) -> bool:
    """Reads the status line that `pg_ctl --wait` reads."""
    try:
        lines = [line.strip() for line in (cluster / "postmaster.pid").read_text().splitlines()]
    except OSError:
        return False
    return lines[:1] == [str(pid)] and lines[7:8] == ["ready"]


def _answer(host: str, port: int, request: bytes, lines: int) -> bytes:
    try:
        with socket.create_connection((host, port), timeout=1) as link, link.makefile("rb") as reader:
            link.sendall(request)
            return b"".join(reader.readline() for _ in range(lines))
    except OSError:
        return b""
