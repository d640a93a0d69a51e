"""Asks the Sentinels which node is the primary, and whether a failover has begun."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from redis.asyncio import Redis
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from kozel_runtime.logs import log
from kozel_runtime.redis_url import Address, SentinelUrl

_TIMEOUT_SECONDS = 1
_POLL_SECONDS = 0.25
# With a longer `down-after-milliseconds`, a failover would stop play for over 10 s.
_LONGEST_DOWN_AFTER_MS = 4000


class Report(NamedTuple):
    """One Sentinel's answer."""

    primary: Address
    # Grows with each failover.
    epoch: int
    replicas: int
    is_down: bool = False
    is_failing_over: bool = False


def is_undisputed(primary: Address, reports: Collection[Report], majority: int) -> bool:
    """Returns whether the reports show that no successor to the primary has been chosen yet.

    One Sentinel is enough to deny it, since `SENTINEL FAILOVER` needs no other's consent.
    """
    about_it = [report for report in reports if report.primary == primary]
    return (
        sum(not report.is_down for report in about_it) >= majority
        and not any(report.is_failing_over for report in about_it)
        and max(report.epoch for report in about_it) == max(report.epoch for report in reports)
    )


class Sentinels(Sentinel):
    """Follows all the Sentinels at once, and believes the one that knows of the latest failover.

    redis-py by itself asks them in turn and only to connect. It would wait for a silent one, believe a stale
    one, and stay on a deposed primary that still takes writes.
    """

    def __init__(self, url: SentinelUrl, on_new_primary: Callable[[], None], **options: Any) -> None:
        timeouts = {"socket_timeout": _TIMEOUT_SECONDS, "socket_connect_timeout": _TIMEOUT_SECONDS}
        super().__init__(url.sentinels, sentinel_kwargs=options | timeouts)
        self.latest: Report | None = None
        self._service = url.service
        self._on_new_primary = on_new_primary
        self._majority = len(url.sentinels) // 2 + 1
        self._names = {
            sentinel: f"{host}:{port}"
            for sentinel, (host, port) in zip(self.sentinels, url.sentinels, strict=True)
        }
        # The reports of the Sentinels that answered when they were last asked.
        self._reports: dict[Redis, Report] = {}
        self._logged_problems: dict[Redis, str] = {}
        self._has_answer = asyncio.Event()

    @property
    def answering(self) -> int:
        return len(self._reports)

    @property
    def replicas(self) -> int:
        """How many replicas some Sentinel knows of, and so might promote."""
        reports = [*self._reports.values(), self.latest]
        return max((report.replicas for report in reports if report), default=0)

    async def watch(self, sentinel: Redis) -> None:
        while True:
            await self._ask(sentinel)
            await asyncio.sleep(_POLL_SECONDS)

    async def discover_master(self, service_name: str) -> Address:
        try:
            await asyncio.wait_for(self._has_answer.wait(), _TIMEOUT_SECONDS)
        except TimeoutError:
            raise MasterNotFoundError(f"no Sentinel has named the primary of {service_name}") from None
        assert self.latest
        return self.latest.primary

    async def confirm(self, primary: Address) -> bool:
        """Asks afresh whether the primary is undisputed. It waits for no Sentinel known to be silent."""
        asked = list(self._reports) if self.answering >= self._majority else self.sentinels
        reports = await asyncio.gather(*map(self._ask, asked))
        return is_undisputed(primary, [report for report in reports if report], self._majority)

    async def _ask(self, sentinel: Redis) -> Report | None:
        try:
            async with sentinel.pipeline(transaction=False) as pipeline:
                pipeline.execute_command("SENTINEL MASTER", self._service)
                pipeline.execute_command("SENTINEL GET-MASTER-ADDR-BY-NAME", self._service)
                state, (host, port) = await pipeline.execute()
        except (RedisError, OSError) as error:
            self._reports.pop(sentinel, None)
            self._log_problem(sentinel, self._explain(error))
            return None
        primary = (host.decode() if isinstance(host, bytes) else host, int(port))
        report = Report(primary, int(state["config-epoch"]), int(state["num-slaves"]))
        # From a promotion until the failover's end, the flags are still those of the old primary.
        if primary == (state["ip"], state["port"]):
            report = report._replace(
                is_down=state["is_sdown"], is_failing_over="failover_in_progress" in state["flags"]
            )
        self._reports[sentinel] = report
        self._log_problem(sentinel, self._check_down_after(int(state["down-after-milliseconds"])))
        self._update_primary()
        return report

    def _update_primary(self) -> None:
        former, newest = self.latest, max(self._reports.values(), key=lambda report: report.epoch)
        # Epochs go back only when the Sentinels have been set up anew.
        if former and newest.epoch < former.epoch and self.answering < self._majority:
            return
        self.latest = newest
        self._has_answer.set()
        if former and former.primary != newest.primary:
            log.warning("Redis has a new primary", primary="{}:{}".format(*newest.primary))
            self._on_new_primary()

    def _explain(self, error: Exception) -> str:
        if isinstance(error, AuthenticationError):
            return "it refuses our password: check KOZEL_REDIS_SENTINEL_PASSWORD"
        if isinstance(error, ResponseError):
            return f"it is no Sentinel, or monitors no {self._service}: check KOZEL_REDIS_URL"
        return "it does not answer"

    def _check_down_after(self, down_after_ms: int) -> str:
        if down_after_ms <= _LONGEST_DOWN_AFTER_MS:
            return ""
        return (
            f"matches would stand still for over {down_after_ms} ms before a failover: "
            f"run `SENTINEL SET {self._service} down-after-milliseconds 2000`"
        )

    def _log_problem(self, sentinel: Redis, problem: str) -> None:
        if problem and problem != self._logged_problems.get(sentinel):
            log.warning("a Sentinel needs attention", sentinel=self._names[sentinel], problem=problem)
        self._logged_problems[sentinel] = problem
