"""Consumes the results of finished matches from JetStream, for the rating service and the lobby."""

import asyncio
from collections.abc import Awaitable, Callable

from nats.aio.msg import Msg
from opentelemetry.trace import SpanKind
from prometheus_client import Counter, Gauge

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.internal.v1.table_pb2 import ConfirmResultRequest
from kozel_api.refusal import RefusedError
from kozel_runtime import tracing
from kozel_runtime.contracts.subjects import RESULTS, RESULTS_STREAM, SET_ASIDE, SET_ASIDE_STREAM
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.logs import log
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient

SET_ASIDE_COUNT = Counter(
    "kozel_messages_set_aside", "Messages that a consumer could not handle.", ["consumer"]
)
LAG = Gauge(
    "kozel_consumer_lag", "Results in the stream that the consumer has not finished with.", ["consumer"]
)


class ResultConsumer:
    """A result may come any number of times, so `store` must be idempotent by match id."""

    def __init__(
        self,
        name: str,
        events: NatsClient,
        tables: TableClient,
        store: Callable[[MatchResult], Awaitable[None]],
    ) -> None:
        self._name = name
        self._events = events
        self._tables = tables
        self._store = store
        SET_ASIDE_COUNT.labels(name)

    async def run(self) -> None:
        await self._events.first_connected.wait()
        while True:
            try:
                await self._consume()
            except NATS_FAILURES as error:
                log.debug("the results' consumer starts again", reason=type(error).__name__)
                await asyncio.sleep(0.5)

    async def _consume(self) -> None:
        """Creates the stream and the consumer if missing, and handles results until either vanishes."""
        await self._events.ensure(RESULTS_STREAM)
        jetstream, stream = self._events.jetstream, RESULTS_STREAM.name or ""
        # `pull_subscribe` would leave a consumer that is there with an earlier release's settings.
        await jetstream.add_consumer(
            stream, durable_name=self._name, filter_subject=RESULTS, ack_wait=10, max_ack_pending=256
        )
        subscription = await jetstream.pull_subscribe_bind(self._name, stream)
        try:
            while True:
                info = await subscription.consumer_info()
                LAG.labels(self._name).set((info.num_pending or 0) + (info.num_ack_pending or 0))
                try:
                    messages = await subscription.fetch(16, timeout=3)
                except TimeoutError:
                    continue
                for message in messages:
                    parent = (message.headers or {}).get(tracing.HEADER, "")
                    with tracing.span_under(parent, RESULTS, SpanKind.CONSUMER):
                        await self._handle(message)
        finally:
            if self._events.client.is_connected or self._events.client.is_reconnecting:
                await subscription.unsubscribe()

    async def _handle(self, message: Msg) -> None:
        try:
            result = MatchResult.FromString(message.data)
            await self._store(result)
            confirmation = ConfirmResultRequest(match_id=result.summary.match_id, consumer=self._name)
            await self._tables.call(self._tables.stub.ConfirmResult, confirmation)
        except Exception as error:
            if isinstance(error, RefusedError) and error.is_passing:
                await message.nak(delay=1)
                return
            log.exception("a result is set aside")
            await self._events.ensure(SET_ASIDE_STREAM)
            await self._events.jetstream.publish(f"{SET_ASIDE}.{self._name}", message.data)
            SET_ASIDE_COUNT.labels(self._name).inc()
        await message.ack()
