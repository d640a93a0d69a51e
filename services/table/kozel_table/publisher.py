"""Publishes bot turns, absences, round scores and results on NATS. No table ever waits for it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from nats.js.api import Header

from kozel.internal.v1.events_pb2 import Absence, BotTurn, RoundScore
from kozel_api.refusal import RefusedError
from kozel_runtime.contracts.result_failures import ResultFailures
from kozel_runtime.contracts.result_packing import packed
from kozel_runtime.contracts.subjects import (
    ABSENCES,
    MORE_HEADER,
    REPEAT_HEADER,
    RESULTS,
    RESULTS_STREAM,
    SCORES,
    TURNS,
)
from kozel_runtime.jobs import idle, note_round
from kozel_runtime.pacing import Pace
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient, trace_headers
from kozel_runtime.tasks import wait_at_most
from kozel_table import metrics
from kozel_table.store import DueResult, Store

_MAX_QUEUED = 5000
_RESULTS_AT_ONCE = 128
# Under load, results and scores wait for up to this long, so that their consumers get them in batches.
_BETWEEN_RESULTS_SECONDS = 0.5
_BETWEEN_SCORES_SECONDS = 1


class Publisher:
    def __init__(self, nats: NatsClient, store: Store) -> None:
        self._nats = nats
        self._store = store
        self._turns: asyncio.Queue[tuple[bytes, str]] = asyncio.Queue(_MAX_QUEUED)
        self._absences: asyncio.Queue[bytes] = asyncio.Queue(_MAX_QUEUED)
        # Only each table's latest score is kept.
        self._scores: dict[str, RoundScore] = {}
        self._scores_waiting = asyncio.Event()
        self._results_waiting = asyncio.Event()
        self._has_stream = False
        self._failures = ResultFailures("publish")

    def ask_bot(self, turn: BotTurn, trace: str) -> None:
        """Queues a turn for the bot service. If it is lost, the table makes a fallback move by itself."""
        with suppress(asyncio.QueueFull):
            self._turns.put_nowait((turn.SerializeToString(), trace))

    def publish_absence(self, absence: Absence) -> None:
        with suppress(asyncio.QueueFull):
            self._absences.put_nowait(absence.SerializeToString())

    def publish_score(self, score: RoundScore) -> None:
        if len(self._scores) < _MAX_QUEUED:
            self._scores[score.table_id] = score
            self._scores_waiting.set()

    def wake_for_results(self) -> None:
        self._results_waiting.set()

    async def publish_turns(self) -> None:
        while True:
            await self._publish_or_drop(TURNS, *await idle(self._turns.get()))

    async def publish_absences(self) -> None:
        while True:
            await self._publish_or_drop(ABSENCES, await idle(self._absences.get()))

    async def publish_scores(self) -> None:
        pace = Pace(_BETWEEN_SCORES_SECONDS)
        while True:
            await idle(self._scores_waiting.wait())
            await pace.wait()
            self._scores_waiting.clear()
            scores, self._scores = self._scores, {}
            for score in scores.values():
                await self._publish_or_drop(SCORES, score.SerializeToString())

    async def publish_results(self) -> None:
        """Publishes every replica's results for ever, repeating each until its consumers confirm it."""
        pace = Pace(_BETWEEN_RESULTS_SECONDS)
        while True:
            note_round()
            self._results_waiting.clear()
            wait_seconds = 1
            try:
                wait_seconds = 1 if await self._publish_due() else 3
            except (RefusedError, *NATS_FAILURES) as error:
                self._has_stream = False
                self._failures.note(error)
            await wait_at_most(self._results_waiting, wait_seconds)
            if self._results_waiting.is_set():
                await pace.wait()

    async def _publish_or_drop(self, subject: str, message: bytes, trace: str = "") -> None:
        if self._nats.client.is_connected:
            with suppress(*NATS_FAILURES):
                await self._nats.client.publish(subject, message, headers=trace_headers(trace) or None)

    async def _publish_due(self) -> bool:
        """Publishes the results that are due, and returns whether any result is unconfirmed."""
        stream_error = await self._ensure_stream()
        while True:
            # Without the stream it only counts, so that no result's next attempt is put off for nothing.
            due, unconfirmed = await self._store.take_results(_RESULTS_AT_ONCE if self._has_stream else 0)
            metrics.RESULTS_WAITING.set(unconfirmed)
            if stream_error and unconfirmed:
                self._failures.note(stream_error)
            if due:
                await self._publish_batch(due)
            if len(due) < _RESULTS_AT_ONCE:
                return bool(unconfirmed)

    async def _ensure_stream(self) -> Exception | None:
        """Returns the reason why there is no stream to publish to, if there is none."""
        if not self._nats.client.is_connected:
            self._has_stream = False
            return ConnectionError("NATS cannot be reached")
        if not self._has_stream:
            try:
                await self._nats.ensure(RESULTS_STREAM)
            except NATS_FAILURES as error:
                return error
            self._has_stream = True
        return None

    async def _publish_batch(self, batch: Sequence[DueResult]) -> None:
        """Publishes results, and waits only for the last one's acknowledgement. Lost ones are repeated."""
        # An earlier release stored even the longest results unpacked.
        *others, last = (each._replace(result=packed(each.result)) for each in batch)
        for each in others:
            await self._nats.client.publish(RESULTS, each.result, headers=_headers(each) | {MORE_HEADER: "1"})
        await self._nats.jetstream.publish(RESULTS, last.result, headers=_headers(last))


def _headers(result: DueResult) -> dict[str, str]:
    # Each attempt has a new id, or JetStream would drop it as a duplicate.
    headers = {Header.MSG_ID.value: f"{result.match_id}/{result.attempt}", **trace_headers(result.trace)}
    return headers | {REPEAT_HEADER: "1"} if result.attempt > 1 else headers
