"""Waiting until a write would survive a failover."""

from typing import Any

from redis.asyncio.connection import Connection
from redis.exceptions import RedisError

from kozel_runtime.stores.redis_sentinel import Sentinels

Command = tuple[Any, ...]

# A replica that takes longer is out of step, and is not waited for until it has caught up.
_IN_STEP_MS = 300
_REQUIRED_MS = 1200
# WAIT looks only at its own connection's last write. This is replicated like one, and stores nothing. So the
# wait also covers whatever a script has only read, such as an earlier attempt's write.
_BARRIER = ("PUBLISH", "kozel:barrier", "")


class NoReplicaError(RedisError):
    """Too few replicas have the write. It may or may not last."""


class PrimaryInDoubtError(RedisError):
    """A replica that lacks the write may be taking over. The write may or may not last."""


class ReplicaWait:
    """Decides whether a write would survive a failover, so that clients may hear of it.

    One replica's copy is not enough, since Sentinel may be promoting the other. So a write is safe if every
    replica has it. Failing that, it is safe if the required number have it and no failover has begun: a
    later one chooses the replica that is furthest ahead.
    """

    def __init__(self, required: int, sentinels: Sentinels | None) -> None:
        self.required = required
        # How many replicas kept up when last measured, or None if that is not known.
        self.in_step: int | None = None
        self._sentinels = sentinels

    @property
    def has_too_few(self) -> bool:
        return self.in_step is not None and self.in_step < self.required

    def commands(self) -> list[Command]:
        """Returns what to send straight after a write. The last reply goes to `confirm`."""
        return self._waiting_for(self._all if self.in_step is None else self.in_step)

    def probe(self) -> list[Command]:
        """Returns commands whose last reply is how many replicas are in step."""
        return self._waiting_for(self._all)

    async def confirm(self, connection: Connection, copies: int) -> None:
        """Raises NoReplicaError or PrimaryInDoubtError unless a write with this many copies is safe."""
        if copies < self.required:
            raise NoReplicaError
        if self._sentinels and copies < self._all:
            self.in_step = copies
            if not await self._sentinels.confirm((connection.host, connection.port)):
                raise PrimaryInDoubtError

    @property
    def _all(self) -> int:
        return max(self.required, self._sentinels.replicas if self._sentinels else 0)

    def _waiting_for(self, replicas: int) -> list[Command]:
        return [_BARRIER, ("WAIT", replicas, _IN_STEP_MS), ("WAIT", self.required, _REQUIRED_MS)]
