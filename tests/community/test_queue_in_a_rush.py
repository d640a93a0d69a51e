"""A crowd in the queue, and ready checks while we are slow."""

import asyncio
import threading

from redis import Redis

from kozel.v1 import lobby_pb2, queue_pb2
from kozel_lobby.queue import confirming
from kozel_lobby.queue.joining import JOINS, QueueJoins
from kozel_lobby.storage.notices import Notices
from kozel_lobby.storage.rate_limits import _key
from tests.community.users import long_after_any_outage, sql, users
from tests.in_process_site import passes_go_by
from tests.refusals import refusal
from tests.waiting import eventually

# At the site's time scale.
CONFIRM, VERDICT_DELAY = "10 seconds", "1.5 seconds"


def is_true(site, query, **values):
    return sql(site, query, **values)[0][0]


async def test_a_check_does_not_run_out_while_its_last_confirmation_waits_for_us(site, monkeypatch):
    async with users(site, 4, guests=True) as [last, *others]:
        await asyncio.gather(*(one.queue() for one in (last, *others)))
        [check_id] = set(await asyncio.gather(*(one.confirm() for one in others)))
        go_on, seat_refusals = threading.Event(), confirming.seat_refusals

        async def held_up(*arguments):
            await eventually(go_on.is_set)
            return await seat_refusals(*arguments)

        monkeypatch.setattr(confirming, "seat_refusals", held_up)
        [(sent_at,)] = sql(site, "SELECT now()")
        confirmation = asyncio.create_task(last.call(queue_pb2.ConfirmMatchRequest(ready_check_id=check_id)))
        try:
            await eventually(lambda: is_true(site, "SELECT slow_at > :at FROM lobby.uptime", at=sent_at))
            long_after_any_outage(site)
            [(due,), *_] = sql(site, "UPDATE lobby.queue SET confirm_by = now() RETURNING confirm_by")
            is_overdue = f"SELECT last_pulse_at - interval '{VERDICT_DELAY}' > :due FROM lobby.uptime"
            await eventually(lambda: is_true(site, is_overdue, due=due))
            await passes_go_by()
        finally:
            go_on.set()
        await confirmation
        tables = [(table.id, table.state) for table in await last.my_tables()]
        assert tables == [(check_id, lobby_pb2.TABLE_STATE_PLAYING)]


async def test_a_check_has_its_whole_time_after_a_late_hint(site, monkeypatch):
    async with users(site, 4, guests=True) as people:
        publish, sent_at = Notices.publish, []

        async def publish_late(self, notice):
            if sql(site, "SELECT 1 FROM lobby.queue WHERE check_id IS NOT NULL") and notice.changed_inboxes:
                await asyncio.sleep(1.1)
                sent_at.append(sql(site, "SELECT now()")[0][0])
            await publish(self, notice)

        monkeypatch.setattr(Notices, "publish", publish_late)
        long_after_any_outage(site)
        await asyncio.gather(*(one.queue() for one in people))
        has_time = f"SELECT min(confirm_by) - interval '{CONFIRM}' >= :at FROM lobby.queue"
        await eventually(lambda: sent_at and is_true(site, has_time, at=sent_at[0]))


async def test_joins_share_a_transaction_and_a_refusal_in_it_touches_nobody_else(site, monkeypatch):
    async with users(site, 13, guests=True) as [refused, *people]:
        go_on, online, batches = threading.Event(), QueueJoins._online, []

        async def held_up(self, searches):
            batches.append(len(searches))
            await eventually(go_on.is_set)
            return await online(self, searches)

        monkeypatch.setattr(QueueJoins, "_online", held_up)
        joining = asyncio.gather(
            refusal(refused.queue(rated=True)), *(one.queue(request_id="once") for one in people * 2)
        )
        await eventually(lambda: batches)
        # A join is counted just before it waits for its batch.
        with Redis.from_url(site.redis_url) as redis:
            keys = [_key(JOINS, one.id) for one in (refused, *people)]
            await eventually(lambda: redis.mget(keys) == [b"1"] + [b"2"] * 12)
        go_on.set()
        assert (await joining)[0] == "account_needed"
        assert sum(batches) == 25 > 2 * len(batches)
        check_ids = await asyncio.gather(*(one.confirm() for one in people))
        assert sorted(map(check_ids.count, set(check_ids))) == [4, 4, 4]
        assert [[table.id for table in await one.my_tables()] for one in people] == [
            [one] for one in check_ids
        ]
