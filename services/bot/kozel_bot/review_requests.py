"""Answers requests from NATS to review a round."""

import asyncio
from contextlib import suppress

from nats.aio.msg import Msg

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import RoundReview
from kozel_bot.worker import SearchWorker
from kozel_runtime.contracts.results import SET_ASIDE_COUNT
from kozel_runtime.contracts.subjects import REVIEW_SECONDS, REVIEWS
from kozel_runtime.logs import log
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient
from kozel_runtime.tasks import BackgroundTasks

MAX_ROUNDS_AT_ONCE = 8


class ReviewResponder:
    def __init__(self, nats: NatsClient, worker: SearchWorker) -> None:
        self._nats = nats
        self._worker = worker
        self._background = BackgroundTasks()
        self._one_at_a_time = asyncio.Lock()

    async def subscribe(self) -> None:
        await self._nats.first_connected.wait()
        await self._nats.client.subscribe(REVIEWS, queue="bots", cb=self._on_request, pending_msgs_limit=100)

    async def close(self) -> None:
        await self._background.cancel()

    async def _on_request(self, message: Msg) -> None:
        if len(self._background) < MAX_ROUNDS_AT_ONCE:
            self._background.start(self._answer(message))
        else:
            await _reply(message, RoundReview())

    async def _answer(self, message: Msg) -> None:
        review = RoundReview()
        try:
            # One at a time, so that under load the first is done before its caller gives up.
            async with asyncio.timeout(REVIEW_SECONDS), self._one_at_a_time:
                review = await self._review(RoundToReview.FromString(message.data))
        except TimeoutError:
            return
        except Exception as error:
            log.error("a round cannot be reviewed", exc_info=error)
            SET_ASIDE_COUNT.labels("bot").inc()
        await _reply(message, review)

    async def _review(self, request: RoundToReview) -> RoundReview:
        # The worker has to import numba first: importing it here would block the event loop.
        await self._worker.wait_until_warm()
        from kozel_bot.review import review_round

        review = RoundReview()
        steps = review_round(request, review)
        while await self._worker.run_when_idle(lambda: next(steps, "done")) != "done":
            pass
        return review


async def _reply(message: Msg, review: RoundReview) -> None:
    with suppress(*NATS_FAILURES):
        await message.respond(review.SerializeToString())
