"""The gRPC stream that carries all of this gateway's commands and frames for one table replica."""

from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any, cast

from kozel.internal.v1.table_pb2 import LinkRequest, LinkResponse, Outbound
from kozel.internal.v1.table_pb2_grpc import TableServiceStub
from kozel_runtime.pacing import Gap
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.streams import Batches, read_stream

# This detects a replica whose event loop hangs. One that is dead, frozen or cut off loses its connection
# sooner. A shorter time would make one that is only busy attach everybody again.
_SILENCE_SECONDS = 4
_CONNECT_SECONDS = 1


class TableLink:
    def __init__(self, address: str, replica: RpcClient[TableServiceStub], gap: Gap) -> None:
        self.address = address
        # Each item has the fields of an Inbound, which is cheaper to build in its batch than to copy into it.
        self.outbox: Batches[dict[str, Any]] = Batches(gap=gap)
        self._replica = replica

    async def run(self, deliver: Callable[[Iterable[Outbound]], None]) -> None:
        """Sends the outbox and delivers what comes back, until the stream breaks or falls silent."""
        try:
            if await self._replica.connect(_CONNECT_SECONDS):
                await self._stream(deliver)
        finally:
            self.outbox.close()
            await self._replica.close()

    async def _stream(self, deliver: Callable[[Iterable[Outbound]], None]) -> None:
        call = self._replica.stub.Link(self._requests(), metadata=self._replica.credentials)

        def on_batch(response: LinkResponse) -> None:
            deliver(response.items)

        try:
            await read_stream(call, on_batch, silence_seconds=_SILENCE_SECONDS)
        finally:
            call.cancel()

    async def _requests(self) -> AsyncIterator[LinkRequest]:
        async for batch in self.outbox:
            yield LinkRequest(items=cast(Any, batch))
