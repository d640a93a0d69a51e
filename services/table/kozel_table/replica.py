"""The tables that this process owns: creating, adopting, running and dropping them, under a lease."""

import asyncio
import secrets
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TypeVarTuple

from kozel.internal.v1.table_log_pb2 import Entry, Opened
from kozel.internal.v1.table_pb2 import Setup
from kozel.v1.errors_pb2 import ERROR_CODE_UNAVAILABLE
from kozel.v1.round_pb2 import Round
from kozel_api.faults import refusing_faults
from kozel_api.refusal import RefusedError, bad_request, not_found, unavailable
from kozel_engine import LINK_BYTES
from kozel_runtime.logs import log
from kozel_runtime.tasks import BackgroundTasks
from kozel_table import metrics
from kozel_table.alarms import Alarms
from kozel_table.journal import Journal
from kozel_table.lease import RETRY_SECONDS, Lease
from kozel_table.owned_table import Connection, OwnedTable
from kozel_table.play.effects import Claim, Effects
from kozel_table.play.game import Game
from kozel_table.play.table import Table
from kozel_table.play.timing import Timing
from kozel_table.play.uptime import Uptime
from kozel_table.publisher import Publisher
from kozel_table.store import ORPHANS_AT_ONCE, Adopted, Renewal, Store, Write
from kozel_table.wall_clock import now

TableEvent = Callable[[Table[Connection], float], Effects[Connection]]
Arguments = TypeVarTuple("Arguments")

_LATE_OWNER_SECONDS = 0.1
# A call that timed out may still reach Redis later, and give this replica a table that it knows nothing of.
_RESCAN_SECONDS = 30


