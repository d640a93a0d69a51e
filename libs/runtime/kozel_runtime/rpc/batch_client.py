"""Makes unary calls one by one while few are in flight, and together once many are."""

import asyncio
import time
from functools import cache
from typing import Any

import grpc

from kozel.internal.v1.batch_pb2 import BatchedCall, BatchedReply, CallManyRequest
from kozel.internal.v1.batch_pb2_grpc import BatchServiceStub
from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.metadata import Caller, metadata_for
from kozel_runtime.tasks import BackgroundTasks

# With so many in flight, a call would wait in the service for longer than it waits here.
BUSY_CALLS = 16
_GATHER_SECONDS = 0.03
_OLD_SERVER_SECONDS = 30

# Its result is None if the call must be repeated outside a batch.
_Answer = asyncio.Future[BatchedReply | None]


class BatchClient:
    """Makes calls with small, encoded requests. Its user must limit how many are in flight."""

    def __init__(self, client: RpcClient[Any], seconds: float) -> None:
        self._client = client
        self._seconds = seconds
        self._call_many = BatchServiceStub(client.channel).CallMany
        self._unary = cache(client.channel.unary_unary)
        self._in_flight = 0
        self._gathered: list[tuple[BatchedCall, _Answer]] = []
        self._unbatched_until = 0.0
        self._background = BackgroundTasks()

    async def call(self, method: str, request: bytes, caller: Caller) -> bytes:
        """Returns the response. Raises as `RpcClient.call` does."""
        self._in_flight += 1
        try:
            if self._in_flight > BUSY_CALLS and time.monotonic() >= self._unbatched_until:
                call = BatchedCall(method=method, request=request, metadata=dict(metadata_for(caller)))
                if reply := await self._gather(call):
                    if reply.HasField("error"):
                        raise RefusedError.of(reply.error)
                    return reply.response
            return await self.call_alone(method, request, caller)
        finally:
            self._in_flight -= 1

    async def call_alone(self, method: str, request: bytes, caller: Caller) -> bytes:
        response: bytes = await self._client.call(
            self._unary(method), request, caller=caller, seconds=self._seconds
        )
        return response

    async def _gather(self, call: BatchedCall) -> BatchedReply | None:
        answer: _Answer = asyncio.get_running_loop().create_future()
        if not self._gathered:
            self._background.start(self._send_soon())
        self._gathered.append((call, answer))
        return await asyncio.shield(answer)

    async def _send_soon(self) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        gathered, self._gathered = self._gathered, []
        request = CallManyRequest(calls=[call for call, _ in gathered])
        rest: BatchedReply | None = BatchedReply(error=unavailable(f"the {self._client.name} service").error)
        try:
            async for response in self._call_many(
                request, metadata=self._client.credentials, timeout=self._seconds
            ):
                for reply in response.replies:
                    gathered[reply.call][1].set_result(reply)
        except grpc.aio.AioRpcError as failure:
            if failure.code() is grpc.StatusCode.UNIMPLEMENTED:
                self._unbatched_until = time.monotonic() + _OLD_SERVER_SECONDS
            # Every call is safe to repeat, and a repeat goes to the next replica.
            if failure.code() is not grpc.StatusCode.DEADLINE_EXCEEDED:
                rest = None
        finally:
            for _, answer in gathered:
                if not answer.done():
                    answer.set_result(rest)
