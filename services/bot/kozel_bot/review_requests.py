"""Answers requests from NATS to review a round, for a waiting reader or in the background."""

import asyncio
from contextlib import suppress

from nats.aio.msg import Msg

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import RoundReview
from kozel_bot.worker import Priority, SearchWorker
from kozel_runtime.contracts.results import SET_ASIDE_COUNT
from kozel_runtime.contracts.subjects import (
    BACKGROUND_REVIEW_SECONDS,
    BACKGROUND_REVIEWS,
    FAILED_HEADER,
    REVIEW_SECONDS,
    REVIEWS,
)
from kozel_runtime.logs import log
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient
from kozel_runtime.tasks import BackgroundTasks

MAX_ROUNDS_AT_ONCE = 8
# Without a reply the caller assumes that the round has crashed a bot, so "too busy" must reach it in time.
_TO_REPLY_SECONDS = 10


class ReviewResponder:
    def __init__(self, nats: NatsClient, worker: SearchWorker) -> None:
        self._nats = nats
        self._worker = worker
        self._for_readers = BackgroundTasks()
        self._in_background = BackgroundTasks()
        self._one_at_a_time = asyncio.Lock()

    async def subscribe(self) -> None:
        await self._nats.first_connected.wait()
        for subject, take in ((REVIEWS, self._on_request), (BACKGROUND_REVIEWS, self._on_background_request)):
            await self._nats.client.subscribe(subject, queue="bots", cb=take, pending_msgs_limit=100)

    async def close(self) -> None:
        await self._for_readers.cancel()
        await self._in_background.cancel()

    async def _on_request(self, message: Msg) -> None:
        if len(self._for_readers) < MAX_ROUNDS_AT_ONCE:
            self._for_readers.start(self._answer_reader(message))
        else:
            await self._reply(message)

    async def _on_background_request(self, message: Msg) -> None:
        if not self._in_background and self._worker.can_spare(Priority.BACKGROUND):
            self._in_background.start(self._answer_in_background(message))
        else:
            await self._reply(message)

    async def _answer_reader(self, message: Msg) -> None:
        with suppress(TimeoutError):
            # Rounds are reviewed one at a time, so that under load the first ends before its time-out.
            async with asyncio.timeout(REVIEW_SECONDS), self._one_at_a_time:
                await self._answer(message, Priority.READER)

    async def _answer_in_background(self, message: Msg) -> None:
        try:
            async with asyncio.timeout(BACKGROUND_REVIEW_SECONDS - _TO_REPLY_SECONDS):
                await self._answer(message, Priority.BACKGROUND)
        except TimeoutError:
            await self._reply(message)

    async def _answer(self, message: Msg, priority: Priority) -> None:
        # The worker has to import numba first: importing it here would block the event loop.
        await self._worker.wait_until_warm()
        from kozel_bot.review import review_round

        review = RoundReview()
        try:
            steps = review_round(RoundToReview.FromString(message.data), review)
            await self._worker.run_steps(steps, priority)
        except Exception as error:
            log.error("a round cannot be reviewed", exc_info=error)
            SET_ASIDE_COUNT.labels("bot").inc()
            await self._reply(message, headers={FAILED_HEADER: "1"})
        else:
            await self._reply(message, review.SerializeToString())

    async def _reply(self, message: Msg, review: bytes = b"", headers: dict[str, str] | None = None) -> None:
        with suppress(*NATS_FAILURES):
            await self._nats.client.publish(message.reply, review, headers=headers)
