"""The table service's data in Redis. lua/README.md lists the keys."""

import json
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from redis.asyncio import Redis

from kozel.internal.v1.admin_pb2 import LiveTable
from kozel.internal.v1.table_log_pb2 import Entry
from kozel.v1.errors_pb2 import ERROR_CODE_MAINTENANCE, ERROR_CODE_MATCH_OVER, ERROR_CODE_SERVER_FULL
from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime.stores.redis import ScriptConnection, reaching_redis, run_script
from kozel_table.play.effects import Claim
from kozel_table.play.game import FORMAT, format_of

CONSUMERS = ("rating", "lobby")
LEASE_SECONDS = 3
ORPHANS_AT_ONCE = 32
# How long a lobby may go on seating players without asking whether there is room.
ROOM_HOLDS_MS = 500
_LEASE_MS = LEASE_SECONDS * 1000
_GATEWAY_SECONDS = 15
# A longer silence of all gateways is an outage. A gateway whose lobby calls time out checks in every 4 s.
_LONGEST_SILENCE_SECONDS = 6
_SILENCE_MS = (_GATEWAY_SECONDS * 1000, _LONGEST_SILENCE_SECONDS * 1000)
_REPUBLISH_SECONDS = (3, 300)
_HEAD, _SIZE = struct.Struct(">5I").pack, struct.Struct(">I").pack


@dataclass(slots=True)
class Write:
    """What one batch appends to one table's log, if the log still has this epoch and length."""

    table_id: str
    epoch: int
    position: int
    entries: list[bytes] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    result: bytes = b""
    trace: str = ""
    # An encoded Pending, to replace the stored one.
    pending: bytes | None = None


class Renewal(NamedTuple):
    """The outcome of renewing a lease: how it was found, tables with no owner, and the site's outages."""

    was_broken: bool
    is_subscribed: bool
    orphans: list[str]
    # These are in seconds. The time since an outage is 0 during one.
    since_check_in: float = 0
    since_outage: float = 0
    since_lobby_outage: float = 0
    downtime: float = 0


class Creation(NamedTuple):
    is_new: bool
    busy_player_ids: Sequence[str] = ()


class Adopted(NamedTuple):
    epoch: int
    log: list[bytes]
    former_owner: str
    pending: bytes


class DueResult(NamedTuple):
    match_id: str
    attempt: int
    result: bytes
    trace: str


