"""Stores each table's entries in Redis, and only then sends its frames and events, in order."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from typing import TypeAlias

from kozel.v1.round_pb2 import Mover
from kozel.v1.table_pb2 import Ending
from kozel_runtime import tracing
from kozel_runtime.contracts.result_packing import packed
from kozel_runtime.jobs import idle
from kozel_runtime.pacing import Gap
from kozel_table import metrics
from kozel_table.owned_table import Connection, OwnedTable, send_frames
from kozel_table.play.effects import Effects
from kozel_table.publisher import Publisher
from kozel_table.store import Write
from kozel_table.wall_clock import now

_MAX_BATCH = 500
# It is below a gateway's longest gap, so one gateway's batches never wait, and several gateways' are joined.
_LONGEST_GAP_SECONDS = 0.015
# Busy gateways write at the same moments. The first batch to come waits so long for the others.
_GATHER_SECONDS = 0.008
_MOVES = {
    value: metrics.MOVES.labels(name.removeprefix("MOVER_").lower()) for name, value in Mover.items() if value
}

# An event's table, effects, trace and time.
_Item: TypeAlias = tuple[OwnedTable, Effects[Connection], str, float]


class Journal:
    """Writes in batches: one is with Redis at a time, while the next gathers.

    `store` returns when each write has succeeded or its table is dropped. `finish` forgets a table whose
    match is over.
    """

    def __init__(
        self,
        store: Callable[[Collection[Write]], Awaitable[None]],
        finish: Callable[[OwnedTable], None],
        publisher: Publisher,
    ) -> None:
        # How many gateways have a stream to this replica.
        self.gateways = 0
        self._store = store
        self._finish = finish
        self._publisher = publisher
        self._waiting: list[_Item] = []
        self._flushes: list[asyncio.Future[None]] = []
        self._gap = Gap(_LONGEST_GAP_SECONDS)
        self._wake = asyncio.Event()

    def add(self, owned: OwnedTable, effects: Effects[Connection], at: float) -> None:
        if effects.frames or effects.bot_turn or effects.absences or effects.needs_write():
            if not self._waiting:
                self._wake.set()
            self._waiting.append((owned, effects, tracing.traceparent(), at))

    async def flush(self) -> None:
        """Returns when everything added so far has been stored and sent, or dropped."""
        flushed = asyncio.get_running_loop().create_future()
        self._flushes.append(flushed)
        self._wake.set()
        await flushed

    async def run(self) -> None:
        while True:
            await idle(self._wake.wait())
            gather_seconds = _GATHER_SECONDS if self.gateways > 1 and self._gap.is_busy else 0
            if seconds := max(self._gap.seconds_left(), gather_seconds):
                await asyncio.sleep(seconds)
            self._wake.clear()
            items, flushes, self._waiting, self._flushes = self._waiting, self._flushes, [], []
            self._gap.begin(len(items))
            for start in range(0, len(items), _MAX_BATCH):
                await self._store_and_announce(items[start : start + _MAX_BATCH])
            for flushed in flushes:
                if not flushed.done():
                    flushed.set_result(None)

    async def _store_and_announce(self, items: list[_Item]) -> None:
        if writes := _writes(items):
            await self._store(writes)
            if taken_at := next((at for _, effects, _, at in items if effects.entries), None):
                metrics.STORE_SECONDS.observe(now() - taken_at)
        movers = []
        for owned, effects, trace, _ in items:
            if not owned.dropped:
                self._announce(owned, effects, trace)
                movers.append(effects.moved_by)
        for mover, moves in Counter(movers).items():
            if mover:
                _MOVES[mover].inc(moves)

    def _announce(self, owned: OwnedTable, effects: Effects[Connection], trace: str) -> None:
        if effects.frames:
            send_frames(effects.frames, effects.version, effects.result is not None)
        if effects.bot_turn:
            self._publisher.ask_bot(effects.bot_turn, trace)
        if effects.score:
            self._publisher.publish_score(effects.score)
        for absence in effects.absences:
            self._publisher.publish_absence(absence)
        if effects.result:
            metrics.MATCHES.labels(
                Ending.Name(effects.result.summary.outcome.ending).removeprefix("ENDING_").lower()
            ).inc()
            self._finish(owned)
            self._publisher.wake_for_results()


def _writes(items: list[_Item]) -> Collection[Write]:
    """Merges the items into one write for each table."""
    writes: dict[OwnedTable, Write] = {}
    for owned, effects, trace, _ in items:
        if owned.dropped or not effects.needs_write():
            continue
        if (write := writes.get(owned)) is None:
            write = writes[owned] = Write(owned.id, owned.table.epoch, effects.position)
        write.entries += effects.entries
        for claim in effects.claims:
            write.claims += claim
        if effects.pending is not None:
            write.pending = effects.pending
        if effects.result:
            # It is packed before it is stored, since an older replica may be the one to publish it.
            write.result, write.trace = packed(effects.result.SerializeToString()), trace
    return writes.values()
