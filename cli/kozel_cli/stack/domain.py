"""The site's name and its public ports, under `kozel up --domain`."""

import errno
import os
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import idna

from kozel_cli.stack.listener import listen
from kozel_cli.stack.messages import StackError

HTTP_PORT, HTTPS_PORT = 80, 443
_PRIVATE_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


@dataclass(frozen=True)
class Domain:
    name: str
    """In ASCII, as browsers send it."""
    host: str
    """The address to listen on; empty for all."""
    https_port: int
    http_port: int

    @property
    def origin(self) -> str:
        """KOZEL_PUBLIC_ORIGIN may name another port, for a router that forwards 443 to ours."""
        port = self.https_port
        if given := os.environ.get("KOZEL_PUBLIC_ORIGIN"):
            try:
                parts = urlsplit(given)
                is_ours = parts.scheme == "https" and _to_ascii(parts.hostname or "") == self.name
                port = parts.port or HTTPS_PORT
            except ValueError:
                is_ours = False
            if not is_ours:
                raise StackError(f"KOZEL_PUBLIC_ORIGIN is {given}, but --domain is {self.name}. Unset it.")
        return f"https://{self.name}" + ("" if port == HTTPS_PORT else f":{port}")


def plan_domain(typed: str, host: str | None, https_port: int | None, http_port: int | None) -> Domain:
    """Raises StackError for a name that can have no certificate, or a port that cannot be had."""
    name = domain_name(typed)
    ports = (HTTPS_PORT if https_port is None else https_port, HTTP_PORT if http_port is None else http_port)
    if 0 in ports or ports[0] == ports[1]:
        raise StackError("With --domain, --port and --http-port must be two different ports, and not 0.")
    address = ""
    if host is not None:
        with listen(host, 0) as trial:
            address = trial.getsockname()[0]
    domain = Domain(name, "" if address in ("0.0.0.0", "::") else address, *ports)
    for port in ports:
        _check_port(domain.host, port)
    return domain


def domain_name(typed: str) -> str:
    """Returns the name in ASCII, from what a person would type or paste. Raises StackError."""
    bare = re.sub(r"^https?://", "", typed.strip(), flags=re.IGNORECASE).rstrip("/")

    def refusal(reason: str) -> StackError:
        return StackError(f"--domain {typed!r} {reason}")

    if re.fullmatch(r"[\d.]+(:\d+)?|\[.*|[\da-fA-F]*:[\da-fA-F]*:.*", bare):
        raise refusal("is an address. It needs a name that leads to this machine, as in kozel.example.kz.")
    if re.fullmatch(r"[^/:]+:\d+", bare):
        raise refusal("has a port. Give the name alone, and the port with --port.")
    if re.fullmatch(r"[^/:]+/.*", bare):
        raise refusal("has a path. Kozel needs a whole name of its own, as in kozel.example.kz.")
    try:
        name = _to_ascii(bare)
    except ValueError:
        raise refusal("is not a domain name. Give one name, as in kozel.example.kz.") from None
    if "." not in name or name.endswith(_PRIVATE_ENDINGS):
        raise refusal(
            "is not a public name, so it can have no certificate. "
            "On a local network, use --host 0.0.0.0 without --domain."
        )
    return name


def _to_ascii(name: str) -> str:
    return idna.encode(name, uts46=True).decode().removesuffix(".")


def _check_port(host: str, port: int) -> None:
    """Caddy would share a port with another Caddy without a word, so we try it first."""
    both = not host and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family, dualstack_ipv6=both).close()
    except OSError as error:
        raise StackError(port_refusal(port, error)) from None


def port_refusal(port: int, error: OSError) -> str:
    match error.errno:
        case errno.EADDRINUSE:
            return (
                f"Port {port}, which --domain needs, is already in use; `sudo ss -ltnp 'sport = :{port}'` "
                "shows by what. Stop that program. If it is a web server that must stay, run Kozel behind it "
                "without --domain."
            )
        case errno.EACCES:
            return (
                f"This user may not open port {port}, which --domain needs. Run Kozel from a systemd unit "
                "with AmbientCapabilities=CAP_NET_BIND_SERVICE, or allow it with "
                f"`sudo sysctl net.ipv4.ip_unprivileged_port_start={min(port, HTTP_PORT)}`."
            )
        case _:
            return f"Cannot listen on port {port}: {error.strerror}."
