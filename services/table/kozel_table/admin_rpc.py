"""The gRPC methods behind `kozel admin`: listing, inspecting and ending tables, and maintenance."""

import asyncio

from kozel.internal.v1 import admin_pb2 as pb
from kozel.internal.v1.admin_pb2_grpc import AdminServiceServicer
from kozel_api.refusal import not_found
from kozel_runtime.logs import log
from kozel_runtime.rpc.metadata import Context
from kozel_table.replica import Replica
from kozel_table.store import ROOM_HOLDS_MS, Store
from kozel_table.wall_clock import now


class AdminService(AdminServiceServicer):
    def __init__(self, replica: Replica, store: Store) -> None:
        self._replica = replica
        self._store = store

    async def ListTables(self, request: pb.ListTablesRequest, context: Context) -> pb.ListTablesResponse:
        return pb.ListTablesResponse(tables=await self._store.list_tables())

    async def InspectTable(
        self, request: pb.InspectTableRequest, context: Context
    ) -> pb.InspectTableResponse:
        if owned := self._replica.tables.get(request.table_id):
            view = owned.table.views.view(None, now())
            await self._replica.journal.flush()
            if not owned.dropped:
                return pb.InspectTableResponse(view=view)
        raise not_found("table on this replica")

    async def EndTable(self, request: pb.EndTableRequest, context: Context) -> pb.EndTableResponse:
        awarded_to = request.awarded_to if request.HasField("awarded_to") else None
        await self._replica.run_and_store(
            request.table_id, lambda table, at: table.stop(at, request.stopped_by, awarded_to)
        )
        # With no stopper, it is a practice match that has given way to one with people.
        if request.stopped_by:
            log.warning("a match was ended by an operator or a tournament", table=request.table_id)
        return pb.EndTableResponse()

    async def Maintenance(self, request: pb.MaintenanceRequest, context: Context) -> pb.MaintenanceResponse:
        if request.HasField("on"):
            await self._store.set_maintenance(request.on)
            log.warning("an operator switched maintenance", on=request.on)
            if request.on:
                # Lobbies cache that there is room. After this wait, none of them seats anybody.
                await asyncio.sleep(ROOM_HOLDS_MS / 1000)
        on, live_tables = await self._store.site_state()
        return pb.MaintenanceResponse(on=on, live_tables=live_tables)
