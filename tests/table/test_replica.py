"""A replica in this process, on a real Redis, through breaks in its lease."""

import asyncio
from unittest.mock import Mock

import pytest

from kozel.internal.v1.table_log_pb2 import Pending
from kozel.internal.v1.table_pb2 import FAREWELL_GONE
from kozel.v1.socket_pb2 import ServerFrame
from kozel.v1.table_pb2 import STOPPER_OPERATOR, Command
from kozel_api.refusal import RefusedError, unavailable
from kozel_table import lease
from kozel_table import replica as replica_module
from kozel_table.owned_table import Connection, GatewayStream
from kozel_table.play.table import Table
from kozel_table.play.timing import Timing
from kozel_table.publisher import Publisher
from kozel_table.replica import Replica
from kozel_table.store import Store
from tests.table.harness import opening
from tests.waiting import eventually

TABLE = "tabletable22"
LOG = f"kozel:log:{TABLE}"


class LossyStore(Store):
    """Runs every script, and loses the replies of those in `losing`."""

    losing = ()
    lost = 0

    async def _run(self, script, *args):
        reply = await super()._run(script, *args)
        if script in self.losing:
            self.lost += 1
            raise unavailable("Redis")
        return reply


class Seat:
    """A player's connection, with what the replica has sent to it."""

    def __init__(self, replica, number):
        self.sent = []
        self._replica, self._owned = replica, replica.tables[TABLE]
        stream = GatewayStream(Mock(put=self.sent.append))
        self._connection = stream.connections[1] = Connection(stream, 1, self._owned)
        replica.run(self._owned, Table.attach, self._connection, number)

    def send(self, command):
        self._replica.run(self._owned, Table.command, self._connection, command)

    def send_entropy(self):
        self.send(Command(id="one", entropy=b"e" * 16))

    def is_sent_away(self):
        return any(item.get("farewell") == FAREWELL_GONE for item in self.sent)


@pytest.fixture
def store(redis):
    return LossyStore(redis, max_tables=2)


@pytest.fixture
async def replica(store, monkeypatch):
    monkeypatch.setattr(lease, "_RENEW_SECONDS", 0.02)
    monkeypatch.setattr(replica_module, "RETRY_SECONDS", 0.02)
    replica = Replica(store, Mock(Publisher), "a:1", Timing.scaled(100))
    tasks = [
        asyncio.create_task(work()) for work in (replica.journal.run, replica.keep_lease, replica.recover)
    ]
    await eventually(replica.is_ready)
    await replica.create(opening().opened.setup)
    yield replica
    await replica.hand_over()
    for task in tasks:
        task.cancel()
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    assert not [outcome for outcome in outcomes if isinstance(outcome, Exception)]


@pytest.fixture
async def seat(replica):
    seat = Seat(replica, 0)
    await replica.journal.flush()
    seat.sent.clear()
    return seat


async def lapse(redis):
    await redis.delete(*await redis.keys("kozel:lease:*"))


async def test_after_a_lapse_a_table_stays_with_its_players_and_its_wait_begins_afresh(replica, redis, seat):
    owned = replica.tables[TABLE]
    began = owned.table.clocks.waiting_since
    await lapse(redis)
    await eventually(lambda: seat.sent)
    assert (replica.tables[TABLE], seat.is_sent_away()) == (owned, False)
    assert owned.table.clocks.waiting_since > began


async def test_after_a_lapse_a_table_that_another_has_taken_is_let_go_in_silence(replica, redis, seat):
    await redis.set("kozel:lease:b", "b:1")
    await redis.smove(*await redis.keys("kozel:owned:*"), "kozel:owned:b", TABLE)
    await redis.hset(f"kozel:table:{TABLE}", "owner", "b")
    await redis.delete(*set(await redis.keys("kozel:lease:*")) - {b"kozel:lease:b"})
    await eventually(seat.is_sent_away)
    assert len(seat.sent) == 1
    assert await replica.locate(TABLE) == "b:1"


