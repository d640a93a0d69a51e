"""How often one address, or one socket, may do a thing. Each replica counts for itself."""

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from prometheus_client import Counter

from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED
from kozel_api.refusal import RefusedError
from kozel_gateway.settings import Settings

LIMITED = Counter("kozel_limit_refusals", "Refusals for passing a limit.", ["limit"])

FRAMES_A_SECOND = 50
FRAME_BURST = 200


class AddressRate:
    def __init__(self, name: str, limit: RateLimitItem) -> None:
        self._name = name
        self._limit = limit
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, address: str | None) -> None:
        if address is not None and not self._limiter.hit(self._limit, address):
            raise self._refusal()

    def check(self, address: str | None) -> None:
        if address is not None and not self._limiter.test(self._limit, address):
            raise self._refusal()

    def _refusal(self) -> RefusedError:
        LIMITED.labels(self._name).inc()
        return RefusedError(
            ERROR_CODE_RATE_LIMITED, f"too many {self._name} from this address: the limit is {self._limit}"
        )


class AddressRates:
    def __init__(self, settings: Settings) -> None:
        self.requests = AddressRate("requests", RateLimitItemPerMinute(settings.requests_a_minute))
        self.guests = AddressRate("new guests", RateLimitItemPerHour(settings.guests_an_hour))
        self.failed_sign_ins = AddressRate(
            "failed sign-ins", RateLimitItemPerMinute(settings.failed_sign_ins_a_minute)
        )
        self.file_checks = AddressRate("file checks", RateLimitItemPerMinute(settings.file_checks_a_minute))


class FrameRate:
    """A token bucket. It is on every move's way, where the general limiter would cost more than the move."""

    __slots__ = ("_at", "_tokens")

    def __init__(self, now: float) -> None:
        self._at = now
        self._tokens = float(FRAME_BURST)

    def spend(self, cost: int, now: float) -> bool:
        """What is refused is charged too, so that a sender who never slows down runs into debt."""
        self._tokens = min(FRAME_BURST, self._tokens + (now - self._at) * FRAMES_A_SECOND) - cost
        self._at = now
        return self._tokens >= 0

    @property
    def is_flooding(self) -> bool:
        return self._tokens < -FRAME_BURST
