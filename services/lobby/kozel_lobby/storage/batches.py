"""Handles simultaneous requests together, so that they share their round trips."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from kozel_api.refusal import RefusedError, unavailable
from kozel_runtime.tasks import BackgroundTasks

Request = TypeVar("Request")
Result = TypeVar("Result")

MAX_BATCH = 256
# By then every caller has given up.
_MAX_SECONDS = 10


class Batcher(Generic[Request, Result]):
    """Runs one batch at a time. A lone request begins at once, and those that come meanwhile are the next.

    `handle` returns a result or a refusal for each request, in order. If it raises, all of them fail.
    """

    def __init__(
        self, handle: Callable[[Sequence[Request]], Awaitable[Sequence[Result | RefusedError]]]
    ) -> None:
        self._handle = handle
        self._waiting: dict[asyncio.Future[Result], Request] = {}
        self._is_running = False
        self._background = BackgroundTasks()

    async def submit(self, request: Request) -> Result:
        """Returns the request's result. If the caller is cancelled, a batch that has begun goes on."""
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = request
        if not self._is_running:
            self._is_running = True
            self._background.start(self._run())
        try:
            return await answer
        finally:
            self._waiting.pop(answer, None)

    async def _run(self) -> None:
        try:
            while answers := list(self._waiting)[:MAX_BATCH]:
                outcomes = await self._outcomes_of([self._waiting.pop(answer) for answer in answers])
                for answer, outcome in zip(answers, outcomes, strict=True):
                    if answer.cancelled():
                        continue
                    if isinstance(outcome, Exception):
                        answer.set_exception(outcome)
                    else:
                        answer.set_result(outcome)
        finally:
            self._is_running = False

    async def _outcomes_of(self, requests: Sequence[Request]) -> Sequence[Result | Exception]:
        try:
            async with asyncio.timeout(_MAX_SECONDS):
                return await self._handle(requests)
        except TimeoutError:
            return [unavailable("a store")] * len(requests)
        except Exception as error:
            return [error] * len(requests)
