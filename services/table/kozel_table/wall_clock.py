"""The time that a replica gives its tables."""

import time

_START = time.time() - time.monotonic()


def now() -> float:
    """Returns Unix time that does not jump when the system's clock is set."""
    return _START + time.monotonic()