class Store:
    """Runs the Lua scripts. Reads for clients are scripts too, so that a deposed primary cannot answer."""

    def __init__(self, redis: Redis, max_tables: int) -> None:
        self._redis = redis
        self._for_appends = ScriptConnection(redis)
        # The lease has its own connection, so that a renewal never waits behind other calls.
        self._for_lease = ScriptConnection(redis)
        self._subscription = redis.pubsub()
        self._max_tables = max_tables
        sources = {path.stem: path.read_text() for path in (Path(__file__).parent / "lua").glob("*.lua")}
        outages, leases, seats = sources.pop("outages"), sources.pop("leases"), sources.pop("seats")
        for name in ("append", "claim", "create"):
            sources[name] = seats + sources[name]
        for name in ("check_in", "renew"):
            sources[name] = outages + sources[name]
        for name in ("adopt", "renew"):
            sources[name] = leases + sources[name]
        self._scripts = {name: redis.register_script(source) for name, source in sources.items()}

    async def renew(self, replica: str, address: str, *, has_failed: bool = False) -> Renewal:
        """Takes or keeps the lease. `has_failed` says that the last try did not reach Redis."""
        was_broken, is_subscribed, orphans, *times_ms = await self._run(
            "renew", replica, address, FORMAT, _LEASE_MS, int(has_failed), ORPHANS_AT_ONCE, *_SILENCE_MS
        )
        times = (ms / 1000 for ms in times_ms)
        return Renewal(bool(was_broken), bool(is_subscribed), _decoded(orphans), *times)

    async def subscribe(self, replica: str) -> None:
        """Opens a new connection, by whose closing the other replicas can tell that this one has died."""
        with reaching_redis():
            await self._subscription.aclose()
            await self._subscription.subscribe(f"kozel:alive:{replica}")
            await self._subscription.get_message(timeout=LEASE_SECONDS)

    async def release(self, replica: str) -> None:
        await self._run("release", replica)

    async def tables_of(self, replica: str) -> list[str]:
        with reaching_redis():
            table_ids: Any = await self._redis.smembers(f"kozel:owned:{replica}")
        return _decoded(table_ids)

    async def create(self, replica: str, first: Entry) -> Creation:
        setup, format_ = first.opened.setup, format_of(first.opened)
        players = [seat.player.id for seat in setup.seats if seat.player.id]
        outcome, *busy = await self._run(
            "create", replica, setup.table_id, format_, self._max_tables, first.SerializeToString(), *players
        )
        if outcome == b"full":
            raise _full()
        if outcome == b"maintenance":
            raise _maintenance()
        if outcome == b"lapsed":
            raise _lapsed()
        return Creation(outcome == b"created", _decoded(busy))

    async def adopt(self, replica: str, address: str, table_id: str) -> Adopted | str | None:
        """Takes over the table and returns its log, or else returns the address of its living owner.

        Returns None while the owner is late with its lease, and may be alive or dead.
        """
        match await self._run("adopt", replica, address, FORMAT, _LEASE_MS, table_id):
            case [b"adopted", epoch, log, former_owner, pending]:
                return Adopted(epoch, log, former_owner.decode(), pending)
            case [b"late"]:
                return None
            case [b"elsewhere", elsewhere]:
                return _decoded([elsewhere])[0]
            case [b"missing"]:
                raise RefusedError(ERROR_CODE_MATCH_OVER, "no match is running at this table")
            case [b"newer"]:
                raise unavailable("a replica new enough for this table")
        raise _lapsed()

    async def append(self, replica: str, writes: Iterable[Write]) -> list[str]:
        """Stores the writes, unless it already has, and returns the ids of the tables that were refused."""
        packed = []
        for write in writes:
            has_pending = write.pending is not None
            packed.append(
                _HEAD(write.epoch, write.position, len(write.entries), len(write.claims), has_pending)
            )
            parts = [write.table_id.encode(), write.result, write.trace.encode(), *write.entries]
            if write.claims:
                parts += map(str.encode, write.claims)
            if write.pending is not None:
                parts.append(write.pending)
            for part in parts:
                packed.append(_SIZE(len(part)) + part)
        return _decoded(await self._run("append", replica, _LEASE_MS, b"".join(packed)))

    async def claim_of(self, player_id: str) -> tuple[str, Claim] | None:
        """Returns the table at which the player is seated and the state of that claim, if there is one."""
        table_id, claim = await self._run("claim", player_id)
        return None if table_id is None else (table_id.decode(), Claim(claim.decode()))

    async def check_room(self) -> int:
        """Returns how many more matches may start now. Raises MAINTENANCE or SERVER_FULL if none may."""
        in_maintenance, live_tables = await self.site_state()
        if in_maintenance:
            raise _maintenance()
        if live_tables >= self._max_tables:
            raise _full()
        return self._max_tables - live_tables

    async def site_state(self) -> tuple[bool, int]:
        """Returns whether the site is in maintenance, and how many tables are live."""
        in_maintenance, live_tables = await self._run("site_state")
        return bool(in_maintenance), live_tables

    async def set_maintenance(self, on: bool) -> None:
        await self._run("maintenance", int(on))

    async def list_tables(self) -> list[LiveTable]:
        tables = []
        for first, entries, owner in await self._run("list"):
            opened = Entry.FromString(first).opened
            tables.append(LiveTable(setup=opened.setup, started_at=opened.at, entries=entries, owner=owner))
        return sorted(tables, key=lambda table: table.started_at.seconds)

    async def check_in(self, *, lobby_is_down: bool) -> None:
        await self._run("check_in", int(lobby_is_down), *_SILENCE_MS)

    async def take_results(self, limit: int) -> tuple[list[DueResult], int]:
        """Returns the results that are due to be published, and how many are unconfirmed in all.

        It puts off the next attempt of each one that it returns.
        """
        due, unconfirmed = await self._run("take_results", limit, *_REPUBLISH_SECONDS)
        return [
            DueResult(id_.decode(), attempt, result, trace.decode()) for id_, attempt, result, trace in due
        ], unconfirmed

    async def confirm(self, match_ids: Sequence[str], consumer: str) -> None:
        await self._run("confirm", consumer, json.dumps(CONSUMERS), json.dumps(match_ids))

    async def compare(self, table_ids: Iterable[str]) -> tuple[list[str], list[str]]:
        """Returns those of the tables with neither a live match nor a result, and the other live tables."""
        missing, others = await self._run("compare", json.dumps(list(table_ids)))
        return _decoded(missing), _decoded(others)

    async def _run(self, script: str, *args: str | bytes | int) -> Any:
        with reaching_redis():
            if script == "append":
                return await self._for_appends.run(self._scripts[script], *args)
            if script in ("renew", "release"):
                # No client hears of these, so they do not wait for Redis's replicas, which may be slow.
                return await self._for_lease.run(self._scripts[script], *args, wait=False)
            return await run_script(self._redis, self._scripts[script], *args)


def _decoded(values: Iterable[bytes]) -> list[str]:
    return [value.decode() for value in values]


def _full() -> RefusedError:
    return RefusedError(ERROR_CODE_SERVER_FULL, "the server has all the tables it can hold: try again later")


def _maintenance() -> RefusedError:
    return RefusedError(ERROR_CODE_MAINTENANCE, "no match can start during maintenance: try again later")


def _lapsed() -> RefusedError:
    return unavailable("a replica with a lease")
