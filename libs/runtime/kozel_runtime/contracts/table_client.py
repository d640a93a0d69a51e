"""The client of the table service, which all the other services call."""

import asyncio

from cachetools import TTLCache

from kozel.internal.v1.table_pb2 import LocateRequest
from kozel.internal.v1.table_pb2_grpc import TableServiceStub
from kozel_runtime.rpc.client import Keepalive, RpcClient
from kozel_runtime.service import Service
from kozel_runtime.settings import CallsTable

# It is shorter than a lease, so that nobody is still calling a frozen replica when its tables move.
_KEEPALIVE = Keepalive(silence_ms=1000, answer_ms=1500)


class TableClient(RpcClient[TableServiceStub]):
    """Calls any replica, and finds the one that owns a table."""

    def __init__(self, service: Service, settings: CallsTable) -> None:
        super().__init__("table", settings.table_target, TableServiceStub, settings, keepalive=_KEEPALIVE)
        self._settings = settings
        self._owners: TTLCache[str, str] = TTLCache(maxsize=20_000, ttl=120)
        self._lookups: dict[str, asyncio.Task[str]] = {}
        # When a replica dies, all its tables are asked for at once.
        self._lookup_slots = asyncio.Semaphore(32)
        service.on_stop(self.close)

    async def owner_of(self, table_id: str) -> str:
        """Returns the owner's address, perhaps from a cache. Call `forget_owner` if it proves wrong."""
        if address := self._owners.get(table_id):
            return address
        if table_id not in self._lookups:
            self._lookups[table_id] = lookup = asyncio.create_task(self._locate(table_id))
            lookup.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._lookups[table_id])

    def forget_owner(self, table_id: str, address: str | None = None) -> None:
        """Forgets the table's owner, unless it is by now known to be another than `address`."""
        if address in (None, self._owners.get(table_id)):
            self._owners.pop(table_id, None)

    def forget_replica(self, address: str) -> None:
        """Forgets every table of a replica that cannot be reached."""
        for table_id in list(self._owners):
            self.forget_owner(table_id, address)

    def replica_at(self, address: str) -> RpcClient[TableServiceStub]:
        """Returns a new client of one replica, which the caller must close."""
        return RpcClient(
            "table", address, TableServiceStub, self._settings, balanced=False, keepalive=_KEEPALIVE
        )

    async def _locate(self, table_id: str) -> str:
        try:
            async with self._lookup_slots:
                located = await self.call(self.stub.Locate, LocateRequest(table_id=table_id), seconds=1)
        finally:
            del self._lookups[table_id]
        self._owners[table_id] = located.address
        return located.address