class Replica:
    """One process of the table service.

    It drops a table only when Redis refuses a write to it or its logic raises. Every table that it lacks,
    its own or a dead replica's, is loaded by `locate`, so there is only one way to recover.
    """

    def __init__(self, store: Store, publisher: Publisher, address: str, timing: Timing) -> None:
        self.tables: dict[str, OwnedTable] = {}
        self.journal = Journal(self._store_writes, self._close, publisher)
        self.alarms = Alarms(self._on_alarm, timing.slack)
        self._store = store
        self._address = address
        self._timing = timing
        self._lease = Lease(store, address)
        self._stopping = False
        self._uptime = Uptime()
        self._adopting: dict[str, asyncio.Task[str]] = {}
        self._creating: set[str] = set()
        self._unreadable: set[str] = set()
        self._rescan_at = 0.0
        self._reload_slots = asyncio.Semaphore(ORPHANS_AT_ONCE)
        self._loading = BackgroundTasks()
        self._background = BackgroundTasks()

    async def is_ready(self) -> bool:
        return self._lease.is_usable and not self._stopping

    def open_table(self, table_id: str) -> OwnedTable | None:
        """Returns the table if it is here and can be played at, which none can while Redis is down."""
        return self.tables.get(table_id) if self._lease.is_usable else None

    def run(
        self,
        owned: OwnedTable,
        event: Callable[[Table[Connection], *Arguments, float], Effects[Connection]],
        *arguments: *Arguments,
    ) -> Effects[Connection] | None:
        """Calls the event with the table, the arguments and the time, and queues its effects.

        Returns None if the table is dropped or its logic raises.
        """
        if owned.dropped or self._stopping:
            return None
        at = now()
        if self._lease.is_in_doubt(at):
            owned.table.clocks.restart(at)
        try:
            effects = event(owned.table, *arguments, at)
        except Exception as error:
            _report_failure(owned.id, error)
            self._reload(owned, after=1)
            return None
        self.journal.add(owned, effects, at)
        self._set_alarm(owned)
        return effects

    def detach(self, connection: Connection, *, our_fault: bool) -> None:
        connection.stream.connections.pop(connection.number, None)
        self.run(connection.owned, lambda table, at: table.detach(connection, at, our_fault=our_fault))

    async def run_and_store(self, table_id: str, event: TableEvent) -> Effects[Connection]:
        """Runs the event, and waits until its effects are stored.

        Raises NOT_FOUND if the table is not here, which makes the caller locate its owner again.
        """
        self._require_lease()
        owned = self.tables.get(table_id)
        if owned and (effects := self.run(owned, event)):
            await self.journal.flush()
            if not owned.dropped:
                return effects
        raise not_found("table on this replica")

    async def create(self, setup: Setup, copied: Sequence[Round] = ()) -> Sequence[str]:
        """Creates the table, unless some of its players are in other matches: then returns their ids."""
        first = Entry(opened=Opened(setup=setup, secret=secrets.token_bytes(LINK_BYTES), copied=copied))
        first.opened.at.FromSeconds(int(now()))
        if setup.HasField("ends_at"):
            first.opened.downtime_ms = round(self._uptime.downtime * 1000)
        # A caller who gives up must not leave a table owned in Redis and unknown here.
        return await asyncio.shield(self._background.start(self._create(first)))

    async def locate(self, table_id: str) -> str:
        """Returns the owner's address. If the table has no living owner, this replica adopts it."""
        self._require_lease()
        if table_id in self.tables:
            return self._address
        if table_id not in self._adopting:
            self._adopting[table_id] = self._background.start(self._adopt(table_id))
        return await asyncio.shield(self._adopting[table_id])

    async def keep_lease(self) -> None:
        """Renews the lease and adopts orphans, until the replica stops."""
        await self._lease.keep(self._on_renewal)

    async def recover(self) -> None:
        """Checks every table against Redis after each break in the lease, until the replica stops."""
        await self._lease.recover(
            check=self._check_tables, on_down=self._detach_everybody, on_recovered=self._restart_alarms
        )

    async def hand_over(self) -> None:
        """Stores what is queued and releases the lease, so that other replicas adopt the tables at once."""
        self._stopping = True
        with suppress(RefusedError, TimeoutError):
            async with asyncio.timeout(2):
                await self.journal.flush()
                await self._lease.release()
        log.info("handing over", tables=len(self.tables))
        for owned in list(self.tables.values()):
            self._drop(owned)
        await self._loading.cancel()
        await self._background.cancel()

    def _on_renewal(self, renewal: Renewal) -> None:
        self._update_uptime(renewal)
        is_due = renewal.orphans or now() >= self._rescan_at
        if is_due and not self._loading and self._lease.is_usable and not self._stopping:
            self._loading.start(self._load_missing(renewal.orphans))

    async def _load_missing(self, orphans: list[str]) -> None:
        """Loads the orphans, and at times any table that Redis has as ours and that is not in memory."""
        outcomes = await asyncio.gather(*map(self.locate, orphans), return_exceptions=True)
        if now() >= self._rescan_at:
            self._rescan_at = now() + _RESCAN_SECONDS
            with self._rescan_after_failure():
                own = set(await self._store.tables_of(self._lease.name))
            missing = list(own.difference(self.tables, self._creating, self._unreadable))
            for start in range(0, len(missing), ORPHANS_AT_ONCE):
                some = missing[start : start + ORPHANS_AT_ONCE]
                await asyncio.gather(*map(self.locate, some), return_exceptions=True)
        if self._address in outcomes:
            # There may be more orphans.
            self._lease.renew_now()

    async def _check_tables(self) -> None:
        for owned in list(self.tables.values()):
            self.run(owned, Table.recover)
        await self.journal.flush()

    def _detach_everybody(self) -> None:
        """Detaches everybody, so that gateways tell them of the interruption. The tables stay."""
        log.warning("Redis is down, so play waits", tables=len(self.tables))
        for owned in list(self.tables.values()):
            attendance = owned.table.attendance
            for connection in list(chain(attendance.spectators, *attendance.connections.values())):
                self.detach(connection, our_fault=True)
                connection.stream.send_gone(connection.number)

    def _restart_alarms(self) -> None:
        log.info("in touch with Redis again", tables=len(self.tables))
        self._rescan_at = 0
        for owned in self.tables.values():
            self._set_alarm(owned)

    def _update_uptime(self, renewal: Renewal) -> None:
        uptime, at = self._uptime, now()
        uptime.confirmed_at = at - renewal.since_check_in
        uptime.since = at - renewal.since_outage
        uptime.lobby_since = at - min(renewal.since_outage, renewal.since_lobby_outage)
        uptime.downtime = renewal.downtime

    def _require_lease(self) -> str:
        """Returns this replica's name. Raises UNAVAILABLE if Redis is down or it is stopping."""
        if not self._lease.is_usable or self._stopping:
            raise unavailable("a table replica with a lease")
        return self._lease.name

    async def _create(self, first: Entry) -> Sequence[str]:
        with refusing_faults():
            game = Game(first.opened)
        if game.match.is_over:
            raise bad_request("the copied rounds decide the match")
        name = self._require_lease()
        self._creating.add(game.id)
        try:
            with self._rescan_after_failure():
                creation = await self._store.create(name, first)
        finally:
            self._creating.discard(game.id)
        if creation.is_new:
            self._own(game, epoch=1)
        return creation.busy_player_ids

    async def _adopt(self, table_id: str) -> str:
        try:
            with self._rescan_after_failure():
                # A late owner's address is not given out: whoever went there might wait long for nothing.
                while (
                    found := await self._store.adopt(self._require_lease(), self._address, table_id)
                ) is None:
                    await asyncio.sleep(_LATE_OWNER_SECONDS)
        finally:
            del self._adopting[table_id]
        if not isinstance(found, Adopted):
            return found
        try:
            game = Game.restore(found.log)
        except Exception as error:
            _report_failure(table_id, error)
            self._unreadable.add(table_id)
            await self._release_claims(table_id, found)
            raise unavailable("this table") from None
        self._unreadable.discard(table_id)
        self._own(game, found.epoch, found.pending)
        if found.former_owner != self._lease.name:
            metrics.TAKEOVERS.inc()
        return self._address

    @contextmanager
    def _rescan_after_failure(self) -> Iterator[None]:
        """Has our tables listed again after a failed call, which may have made this replica an owner."""
        try:
            yield
        except RefusedError as refusal:
            if refusal.code == ERROR_CODE_UNAVAILABLE:
                self._rescan_at = 0
            raise

    async def _release_claims(self, table_id: str, unreadable: Adopted) -> None:
        """Lets the players of an unreadable table sit elsewhere. The log stays, for a later release."""
        seats = Entry.FromString(unreadable.log[0]).opened.setup.seats
        claims = [part for seat in seats for part in (seat.player.id, Claim.LEFT)]
        await self._store.append(
            self._lease.name, [Write(table_id, unreadable.epoch, len(unreadable.log), claims=claims)]
        )

    def _own(self, game: Game, epoch: int, pending: bytes = b"") -> None:
        if self._stopping:
            return
        if previous := self.tables.get(game.id):
            if previous.table.epoch > epoch:
                return
            self._drop(previous)
        self.tables[game.id] = owned = OwnedTable(
            game.id, Table(game, epoch, self._timing, self._uptime, now(), pending)
        )
        self._set_alarm(owned)

    async def _store_writes(self, writes: Collection[Write]) -> None:
        """Repeats the writes until Redis has answered, since only it knows whether a try was stored."""
        owned_tables = {write.table_id: self.tables[write.table_id] for write in writes}
        while writes:
            try:
                refused = await self._store.append(self._lease.name, writes)
            except RefusedError as refusal:
                self._lease.note_failure("append", refusal)
                await asyncio.sleep(RETRY_SECONDS)
                writes = [write for write in writes if not owned_tables[write.table_id].dropped]
                continue
            metrics.REFUSED_WRITES.inc(len(refused))
            for table_id in refused:
                self._reload(owned_tables[table_id])
            break
        self._lease.note_success("append")

    def _set_alarm(self, owned: OwnedTable) -> None:
        if deadline := owned.table.clocks.next_deadline():
            self.alarms.set(owned.id, deadline.at)

    def _on_alarm(self, table_id: str) -> None:
        # No deadline runs out while the lease is in doubt. `_restart_alarms` is called after that.
        if (owned := self.tables.get(table_id)) and not self._lease.is_in_doubt(now()):
            self.run(owned, Table.tick)

    def _reload(self, owned: OwnedTable, after: float = 0) -> None:
        """Drops the table and adopts it again: while Redis names us as its owner, no other replica will."""

        async def load_again() -> None:
            await asyncio.sleep(after)
            async with self._reload_slots:
                await self.locate(owned.id)

        self._drop(owned)
        self._background.start(load_again())

    def _drop(self, owned: OwnedTable) -> None:
        if not owned.dropped:
            owned.dropped = True
            self._close(owned)

    def _close(self, owned: OwnedTable) -> None:
        del self.tables[owned.id]
        self.alarms.cancel(owned.id)
        owned.close()


def _report_failure(table_id: str, error: Exception) -> None:
    metrics.BROKEN_TABLES.inc()
    # Not the error's text, which may name a tile.
    log.error(
        "a table failed",
        table=table_id,
        error=type(error).__name__,
        stack=traceback.format_tb(error.__traceback__),
    )
