"""Consumes the results of finished matches from JetStream in batches, for rating and the lobby."""

import asyncio
import time
import zlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from google.protobuf.message import DecodeError
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from opentelemetry.trace import SpanKind
from prometheus_client import Counter, Gauge

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.internal.v1.table_pb2 import ConfirmResultRequest
from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime import tracing
from kozel_runtime.contracts.result_failures import ResultFailures
from kozel_runtime.contracts.result_packing import unpacked
from kozel_runtime.contracts.subjects import MORE_HEADER, RESULTS, RESULTS_STREAM, SET_ASIDE, SET_ASIDE_STREAM
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.jobs import idle, note_round
from kozel_runtime.logs import log
from kozel_runtime.pacing import Pace
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient
from kozel_runtime.tasks import first_to_end, periodic

SET_ASIDE_COUNT = Counter(
    "kozel_messages_set_aside", "Messages that a consumer could not handle.", ["consumer"]
)
LAG = Gauge(
    "kozel_consumer_lag", "Results in the stream that the consumer has not finished with.", ["consumer"]
)
REPLICAS_MISSING = Gauge(
    "kozel_stream_replicas_missing", "Replicas that a NATS stream should have, and has not.", ["stream"]
)

MAX_BATCH = 128
_MAX_UNACKNOWLEDGED = 1024
_FETCH_SECONDS = 3
# Results that were published together reach a waiting consumer one by one, or go to another replica.
_REST_OF_BATCH_SECONDS = 0.05
# No player waits for a confirmation, but without one the result is published again after 3 s.
_CONFIRM_SECONDS = 1.5
_CHECK_REPLICAS_SECONDS = 15
_CATCH_UP_SECONDS = 5


class _Delivery(NamedTuple):
    message: Msg
    result: MatchResult


