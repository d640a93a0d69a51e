"""A replica's lease in Redis: keeping it, and getting back in step with Redis after any break."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from kozel_api.refusal import RefusedError
from kozel_runtime import jobs
from kozel_runtime.logs import log
from kozel_runtime.tasks import BackgroundTasks, first_to_end
from kozel_table import metrics
from kozel_table.store import LEASE_SECONDS, Renewal, Store
from kozel_table.wall_clock import now

RETRY_SECONDS = 0.2
_RENEW_SECONDS = 0.4
# Redis is down when it has failed for a second. Ticks are counted, so that our own stall is not blamed on it.
_TICK_SECONDS, _TICKS_UNTIL_DOWN = 0.1, 10


class Lease:
    """Tells the other replicas to leave this one's tables alone. It gives no right to write.

    A break is a failure of Redis, a lapse, or a stall of this process. After one, the tables in memory may
    differ from those in Redis, so the replica is in doubt until it has checked them.
    """

    def __init__(self, store: Store, address: str) -> None:
        self.name = secrets.token_hex(8)
        self.address = address
        self._store = store
        self._renewed_at = 0.0
        self._is_released = False
        self._is_in_doubt = False
        self._is_down = False
        # The kinds of call whose last try failed.
        self._failing: set[str] = set()
        self._broken = asyncio.Event()
        self._renewed = asyncio.Event()
        self._wake = asyncio.Event()
        self._subscribing = BackgroundTasks()

    @property
    def is_usable(self) -> bool:
        """Whether the replica may take players and tables."""
        return bool(self._renewed_at) and not self._is_down and not self._is_released

    def is_in_doubt(self, at: float) -> bool:
        return self._is_in_doubt or at - self._renewed_at > LEASE_SECONDS

    def note_failure(self, call: str, refusal: RefusedError) -> None:
        jobs.note_failure(refusal)
        self._failing.add(call)
        self._note_break(str(refusal))

    def note_success(self, call: str) -> None:
        self._failing.discard(call)

    def renew_now(self) -> None:
        self._wake.set()

    async def keep(self, on_renewal: Callable[[Renewal], None]) -> None:
        """Renews the lease until it is released. It waits for nothing else, however busy the replica is."""
        try:
            while not self._is_released:
                jobs.note_round()
                self._wake.clear()
                try:
                    on_renewal(await self._renew())
                except RefusedError as refusal:
                    self.note_failure("renew", refusal)
                with suppress(TimeoutError):
                    async with asyncio.timeout(RETRY_SECONDS if self._failing else _RENEW_SECONDS):
                        await self._wake.wait()
        finally:
            await self._subscribing.cancel()

    async def recover(
        self,
        *,
        check: Callable[[], Awaitable[None]],
        on_down: Callable[[], None],
        on_recovered: Callable[[], None],
    ) -> None:
        """Runs `check` and then `on_recovered` after each break. Calls `on_down` if Redis stays down."""

        async def check_until_unbroken() -> None:
            while self._broken.is_set():
                self._renewed.clear()
                self.renew_now()
                await self._renewed.wait()
                self._broken.clear()
                await check()

        async def watch() -> None:
            ticks = 0
            while True:
                await asyncio.sleep(_TICK_SECONDS)
                ticks = ticks + 1 if self._failing else 0
                if ticks == _TICKS_UNTIL_DOWN and not self._is_down:
                    self._is_down = True
                    on_down()

        while True:
            await jobs.idle(self._broken.wait())
            # It waits on the renewals and the journal, which are watched themselves.
            await jobs.idle(first_to_end(check_until_unbroken(), watch()))
            if not self._broken.is_set():
                self._is_in_doubt = self._is_down = False
                on_recovered()

    async def release(self) -> None:
        self._is_released = True
        await self._store.release(self.name)

    async def _renew(self) -> Renewal:
        was_subscribing, sent_at = len(self._subscribing), now()
        renewal = await self._store.renew(self.name, self.address, has_failed="renew" in self._failing)
        self.note_success("renew")
        if not self._renewed_at:
            log.info("holding a lease", replica=self.name)
        elif now() - self._renewed_at > LEASE_SECONDS:
            self._note_break("the lease was renewed late")
        elif renewal.was_broken:
            self._note_break("Redis had lost the lease or a connection")
        self._renewed_at = sent_at
        self._renewed.set()
        if not renewal.is_subscribed and not was_subscribing:
            self._subscribing.start(self._store.subscribe(self.name))
        return renewal

    def _note_break(self, reason: str) -> None:
        if not self._is_in_doubt:
            log.warning("out of touch with Redis", reason=reason)
            metrics.LEASE_BREAKS.inc()
        self._is_in_doubt = True
        self._broken.set()
