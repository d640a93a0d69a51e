"""Reads KOZEL_NATS_URL."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

_FORM = "must be nats://user:password@host:port, with commas between servers and the password percent-encoded"


class NatsUrl(NamedTuple):
    servers: list[str]
    user: str | None = None
    password: str | None = None
    token: str | None = None


def parse_nats_url(text: str) -> NatsUrl:
    """Separates the servers from their credentials, which the client would not percent-decode.

    Raises ValueError, which never quotes the URL.
    """
    servers, credentials = [], set()
    for part in filter(None, map(str.strip, text.split(","))):
        try:
            url = urlsplit(part if "://" in part else f"nats://{part}")
            is_valid = url.scheme in ("nats", "tls", "ws", "wss") and url.hostname and url.port != 0
        except ValueError:
            raise ValueError(_FORM) from None
        if not is_valid or "@" in url.path + url.query + url.fragment:
            raise ValueError(_FORM)
        servers.append(url._replace(netloc=url.netloc.rpartition("@")[2]).geturl())
        if url.username is not None:
            credentials.add((unquote(url.username), url.password and unquote(url.password)))
    if not servers:
        raise ValueError(_FORM)
    if len(credentials) > 1:
        raise ValueError("must have the same user and password for every server")
    if not credentials:
        return NatsUrl(servers)
    user, password = credentials.pop()
    return NatsUrl(servers, token=user) if password is None else NatsUrl(servers, user, password)
