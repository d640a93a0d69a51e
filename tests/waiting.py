"""Waits for a condition, so that no test depends on how fast the machine is."""

import asyncio
import time
from collections.abc import Callable


def wait_until(condition: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.02)


async def eventually(condition, seconds=60):
    """Returns the condition's first true result. The longer it takes, the less often it is asked."""
    began = time.monotonic()
    while True:
        result = condition()
        if result := await result if asyncio.iscoroutine(result) else result:
            return result
        waited = time.monotonic() - began
        assert waited < seconds, f"still not so after {seconds} s"
        await asyncio.sleep(min(0.02 + waited / 5, 0.25))
