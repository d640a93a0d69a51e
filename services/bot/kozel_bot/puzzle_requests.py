"""Answers requests from NATS to look for a puzzle in a round. All the bot's other work goes first."""

import asyncio
from contextlib import suppress

from nats.aio.msg import Msg

from kozel.internal.v1.puzzle_store_pb2 import MinedRound, RoundToMine
from kozel_bot import metrics
from kozel_bot.worker import Priority, SearchWorker
from kozel_runtime.contracts.results import SET_ASIDE_COUNT
from kozel_runtime.contracts.subjects import PUZZLE_SEARCH_SECONDS, PUZZLE_SEARCHES
from kozel_runtime.logs import log
from kozel_runtime.stores.nats import NATS_FAILURES, NatsClient
from kozel_runtime.tasks import BackgroundTasks

# "Too busy" has to reach the caller while it still waits.
_SEARCH_SECONDS = PUZZLE_SEARCH_SECONDS - 10


class PuzzleResponder:
    def __init__(self, nats: NatsClient, worker: SearchWorker) -> None:
        self._nats = nats
        self._worker = worker
        self._under_way = BackgroundTasks()

    async def subscribe(self) -> None:
        await self._nats.first_connected.wait()
        await self._nats.client.subscribe(
            PUZZLE_SEARCHES, queue="bots", cb=self._on_request, pending_msgs_limit=100
        )

    async def close(self) -> None:
        await self._under_way.cancel()

    async def _on_request(self, message: Msg) -> None:
        if not self._under_way and self._worker.can_spare(Priority.PUZZLES):
            self._under_way.start(self._answer(message))
        else:
            await _reply(message, MinedRound(), "too_busy")

    async def _answer(self, message: Msg) -> None:
        # Importing numba would block the event loop, but by now the worker's thread has done it.
        from kozel_bot.puzzles.played_rounds import mine_round

        mined = MinedRound()
        try:
            async with asyncio.timeout(_SEARCH_SECONDS):
                steps = mine_round(RoundToMine.FromString(message.data), mined)
                await self._worker.run_steps(steps, Priority.PUZZLES)
        except TimeoutError:
            await _reply(message, MinedRound(), "too_busy")
        except Exception as error:
            log.error("a round cannot be searched for puzzles", exc_info=error)
            SET_ASIDE_COUNT.labels("bot").inc()
            # The round is reported as done, since it would fail again and hold up the rounds after it.
            await _reply(message, MinedRound(done=True), "failed")
        else:
            await _reply(message, mined, "found" if mined.puzzles else "none")


async def _reply(message: Msg, mined: MinedRound, outcome: str) -> None:
    metrics.PUZZLE_SEARCHES.labels(outcome).inc()
    with suppress(*NATS_FAILURES):
        await message.respond(mined.SerializeToString())
