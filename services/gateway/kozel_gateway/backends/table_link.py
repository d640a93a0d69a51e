"""The gRPC stream that carries all of this gateway's commands and frames for one table replica."""

from collections.abc import AsyncIterator, Callable

from kozel.internal.v1.table_pb2 import Inbound, LinkRequest, LinkResponse, Outbound
from kozel.internal.v1.table_pb2_grpc import TableServiceStub
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.streams import Batches, read_stream

_SILENCE_SECONDS = 2
# Under load this is the time between batches: each costs one script call, one sync and one batch back.
_LONGEST_GAP_SECONDS = 0.02


class TableLink:
    def __init__(self, address: str, replica: RpcClient[TableServiceStub]) -> None:
        self.address = address
        self.outbox: Batches[Inbound] = Batches(longest_gap=_LONGEST_GAP_SECONDS)
        self._replica = replica

    async def run(self, deliver: Callable[[Outbound], None]) -> None:
        """Sends the outbox and delivers what comes back, until the stream breaks or falls silent."""
        call = self._replica.stub.Link(self._requests(), metadata=self._replica.credentials)

        def on_batch(response: LinkResponse) -> None:
            for item in response.items:
                deliver(item)

        try:
            await read_stream(call, on_batch, silence_seconds=_SILENCE_SECONDS)
        finally:
            self.outbox.close()
            call.cancel()
            await self._replica.close()

    async def _requests(self) -> AsyncIterator[LinkRequest]:
        async for batch in self.outbox:
            yield LinkRequest(items=batch)
