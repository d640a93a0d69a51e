"""Counts and logs failures to pass the results of matches on to the archive."""

import time

from nats.js.errors import APIError
from prometheus_client import Counter

from kozel_runtime.jobs import note_failure
from kozel_runtime.logs import log

FAILURES = Counter("kozel_result_failures", "Attempts to pass results on that failed.", ["step"])

_BETWEEN_WARNINGS_SECONDS = 30


class ResultFailures:
    """Counts every failure of one step, and warns of the first and then twice a minute."""

    def __init__(self, step: str) -> None:
        self._step = step
        self._count = FAILURES.labels(step)
        self._quiet_until = 0.0

    def note(self, error: Exception, dependency: str = "") -> None:
        self._count.inc()
        note_failure(error, dependency)
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + _BETWEEN_WARNINGS_SECONDS
            log.warning("finished matches are not being archived", step=self._step, reason=_reason(error))


def _reason(error: Exception) -> str:
    if isinstance(error, APIError):
        # A server that has run out of disk turns JetStream off, and then nothing answers.
        return f"NATS: {error.description or 'JetStream is off, has no leader, or has run out of disk'}"
    return str(error) or type(error).__name__
