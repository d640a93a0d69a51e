"""Sends the bot's moves to the table service."""

from cachetools import LRUCache

from kozel.internal.v1.table_pb2 import PlayForBotRequest
from kozel.internal.v1.table_pb2_grpc import TableServiceStub
from kozel.v1.socket_pb2 import Answer
from kozel_api.refusal import RefusedError
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.rpc.client import RpcClient


class MoveSender:
    """Keeps a channel to each table replica that has lately taken a move."""

    def __init__(self, tables: TableClient) -> None:
        self._tables = tables
        self._replicas: dict[str, RpcClient[TableServiceStub]] = {}
        self._epochs: LRUCache[str, int] = LRUCache(maxsize=20_000)

    async def play(self, request: PlayForBotRequest) -> Answer:
        """Sends the move to the table's last known owner; if that fails, locates it and tries once more."""
        epoch = request.command.version.epoch
        if self._epochs.get(request.table_id) != epoch:
            # The table may have changed hands, and trying a frozen owner would cost the turn.
            self._tables.forget_owner(request.table_id)
            self._epochs[request.table_id] = epoch
        try:
            return await self._play_once(request)
        except RefusedError:
            return await self._play_once(request)

    async def close(self) -> None:
        while self._replicas:
            await self._replicas.popitem()[1].close()

    async def _play_once(self, request: PlayForBotRequest) -> Answer:
        address = await self._tables.owner_of(request.table_id)
        if address not in self._replicas:
            self._replicas[address] = self._tables.replica_at(address)
        replica = self._replicas[address]
        try:
            return (await replica.call(replica.stub.PlayForBot, request, seconds=2)).answer
        except RefusedError as refusal:
            self._tables.forget_owner(request.table_id, address)
            if refusal.is_passing and self._replicas.get(address) is replica:
                await self._replicas.pop(address).channel.close(grace=2)
            raise