async def test_a_table_whose_last_entry_a_failover_has_lost_is_loaded_again(replica, redis, seat):
    seat.send_entropy()
    await replica.journal.flush()
    assert await redis.rpop(LOG)
    await lapse(redis)
    await eventually(lambda: seat.is_sent_away() and TABLE in replica.tables)
    assert replica.tables[TABLE].table.game.entry_count == await redis.llen(LOG) == 1


async def test_a_table_that_redis_has_lost_is_over(replica, redis, seat):
    await redis.flushdb()
    await eventually(seat.is_sent_away)
    with pytest.raises(RefusedError, match="no match"):
        await replica.locate(TABLE)


async def test_while_replies_are_lost_nobody_is_told_and_then_the_entry_stands_once(
    replica, store, redis, seat
):
    owned = replica.tables[TABLE]
    store.losing = ["append"]
    seat.send_entropy()
    await eventually(seat.is_sent_away)
    assert (len(seat.sent), await replica.is_ready(), replica.open_table(TABLE)) == (1, False, None)
    assert store.lost > 1
    store.losing = ()
    assert await eventually(lambda: replica.open_table(TABLE)) is owned
    assert owned.table.game.entry_count == await redis.llen(LOG) == 2


async def test_no_deadline_runs_out_in_a_stall_of_the_replica(replica, redis, seat, monkeypatch):
    woken_at = lease.now() + 100_000
    for module in ("lease", "replica", "alarms"):
        monkeypatch.setattr(f"kozel_table.{module}.now", lambda: woken_at)
    replica.alarms.fire_due()
    await eventually(lambda: seat.sent)
    await replica.journal.flush()
    assert replica.tables[TABLE].table.clocks.next_deadline().at > woken_at
    assert await redis.llen(LOG) == 1


async def test_a_table_whose_creation_was_not_answered_is_loaded_unasked(replica, store):
    store.losing = ["create"]
    with pytest.raises(RefusedError):
        await replica.create(opening(table_id="anothertable", player_prefix="other").opened.setup)
    await eventually(lambda: "anothertable" in replica.tables)
    assert replica.tables[TABLE].table.epoch == 1


async def test_a_replica_subscribes_again_when_redis_has_closed_its_connection(replica, redis):
    await eventually(lambda: redis.pubsub_channels())
    await eventually(lambda: redis.client_kill_filter(_type="pubsub"))
    await eventually(lambda: redis.pubsub_channels())
    assert replica.tables[TABLE].table.epoch == 1


async def test_an_offer_is_there_when_its_table_is_loaded_again(replica, redis, seat):
    seat.send(Command(id="one", resign=True))
    await replica.journal.flush()
    await redis.hset(f"kozel:table:{TABLE}", mapping={"epoch": 2, "pending_epoch": 2})
    await lapse(redis)
    await eventually(lambda: seat.is_sent_away() and TABLE in replica.tables)
    assert replica.tables[TABLE].table.views.view(2, 0).seats[0].offers_resignation


async def test_a_called_player_may_return_while_the_result_is_being_stored(
    replica, redis, store, monkeypatch
):
    pending = Pending(called=[1]).SerializeToString()
    await redis.hset(f"kozel:table:{TABLE}", mapping={"epoch": 2, "pending_epoch": 2, "pending": pending})
    await lapse(redis)
    await eventually(lambda: TABLE in replica.tables and replica.tables[TABLE].table.epoch > 2)
    seats, append = [], store.append

    async def append_as_the_player_returns(name, writes):
        if any(write.result for write in writes):
            seats.append(Seat(replica, 1))
        return await append(name, writes)

    monkeypatch.setattr(store, "append", append_as_the_player_returns)
    await replica.run_and_store(TABLE, lambda table, now: table.stop(now, STOPPER_OPERATOR))
    await eventually(lambda: seats[0].sent)
    assert ServerFrame.FromString(seats[0].sent[0]["frames"][0]).view.outcome.stopped_by == STOPPER_OPERATOR
