"""What tables say on NATS. No table ever waits for it."""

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

_MOST_WAITING = 5000
_RESULTS_AT_ONCE = 32


class Publisher:
    def __init__(self, events: NatsClient, store: Store) -> None:
        self._events = events
        self._store = store
        self._hints: asyncio.Queue[tuple[str, bytes, str]] = asyncio.Queue(_MOST_WAITING)
        self._results_waiting = asyncio.Event()

    def ask_bot(self, turn: BotTurn, trace: str) -> None:
        """A turn that gets lost costs only a little strength: the table then moves by itself."""
        with suppress(asyncio.QueueFull):
            self._hints.put_nowait((TURNS, turn.SerializeToString(), trace))

    def tell_score(self, score: RoundScore) -> None:
        with suppress(asyncio.QueueFull):
            self._hints.put_nowait((SCORES, score.SerializeToString(), ""))

    def results_are_waiting(self) -> None:
        self._results_waiting.set()

    async def publish_hints(self) -> None:
        """Turns and scores, which may be lost."""
        while True:
            subject, message, trace = await self._hints.get()
            if self._events.client.is_connected:
                with suppress(*NATS_FAILURES):
                    await self._events.client.publish(subject, message, headers=trace_headers(trace) or None)

    async def publish_results(self) -> None:
        """Any replica publishes any result, again and again until its consumers have confirmed it."""
        while True:
            self._results_waiting.clear()
            rest = 1
            try:
                rest = 1 if await self._publish_due() else 3
            except (RefusedError, *NATS_FAILURES) as error:
                log.debug("results must wait", reason=type(error).__name__)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._results_waiting.wait(), rest)

    async def _publish_due(self) -> bool:
        """Returns whether any result is unconfirmed."""
        waiting = await self._store.count_results()
        metrics.RESULTS_WAITING.set(waiting)
        if not waiting or not self._events.client.is_connected:
            return bool(waiting)
        await self._events.ensure(RESULTS_STREAM)
        while due := await self._store.take_results(_RESULTS_AT_ONCE):
            for result in due:
                await self._events.jetstream.publish(RESULTS, result.result, headers=_headers(result))
        return True


def _headers(result: DueResult) -> dict[str, str]:
    # Under a new id each time, or JetStream would drop it as a duplicate.
    headers = {Header.MSG_ID.value: f"{result.match_id}/{result.attempt}", **trace_headers(result.trace)}
    return headers | {REPEAT_HEADER: "1"} if result.attempt > 1 else headers
