"""Calling a player back to their match. The table service says when, through NATS, and repeats it."""

import time
from functools import partial
from typing import NamedTuple

from redis.asyncio import Redis

from kozel.internal.v1.events_pb2 import Absence
from kozel.v1.call_pb2 import CALL_KIND_MY_TURN
from kozel_lobby import metrics
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call, Text
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.subscriptions import MAX_PENDING, follow_in_batches
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.contracts.subjects import ABSENCE_REPEATED_FOR_SECONDS, ABSENCES
from kozel_runtime.jobs import stepwise
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.stores.redis import reaching_redis

_BETWEEN_BATCHES_SECONDS = 0.5
# How long a call is good for at a table with no clock.
_SECONDS_GOOD = 600
# How long a call is left to the replica that has begun to place it, and how long it is then remembered.
_PLACING_SECONDS, _REMEMBERED_SECONDS = 9, 2 * ABSENCE_REPEATED_FOR_SECONDS

_YOUR_TURN = Text(kk="Сіздің кезегіңіз", ru="Ваш ход", en="Your turn")
_MATCH_IS_ON = Text(kk="Партияңыз жүріп жатыр", ru="Идёт ваша партия", en="Your match is on")
_THEY_WAIT = Text(kk="Үстелдегілер сізді күтіп отыр.", ru="За столом вас ждут.", en="The table is waiting.")
_BEFORE_THE_BOT = Text(
    kk="Орныңызға бот отырмай тұрып үстелге оралыңыз.",
    ru="Вернитесь за стол, пока за вас не сел бот.",
    en="Come back before a bot takes your seat.",
)


class _Received(NamedTuple):
    absence: Absence
    at: float

    def call(self, now: float) -> Call:
        absence, has_deadline = self.absence, self.absence.HasField("ms_left")
        return Call(
            CALL_KIND_MY_TURN,
            f"turn:{absence.table_id}",
            _YOUR_TURN if absence.is_to_move else _MATCH_IS_ON,
            _BEFORE_THE_BOT if has_deadline else _THEY_WAIT,
            f"/t/{absence.table_id}",
            seconds_good=self.at + (absence.ms_left / 1000 if has_deadline else _SECONDS_GOOD) - now,
            asked_for=True,
        )


async def follow_absences(nats: NatsClient, stores: Stores, redis: Redis) -> None:
    """Places or withdraws a call for the latest message about each player, in batches."""
    await follow_in_batches(nats, ABSENCES, _add, partial(_act_on, stores, redis), _BETWEEN_BATCHES_SECONDS)


def _add(latest: dict[tuple[str, str], _Received], encoded: bytes) -> None:
    absence = Absence.FromString(encoded)
    if len(latest) >= MAX_PENDING:
        metrics.ABSENCES_MISSED.inc()
    elif is_table_id(absence.table_id) and absence.player_id.isalnum():
        latest[absence.table_id, absence.player_id] = _Received(absence, time.monotonic())


async def _act_on(stores: Stores, redis: Redis, batch: dict[tuple[str, str], _Received]) -> None:
    """Acts on each absence, and removes it from the batch."""
    # Most players cannot be called, and for them this is the only statement.
    async with stores.connection() as db:
        player_ids = {player_id for _, player_id in batch}
        reachable = await outbox.callable_among(db, CALL_KIND_MY_TURN, player_ids, asked_for=True)
    for key, received in stepwise(list(batch.items())):
        if received.absence.player_id in reachable:
            await _act_once(stores, redis, received)
        del batch[key]


async def _act_once(stores: Stores, redis: Redis, received: _Received) -> None:
    """Places or withdraws the call. Either way, no replica acts on its repeats."""
    absence, call = received.absence, received.call(time.monotonic())
    key = f"kozel:lobby:called:{absence.table_id}:{absence.player_id}:{absence.called_at_ms}"
    with reaching_redis():
        is_new = await redis.set(key, 1, nx=True, ex=_PLACING_SECONDS)
    if not (is_new or absence.is_over):
        return
    async with stores.change() as change:
        if absence.is_over:
            await outbox.withdraw(change.db, call.topic, [absence.player_id])
        elif call.seconds_good > 0:
            await outbox.place(change, call, [absence.player_id])
        else:
            metrics.ABSENCES_MISSED.inc()
    with reaching_redis():
        await redis.set(key, 1, ex=_REMEMBERED_SECONDS)
