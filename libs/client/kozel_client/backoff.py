"""Exponential backoff between retries."""

import asyncio
import random
import time

# The module's generator will not do, since a script may have given it the same seed in every client.
_jitter = random.SystemRandom()


class Backoff:
    """Doubles the wait each time, with jitter, so that a dead server's clients do not all return at once."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self.reset()

    def reset(self) -> None:
        self._longest = 0.1
        self._give_up_at: float | None = None

    async def wait(self, asked_seconds: float = 0) -> bool:
        """Sleeps and returns True, or returns False once it has been waiting for `patience` seconds.

        If the server has asked for a wait, it sleeps from that long to twice as long.
        """
        if self._give_up_at is None:
            self._give_up_at = time.monotonic() + self._patience
        if time.monotonic() >= self._give_up_at:
            return False
        await asyncio.sleep(_jitter.uniform(1, 2) * asked_seconds or _jitter.uniform(0.2, 1) * self._longest)
        self._longest = min(2 * self._longest, 2)
        return True
