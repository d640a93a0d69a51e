"""Rate limits for each address and each socket. Each replica counts for itself."""

import time
from math import ceil

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED
from kozel_api.refusal import RefusedError
from kozel_gateway import metrics
from kozel_gateway.settings import Settings

FRAMES_A_SECOND = 50
FRAME_BURST = 200
PREVIEWS_A_MINUTE = 120
PICTURES_A_MINUTE = 6


class AddressRate:
    def __init__(self, name: str, limit: RateLimitItem, *, reason: str = "") -> None:
        self._reason = reason
        self._name = name
        self._limit = limit
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, address: str | None) -> None:
        """Counts one use, and raises RATE_LIMITED if that is past the limit."""
        if address is not None and not self._limiter.hit(self._limit, address):
            raise self._refusal(address)

    def check(self, address: str | None) -> None:
        """Raises RATE_LIMITED if the limit is used up, and counts nothing."""
        if address is not None and not self._limiter.test(self._limit, address):
            raise self._refusal(address)

    def _refusal(self, address: str) -> RefusedError:
        metrics.LIMITED.labels(f"address_{self._name}").inc()
        seconds_left = self._limiter.get_window_stats(self._limit, address).reset_time - time.time()
        return RefusedError(
            ERROR_CODE_RATE_LIMITED,
            f"too many {self._name.replace('_', ' ')} from this address: the limit is {self._limit}",
            reason=self._reason,
            wait_seconds=max(ceil(seconds_left), 1),
        )


class AddressRates:
    def __init__(self, settings: Settings) -> None:
        self.requests = AddressRate(
            "requests",
            RateLimitItemPerMinute(settings.address_requests_per_minute),
            reason="address_requests",
        )
        self.guests = AddressRate(
            "guests", RateLimitItemPerHour(settings.address_guests_per_hour), reason="address_guests"
        )
        self.failed_sign_ins = AddressRate(
            "failed_sign_ins",
            RateLimitItemPerMinute(settings.address_failed_sign_ins_per_minute),
            reason="address_failed_sign_ins",
        )
        self.file_checks = AddressRate(
            "file_checks",
            RateLimitItemPerMinute(settings.address_file_checks_per_minute),
            reason="address_file_checks",
        )
        self.previews = AddressRate("previews", RateLimitItemPerMinute(PREVIEWS_A_MINUTE))
        self.puzzle_attempts = AddressRate(
            "puzzle_attempts", RateLimitItemPerHour(settings.address_puzzle_attempts_per_hour)
        )
        self.pictures = AddressRate(
            "pictures", RateLimitItemPerMinute(PICTURES_A_MINUTE), reason="pictures_busy"
        )


class FrameRate:
    """A token bucket. Every move passes it, and the general limiter would cost more than the move."""

    __slots__ = ("_at", "_tokens")

    def __init__(self, now: float) -> None:
        self._at = now
        self._tokens = float(FRAME_BURST)

    def spend(self, cost: int, now: float) -> bool:
        """Returns whether the frame is allowed. A refused one is charged too, so that a flood shows."""
        self._tokens = min(FRAME_BURST, self._tokens + (now - self._at) * FRAMES_A_SECOND) - cost
        self._at = now
        return self._tokens >= 0

    @property
    def is_flooding(self) -> bool:
        return self._tokens < -FRAME_BURST
