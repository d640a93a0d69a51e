"""Reads KOZEL_POSTGRES_URL, and connects to whichever of its hosts takes writes.

libpq can do that too, but it tries the hosts in turn, so a silent one would delay every connection.
"""

import asyncio
import re
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import certifi
import psycopg
from psycopg.conninfo import conninfo_to_dict

from kozel_runtime.stores.postgres_connection import STATEMENT_SECONDS, Connection
from kozel_runtime.tasks import wait_at_most

# The user and the password are read here, because libpq quotes a URL that it cannot read.
_URL = re.compile(r"postgres[\w+]*://(?:(?P<user>[^:/]*)(?::(?P<password>[^@]*))?@)?(?P<rest>[^@?]*(\?.*)?)")
_BAD_URL = (
    "KOZEL_POSTGRES_URL must look like postgresql://user:password@host:5432,host:5432/database, with a "
    "percent-encoded password, an IPv6 address in brackets, and only libpq's parameters after a ?"
)
_DEFAULTS = {
    "connect_timeout": "3",
    # The kernel notices a machine that has gone silent, even in the middle of a long statement.
    "tcp_user_timeout": "2000",
    "keepalives_idle": "1",
    "keepalives_interval": "1",
    "keepalives_count": "2",
}
_HEAD_START_SECONDS, _ASK_AGAIN_SECONDS = 0.25, 0.4

# A commit waits for its standby for ever, even when its client has left. While one is stuck, more writes
# would only use up the server's connections.
_STUCK_COMMIT = timedelta(seconds=3)
_STATE = b"""
    SELECT current_setting('transaction_read_only') = 'on',
        EXISTS (
            SELECT FROM pg_stat_activity
            WHERE usename = session_user AND wait_event = 'SyncRep' AND query_start < now() - %s
        ),
        pg_backend_pid(),
        pg_postmaster_start_time()
"""
_SESSION_LIMITS = f"SET statement_timeout = '{STATEMENT_SECONDS}s'; SET tcp_user_timeout = '5s'".encode()


class UnwritableError(psycopg.OperationalError):
    """The server answers, but cannot take a write."""


def hosts_of(url: str, ca_file: Path | None = None) -> list[dict[str, Any]]:
    """Returns libpq's parameters for each host. Raises ValueError, which never quotes the URL."""
    parts = _URL.fullmatch(url.strip())
    if not parts:
        raise ValueError(_BAD_URL)
    try:
        given = conninfo_to_dict(f"postgresql://@{parts['rest']}")
    except psycopg.Error:
        raise ValueError(_BAD_URL) from None
    login = {name: unquote(parts[name]) for name in ("user", "password") if parts[name]}
    shared: dict[str, Any] = _DEFAULTS | login | given
    if ca_file:
        shared["sslrootcert"] = str(ca_file)
    elif shared.get("sslmode") == "verify-full":
        # libpq would look only in the home folder.
        shared.setdefault("sslrootcert", certifi.where())
    lists = {name: shared[name].split(",") for name in ("host", "hostaddr", "port") if name in shared}
    count = max(map(len, lists.values()), default=1)
    if len(lists.get("port", ())) == 1:
        lists["port"] *= count
    numbers = [*filter(None, lists.get("port", ())), shared["connect_timeout"]]
    if any(len(values) != count for values in lists.values()) or not all(map(str.isdecimal, numbers)):
        raise ValueError(_BAD_URL)
    return [shared | {name: values[place] for name, values in lists.items()} for place in range(count)]


class PrimaryFinder:
    def __init__(self, hosts: list[dict[str, Any]]) -> None:
        self._hosts = hosts
        self._last_primary = 0

    async def connect(self) -> Connection:
        """Connects to the host that took writes last, or else to the first that does.

        Raises OperationalError, with each host's reason, when all have refused or the time is up.
        """
        reasons: dict[int, str] = {}
        found: asyncio.Future[Connection | None] = asyncio.get_running_loop().create_future()
        last_primary, has_refused = self._last_primary, asyncio.Event()

        async def keep_trying(place: int) -> None:
            if place != last_primary:
                await wait_at_most(has_refused, _HEAD_START_SECONDS)
            while not found.done():
                try:
                    connection = await _connect(self._hosts[place])
                except psycopg.Error as error:
                    reasons[place] = " ".join(str(error).split())
                    has_refused.set()
                    if len(reasons) == len(self._hosts) and not found.done():
                        found.set_result(None)
                    # While another host is silent, this one may be promoted.
                    await asyncio.sleep(_ASK_AGAIN_SECONDS)
                else:
                    if found.done():
                        await connection.close()
                    else:
                        self._last_primary = place
                        found.set_result(connection)

        attempts = [asyncio.create_task(keep_trying(place)) for place in range(len(self._hosts))]
        try:
            await asyncio.wait([found], timeout=max(int(self._hosts[0]["connect_timeout"]), 2))
        except BaseException:
            if found.done() and (unwanted := found.result()):
                await unwanted.close()
            raise
        finally:
            for attempt in attempts:
                attempt.cancel()
        if found.done() and (primary := found.result()):
            return primary
        names = [f"{host.get('host', 'localhost')}:{host.get('port') or 5432}" for host in self._hosts]
        raise psycopg.OperationalError(
            "; ".join(f"{name}: {reasons.get(place, 'no answer')}" for place, name in enumerate(names))
        )


async def check_writable(connection: Connection) -> None:
    """Raises UnwritableError if the server takes no writes. Otherwise notes which server it is."""
    [(is_read_only, lacks_standby, pid, started_at)] = await (
        await connection.execute(_STATE, [_STUCK_COMMIT], prepare=False)
    ).fetchall()
    if is_read_only:
        raise UnwritableError("the server is read-only, and KOZEL_POSTGRES_URL must lead to the primary")
    if lacks_standby:
        raise UnwritableError("commits are waiting for a synchronous standby, and none answers")
    connection.server_started_at = started_at
    # A pooler makes up the process id that it greets a client with.
    connection.is_through_pooler = pid != connection.info.backend_pid


async def _connect(host: dict[str, Any]) -> Connection:
    connection = await Connection.connect(autocommit=True, **host)
    try:
        connection.add_notice_handler(connection.note_warning)
        await check_writable(connection)
        if connection.is_through_pooler:
            # The next transaction may run in another session, so nothing can be left in this one.
            connection.prepare_threshold = None
        else:
            await connection.execute(_SESSION_LIMITS, prepare=False)
    except BaseException:
        await connection.close()
        raise
    return connection