class ResultConsumer:
    """Hands results to `store` in the order of the stream, then confirms and acknowledges them.

    `store` must take all of a batch or none. A result may come any number of times, even in one batch, so it
    must also be idempotent by match id.
    """

    def __init__(
        self,
        name: str,
        events: NatsClient,
        tables: TableClient,
        store: Callable[[Sequence[MatchResult]], Awaitable[None]],
    ) -> None:
        self._name = name
        self._events = events
        self._tables = tables
        self._store = store
        self._unconfirmed: list[_Delivery] = []
        self._has_unconfirmed = asyncio.Event()
        self._consume_failures = ResultFailures("consume")
        self._store_failures = ResultFailures("store")
        self._confirm_failures = ResultFailures("confirm")
        SET_ASIDE_COUNT.labels(name)

    async def run(self) -> None:
        await self._events.first_connected.wait()
        loops = (self._keep_consuming, self._confirm_at_pace, self._watch_stream_replicas)
        # A TaskGroup would cancel only once, and then wait for ever if that is swallowed.
        await first_to_end(*(periodic(0, loop) for loop in loops))

    async def _keep_consuming(self) -> None:
        while True:
            try:
                await self._consume()
            except NATS_FAILURES as error:
                self._consume_failures.note(error, "nats")
                await asyncio.sleep(0.5)

    async def catch_up(self) -> None:
        """Waits until each result that is in the stream now has been stored, or raises UNAVAILABLE."""
        jetstream, stream = self._events.jetstream, RESULTS_STREAM.name or ""
        with suppress(*NATS_FAILURES):
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                await self._events.first_connected.wait()
                last = (await jetstream.stream_info(stream)).state.last_seq
                while True:
                    info = await jetstream.consumer_info(stream, self._name)
                    is_idle = not (info.num_pending or info.num_ack_pending)
                    if is_idle or (info.ack_floor and info.ack_floor.stream_seq >= last):
                        return
                    await asyncio.sleep(0.25)
        raise unavailable("the end of the results in NATS", dependency="nats")

    async def _watch_stream_replicas(self) -> None:
        while True:
            for stream in (RESULTS_STREAM, SET_ASIDE_STREAM):
                # A NATS that does not answer is reported by the loop that consumes.
                with suppress(*NATS_FAILURES):
                    REPLICAS_MISSING.labels(stream.name).set(await self._events.replicate(stream))
            await idle(asyncio.sleep(_CHECK_REPLICAS_SECONDS))

    async def _consume(self) -> None:
        """Creates the stream and the consumer if missing, and handles results until either vanishes."""
        await self._events.ensure(RESULTS_STREAM)
        jetstream, stream = self._events.jetstream, RESULTS_STREAM.name or ""
        # `pull_subscribe` would leave a consumer that is there with an earlier release's settings.
        await jetstream.add_consumer(
            stream,
            durable_name=self._name,
            filter_subject=RESULTS,
            ack_wait=10,
            max_ack_pending=_MAX_UNACKNOWLEDGED,
        )
        subscription = await jetstream.pull_subscribe_bind(self._name, stream)
        try:
            while True:
                info = await subscription.consumer_info()
                LAG.labels(self._name).set((info.num_pending or 0) + (info.num_ack_pending or 0))
                until = time.monotonic() + _FETCH_SECONDS
                while time.monotonic() < until and (messages := await _fetch(subscription)):
                    await self._handle(messages)
        finally:
            if self._events.client.is_connected or self._events.client.is_reconnecting:
                await subscription.unsubscribe()

    async def _handle(self, messages: Sequence[Msg]) -> None:
        batch = []
        for message in messages:
            try:
                batch.append(_Delivery(message, unpacked(message.data)))
            except (DecodeError, zlib.error, UnicodeDecodeError):
                await self._set_aside(message)
        await self._store_or_split(batch)
        if len(self._unconfirmed) >= MAX_BATCH:
            await self._confirm()

    async def _store_or_split(self, batch: Sequence[_Delivery]) -> None:
        """Stores the batch. If it fails, finds the result at fault by halves, and sets that one aside."""
        if not batch:
            return
        try:
            with _spans_of(batch):
                await self._store([each.result for each in batch])
        except Exception as error:
            if isinstance(error, RefusedError) and error.is_passing:
                self._store_failures.note(error)
                # Rated results wait while the ratings are recomputed, and must not hold up the others.
                rated = [each for each in batch if each.result.summary.rated]
                await _redeliver_later(rated or batch)
                if rated:
                    await self._store_or_split([each for each in batch if not each.result.summary.rated])
            elif len(batch) == 1:
                await self._set_aside(batch[0].message)
            else:
                await self._store_or_split(batch[: len(batch) // 2])
                await self._store_or_split(batch[len(batch) // 2 :])
        else:
            self._unconfirmed += batch
            self._has_unconfirmed.set()

    async def _set_aside(self, message: Msg) -> None:
        log.exception("a result is set aside")
        await self._events.ensure(SET_ASIDE_STREAM)
        await self._events.jetstream.publish(f"{SET_ASIDE}.{self._name}", message.data)
        SET_ASIDE_COUNT.labels(self._name).inc()
        await message.ack()

    async def _confirm_at_pace(self) -> None:
        pace = Pace(_CONFIRM_SECONDS)
        while True:
            await idle(self._has_unconfirmed.wait())
            await pace.wait()
            try:
                await self._confirm()
            except NATS_FAILURES as error:
                self._confirm_failures.note(error)

    async def _confirm(self) -> None:
        """Tells the table service what has been stored. If that fails, the results come again."""
        batch, self._unconfirmed = self._unconfirmed, []
        self._has_unconfirmed.clear()
        ids = [each.result.summary.match_id for each in batch]
        try:
            with _spans_of(batch):
                while ids:
                    request = ConfirmResultRequest(
                        consumer=self._name, match_id=ids[0], more_match_ids=ids[1:]
                    )
                    response = await self._tables.call(self._tables.stub.ConfirmResult, request)
                    ids = [] if response.confirmed_all else ids[1:]
        except RefusedError as error:
            self._confirm_failures.note(error)
            await _redeliver_later(batch)
        else:
            for each in batch:
                await each.message.ack()


async def _fetch(subscription: JetStreamContext.PullSubscription) -> list[Msg]:
    """Returns the next batch, which is empty if nothing comes for a while."""
    note_round()
    messages: list[Msg] = []
    with suppress(TimeoutError):
        # A fetch of several may hold the first until its time is up, or return none without raising.
        fetched = await subscription.fetch(1, timeout=_FETCH_SECONDS)
        while fetched:
            messages += fetched
            if len(messages) >= MAX_BATCH or not _has_more_after(messages[-1]):
                break
            fetched = await subscription.fetch(MAX_BATCH - len(messages), timeout=_REST_OF_BATCH_SECONDS)
    return messages


def _has_more_after(message: Msg) -> bool:
    return MORE_HEADER in (message.headers or {}) or message.metadata.num_pending > 0


async def _redeliver_later(batch: Sequence[_Delivery]) -> None:
    for each in batch:
        await each.message.nak(delay=1)


@contextmanager
def _spans_of(batch: Sequence[_Delivery]) -> Iterator[None]:
    """Continues the trace of each result that has one. Calls made meanwhile join the last."""
    with ExitStack() as spans:
        for each in batch:
            if parent := (each.message.headers or {}).get(tracing.HEADER):
                spans.enter_context(tracing.span_under(parent, RESULTS, SpanKind.CONSUMER))
        yield
