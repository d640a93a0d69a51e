"""An outage of ours costs nobody a place in the queue, a ready check or a seat."""

import asyncio
import signal
from contextlib import contextmanager

import pytest

from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, TABLE_STATE_PLAYING
from kozel_engine import Rules
from tests.community.users import go_offline, long_after_any_outage, pair_up, sql, users
from tests.metrics import metric
from tests.waiting import eventually

# A ready check's 10 s, and a pass over the queue after it.
OUTAGE_SECONDS = 12


@pytest.fixture(scope="module")
def site(replicated_stack):
    return replicated_stack


@contextmanager
def gateways_frozen(site):
    try:
        for gateway in ("gateway-0", "gateway-1"):
            site.send_signal(gateway, signal.SIGSTOP)
        yield
    finally:
        for gateway in ("gateway-0", "gateway-1"):
            site.send_signal(gateway, signal.SIGCONT)


def expire_soon(site, table, column, life, **row):
    [(key, value)] = row.items()
    moment = f"now() + interval '1 second' - interval '{life}'"
    sql(site, f"UPDATE lobby.{table} SET {column} = {moment} WHERE {key} = :value", value=value)


async def test_no_deadline_runs_out_while_nobody_can_reach_us_or_just_after(site):
    async with (
        users(site, 2) as [host, partner],
        users(site, 7, guests=True) as [patient, sitter, late, *four],
    ):
        kept = await host.open_table(pair_id=(await pair_up(host, partner)).id, public=True)
        day_old = await host.open_table()
        public = await sitter.open_table(Rules(players=2), public=True)
        await patient.queue(variant="sea")
        await asyncio.gather(*(one.queue() for one in four))
        check = await four[0].ready_check()
        long_after_any_outage(site)

        with gateways_frozen(site):
            expire_soon(site, "invitations", "created_at", "60 seconds", table_id=kept.id)
            expire_soon(site, "queue", "joined_at", "1 hour", player_id=patient.id)
            expire_soon(site, "tables", "created_at", "24 hours", id=day_old.id)
            await asyncio.sleep(1)
            # A lobby looks for stale tables as it starts.
            site.send_signal("lobby-1", signal.SIGKILL)
            await asyncio.gather(asyncio.sleep(OUTAGE_SECONDS), asyncio.to_thread(site.wait_ready, "lobby-1"))
            go_offline(site, sitter)

        def passes():
            return metric(site, "lobby-0", "kozel_matching_pass_seconds_count")

        before = passes()
        await late.take_seat(public.id, 1)
        await eventually(lambda: passes() >= before + 3 or not sql(site, "SELECT 1 FROM lobby.queue"))
        held = {
            "ready check": (await four[0].inbox()).queue.ready_check.id == check.id,
            "place in the queue": (await patient.inbox()).HasField("queue"),
            "seat": [table.id for table in await sitter.my_tables()] == [public.id],
            "kept seat": (await host.table(kept.id)).places[2].kept_for.id == partner.id,
            "old table": day_old.id in [table.id for table in await host.my_tables()],
        }
        assert all(held.values()), held
        assert set(await asyncio.gather(*(one.confirm() for one in four))) == {check.id}
        assert (await late.table(public.id)).state != TABLE_STATE_PLAYING

        async def deadlines_count_again():
            long_after_any_outage(site)
            return (
                (await late.table(public.id)).state == TABLE_STATE_GATHERING
                and not (await host.table(kept.id)).places[2].kept_for.id
                and not (await patient.inbox()).HasField("queue")
            )

        await eventually(deadlines_count_again)
        await late.leave_seat(public.id)
        await host.leave_seat(kept.id)


async def test_twenty_are_each_seated_once_though_a_lobby_is_killed_meanwhile(site):
    async with users(site, 20, guests=True) as people:
        matching = asyncio.gather(*(one.quick_match() for one in people))
        await eventually(
            lambda: matching.done() or sql(site, "SELECT 1 FROM lobby.queue WHERE check_id IS NOT NULL")
        )
        site.send_signal("lobby-1", signal.SIGKILL)
        tables = await matching
        await asyncio.to_thread(site.wait_ready, "lobby-1")
        assert len({table.id for table in tables}) == 5
        assert [[table.id for table in await one.my_tables()] for one in people] == [
            [table.id] for table in tables
        ]
