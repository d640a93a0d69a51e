"""Reads KOZEL_REDIS_URL."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

Address = tuple[str, int]

_SENTINEL_PORT = 26379
_FORM = "a Sentinel URL is redis+sentinel://[user:password@]host:port,host:port,host:port/SERVICE[/db]"


class SentinelUrl(NamedTuple):
    sentinels: list[Address]
    service: str
    db: int
    # The credentials are for Redis itself, and not for the Sentinels.
    username: str | None
    password: str | None
    tls: bool


def check_redis_url(url: str) -> None:
    """Raises ValueError for a bad URL, without quoting it. redis-py's error would quote the password."""
    if parse_sentinel_url(url):
        return
    if not url.lower().startswith(("redis://", "rediss://", "unix://")):
        raise ValueError(
            "it must begin redis://, rediss://, unix://, redis+sentinel:// or rediss+sentinel://"
        )
    try:
        parts = urlsplit(url)
        is_valid = parts.port != 0 and "@" not in parts.path + parts.fragment
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ValueError(
            "it must be redis://[user:password@]host:port[/db], with the password percent-encoded"
        )
    # Imported here, since the services that use no Redis read these settings' module too.
    from redis.asyncio import BlockingConnectionPool

    try:
        BlockingConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (TypeError, ValueError):
        raise ValueError("after its ? is an option or a value that redis-py does not know") from None


def parse_sentinel_url(url: str) -> SentinelUrl | None:
    """Returns None for a URL of another scheme. Raises ValueError, which never quotes the URL."""
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in ("redis+sentinel", "rediss+sentinel"):
        return None
    credentials, _, location = rest.rpartition("@")
    username, _, password = credentials.partition(":")
    hosts, _, path = location.partition("/")
    service, _, db = path.partition("/")
    try:
        parts = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
        sentinels = [(part.hostname or "", part.port or _SENTINEL_PORT) for part in parts]
    except ValueError:
        raise ValueError(_FORM) from None
    if not (service and all(host for host, _ in sentinels) and (db or "0").isdecimal()) or "?" in location:
        raise ValueError(_FORM)
    if len(set(sentinels)) < len(sentinels):
        raise ValueError("it lists a Sentinel twice")
    return SentinelUrl(
        sentinels,
        unquote(service),
        int(db or 0),
        unquote(username) or None,
        unquote(password) or None,
        tls=scheme.lower().startswith("rediss"),
    )
