"""The public socket. The gateways share it, so no connection is refused while one of them restarts."""

import errno
import ipaddress
import os
import socket

import psutil

from kozel_cli.stack.messages import StackError
from kozel_cli.stack.ports import LOOPBACK

_BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    try:
        # IPv4 sorts first: `localhost` should answer at 127.0.0.1.
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (socket.gaierror, UnicodeError):
        raise StackError(f"--host {host!r} is neither an address nor a known host name.") from None
    try:
        return socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=address[0] == "::"
        )
    except (OSError, ValueError) as error:
        raise StackError(_refusal(host, port, error)) from None


def _refusal(host: str, port: int, error: OSError | ValueError) -> str:
    match error.errno if isinstance(error, OSError) else errno.EAFNOSUPPORT:
        case errno.EADDRINUSE:
            return f"Port {port} is already in use. Choose another with --port."
        case errno.EADDRNOTAVAIL:
            return f"--host {host!r} is not an address of this machine."
        case errno.EACCES:
            return f"Port {port} needs root. Choose one above 1023 with --port."
        case code:
            return f"Cannot listen on {host} port {port}: {os.strerror(code or errno.EINVAL)}."


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(host).is_loopback


def reachable(host: str) -> str:
    """Returns the address at which this machine reaches a server that is bound to `host`."""
    return LOOPBACK if host in ("0.0.0.0", "::") else host


def urls(host: str, port: int) -> list[str]:
    """Returns the site's address for this machine, and then those for others on its network."""
    hosts = [host] if reachable(host) == host else [LOOPBACK, *_lan_addresses()]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def _lan_addresses() -> list[str]:
    found = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
    return [one.address for one in found if one.family == socket.AF_INET and not is_loopback(one.address)]
