"""Answers the unary calls that a busy caller has sent together."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from typing import Any

from kozel.internal.v1.batch_pb2 import BatchedCall, BatchedReply, CallManyRequest, CallManyResponse
from kozel.internal.v1.batch_pb2_grpc import BatchServiceServicer
from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime.rpc.metadata import Context

# Takes an encoded request, and returns an encoded response or raises RefusedError.
Method = Callable[[bytes, Any], Awaitable[bytes]]

_GATHER_SECONDS = 0.02
_FULL_BYTES = 1 << 20


class BatchService(BatchServiceServicer):
    def __init__(self, methods: Mapping[str, Method]) -> None:
        self._methods = methods

    async def CallMany(self, request: CallManyRequest, context: Context) -> AsyncIterator[CallManyResponse]:
        pending = {asyncio.create_task(self._reply(*call)) for call in enumerate(request.calls)}
        try:
            while pending:
                done, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
                if pending:
                    soon_after, pending = await asyncio.wait(pending, timeout=_GATHER_SECONDS)
                    done |= soon_after
                for response in _packed(task.result() for task in done):
                    yield response
        finally:
            for task in pending:
                task.cancel()

    async def _reply(self, number: int, call: BatchedCall) -> BatchedReply:
        try:
            # A newer caller may know methods that this replica does not.
            if (method := self._methods.get(call.method)) is None:
                raise unavailable(call.method)
            return BatchedReply(call=number, response=await method(call.request, _BatchedContext(call)))
        except RefusedError as refusal:
            return BatchedReply(call=number, error=refusal.error)


class _BatchedContext:
    """Stands in for gRPC's context, of which a servicer reads only the metadata."""

    def __init__(self, call: BatchedCall) -> None:
        self._metadata = tuple(call.metadata.items())

    def invocation_metadata(self) -> tuple[tuple[str, str], ...]:
        return self._metadata


def _packed(replies: Iterable[BatchedReply]) -> list[CallManyResponse]:
    """Packs the replies so that a response is no more than one reply over `_FULL_BYTES`."""
    responses, size = [], _FULL_BYTES
    for reply in replies:
        if size >= _FULL_BYTES:
            responses.append(CallManyResponse())
            size = 0
        responses[-1].replies.append(reply)
        size += len(reply.response)
    return responses
