"""Calls the services' internal gRPC methods for `kozel admin`."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from kozel.internal.v1 import admin_pb2 as pb
from kozel.internal.v1.admin_pb2_grpc import AdminServiceStub
from kozel.internal.v1.lobby_pb2 import SetModeratorRequest
from kozel.internal.v1.lobby_pb2_grpc import DirectoryServiceStub
from kozel.internal.v1.rating_pb2 import RecomputeRequest, RecomputeResponse
from kozel.internal.v1.rating_pb2_grpc import LedgerServiceStub
from kozel.internal.v1.table_pb2 import LocateRequest
from kozel.internal.v1.table_pb2_grpc import TableServiceStub
from kozel.v1.player_pb2 import Player
from kozel.v1.table_pb2 import STOPPER_OPERATOR, TableView
from kozel_api.refusal import RefusedError
from kozel_cli.options import read_settings
from kozel_cli.stack.folder import DataFolder
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.settings import CallsLobby, CallsRating, CallsTable

T = TypeVar("T")


class Settings(CallsTable, CallsLobby, CallsRating):
    pass


class AdminClient:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.any_replica = RpcClient("table", settings.table_target, AdminServiceStub, settings)

    async def list_tables(self) -> list[pb.LiveTable]:
        peer = self.any_replica
        return list((await peer.call(peer.stub.ListTables, pb.ListTablesRequest())).tables)

    async def inspect(self, table_id: str) -> TableView:
        async with self._owner_of(table_id) as owner:
            return (await owner.call(owner.stub.InspectTable, pb.InspectTableRequest(table_id=table_id))).view

    async def end(self, table_id: str) -> None:
        async with self._owner_of(table_id) as owner:
            request = pb.EndTableRequest(table_id=table_id, stopped_by=STOPPER_OPERATOR)
            await owner.call(owner.stub.EndTable, request)

    async def maintenance(self, on: bool | None) -> pb.MaintenanceResponse:
        peer = self.any_replica
        return await peer.call(peer.stub.Maintenance, pb.MaintenanceRequest(on=on))

    async def set_moderator(self, name: str, *, on: bool) -> Player:
        async with RpcClient(
            "lobby", self._settings.lobby_target, DirectoryServiceStub, self._settings
        ) as lobby:
            return (await lobby.call(lobby.stub.SetModerator, SetModeratorRequest(name=name, on=on))).player

    async def recompute(self) -> RecomputeResponse:
        async with RpcClient(
            "rating", self._settings.rating_target, LedgerServiceStub, self._settings
        ) as rating:
            return await rating.call(rating.stub.Recompute, RecomputeRequest(), seconds=86_400)

    @asynccontextmanager
    async def _owner_of(self, table_id: str) -> AsyncIterator[RpcClient[AdminServiceStub]]:
        locate = TableServiceStub(self.any_replica.channel).Locate
        located = await self.any_replica.call(locate, LocateRequest(table_id=table_id))
        async with RpcClient("table", located.address, AdminServiceStub, self._settings) as owner:
            yield owner


def run(data: Path | None, call: Callable[[AdminClient], Awaitable[T]]) -> T:
    """Makes a call to the running site and returns its result, or exits with a message if it is refused."""

    async def connect_and_call(settings: Settings) -> T:
        admin_client = AdminClient(settings)
        async with admin_client.any_replica:
            return await call(admin_client)

    try:
        return asyncio.run(connect_and_call(_settings(data)))
    except RefusedError as refusal:
        sys.exit(f"kozel admin: {refusal.error.message}")


def _settings(data: Path | None) -> Settings:
    if data is not None or "KOZEL_TABLE_TARGET" not in os.environ:
        folder = DataFolder.chosen(data)
        try:
            os.environ.update(json.loads(folder.manifest.read_text())["environment"])
        except OSError:
            sys.exit(
                f"kozel admin: no `kozel up` of yours is running on {folder.path}. "
                "Name its folder with --data, or run this where a gateway's settings are."
            )
    return read_settings("admin", Settings)
