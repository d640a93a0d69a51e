from collections.abc import AsyncIterator, Callable
from contextlib import suppress

import grpc

from kozel.internal.v1.table_pb2 import Inbound, LinkRequest, Outbound
from kozel.internal.v1.table_pb2_grpc import TableServiceStub
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.streams import Batches, Silence
from kozel_runtime.tasks import first_to_end

_SILENCE_SECONDS = 2
# This sets the beat of a busy system: each batch is one script call, one sync and one batch back.
_LONGEST_GAP_SECONDS = 0.02


class TableLink:
    """The one stream to one table replica."""

    def __init__(self, address: str, replica: RpcClient[TableServiceStub]) -> None:
        self.address = address
        self.outbox: Batches[Inbound] = Batches(longest_gap=_LONGEST_GAP_SECONDS)
        self._replica = replica

    async def run(self, take: Callable[[Outbound], None]) -> None:
        """Returns when the stream has broken or fallen silent."""
        call = self._replica.stub.Link(self._requests(), metadata=self._replica.credentials)
        silence = Silence(_SILENCE_SECONDS)

        async def read() -> None:
            async for response in call:
                silence.heard()
                for item in response.items:
                    take(item)

        try:
            with suppress(grpc.RpcError):
                await first_to_end(read(), silence.wait())
        finally:
            self.outbox.close()
            call.cancel()
            await self._replica.close()

    async def _requests(self) -> AsyncIterator[LinkRequest]:
        async for batch in self.outbox:
            yield LinkRequest(items=batch)
