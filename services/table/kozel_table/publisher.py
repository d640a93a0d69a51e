"""Publishes bot turns, round scores and results on NATS. No table ever waits for it."""

import asyncio
from contextlib import suppress

from nats.js.api import Header

from kozel.internal.v1.events_pb2 import BotTurn, RoundScore
from kozel_api.refusal import RefusedError
from kozel_runtime.contracts.subjects import REPEAT_HEADER, RESULTS, RESULTS_STREAM, SCORES, TURNS
from kozel_runtime.logs import log
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient, trace_headers
from kozel_table import metrics
from kozel_table.store import DueResult, Store

_MAX_QUEUED = 5000
_RESULTS_AT_ONCE = 32


class Publisher:
    def __init__(self, nats: NatsClient, store: Store) -> None:
        self._nats = nats
        self._store = store
        self._best_effort: asyncio.Queue[tuple[str, bytes, str]] = asyncio.Queue(_MAX_QUEUED)
        self._results_waiting = asyncio.Event()

    def ask_bot(self, turn: BotTurn, trace: str) -> None:
        """Queues a turn for the bot service. If it is lost, the table makes a fallback move by itself."""
        with suppress(asyncio.QueueFull):
            self._best_effort.put_nowait((TURNS, turn.SerializeToString(), trace))

    def publish_score(self, score: RoundScore) -> None:
        with suppress(asyncio.QueueFull):
            self._best_effort.put_nowait((SCORES, score.SerializeToString(), ""))

    def wake_for_results(self) -> None:
        self._results_waiting.set()

    async def publish_turns_and_scores(self) -> None:
        """Publishes queued turns and scores for ever. They are dropped while NATS is down."""
        while True:
            subject, message, trace = await self._best_effort.get()
            if self._nats.client.is_connected:
                with suppress(*NATS_FAILURES):
                    await self._nats.client.publish(subject, message, headers=trace_headers(trace) or None)

    async def publish_results(self) -> None:
        """Publishes every replica's results for ever, repeating each until its consumers confirm it."""
        while True:
            self._results_waiting.clear()
            wait_seconds = 1
            try:
                wait_seconds = 1 if await self._publish_due() else 3
            except (RefusedError, *NATS_FAILURES) as error:
                log.debug("results must wait", reason=type(error).__name__)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._results_waiting.wait(), wait_seconds)

    async def _publish_due(self) -> bool:
        """Publishes the results that are due, and returns whether any result is unconfirmed."""
        waiting = await self._store.count_results()
        metrics.RESULTS_WAITING.set(waiting)
        if not waiting or not self._nats.client.is_connected:
            return bool(waiting)
        await self._nats.ensure(RESULTS_STREAM)
        while due := await self._store.take_results(_RESULTS_AT_ONCE):
            for result in due:
                await self._nats.jetstream.publish(RESULTS, result.result, headers=_headers(result))
        return True


def _headers(result: DueResult) -> dict[str, str]:
    # Under a new id each time, or JetStream would drop it as a duplicate.
    headers = {Header.MSG_ID.value: f"{result.match_id}/{result.attempt}", **trace_headers(result.trace)}
    return headers | {REPEAT_HEADER: "1"} if result.attempt > 1 else headers
