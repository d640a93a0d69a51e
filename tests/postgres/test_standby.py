"""A real primary and its synchronous standby. The last test promotes the standby."""

import asyncio
from datetime import timedelta

import pytest
from redis.asyncio import Redis
from sqlalchemy import text
from structlog.testing import capture_logs

from kozel_api.refusal import RefusedError
from kozel_cli.stack.ports import LOOPBACK
from kozel_lobby.storage.schema import MIGRATIONS as LOBBY_MIGRATIONS
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.finishing import finish_matches
from kozel_rating.archive.store import Archive
from kozel_rating.main import ARCHIVE_HANDLERS
from kozel_runtime.stores import postgres_hosts
from tests.postgres.servers import opened, primary_and_standby, relay_to, sql, start, stop, through
from tests.rating.results import result
from tests.waiting import eventually

WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture(scope="module")
def pair(servers):
    return servers.get("standby", primary_and_standby)


async def test_a_standby_alone_is_refused_plainly(pair):
    with capture_logs() as logged:
        async with opened(pair[1].url, wait=False) as (_, is_ready):
            await eventually(lambda: any("is read-only" in line.get("reason", "") for line in logged))
            assert not await is_ready()


async def test_a_result_counts_as_stored_only_when_the_standby_has_it(pair, monkeypatch):
    primary, standby = pair

    async def commits_wait(count):
        await eventually(lambda: len(sql(primary.url, f"SELECT {WAITING}")) == count)

    async with (
        opened(primary.url) as (database, is_ready),
        opened(primary.url, "lobby", LOBBY_MIGRATIONS) as (lobby, _),
    ):
        archive, made = Archive(database, ARCHIVE_HANDLERS), result()
        stop(standby)
        first = asyncio.create_task(archive.add([made]))
        await commits_wait(1)
        sql(primary.url, f"SELECT pg_cancel_backend(pid) {WAITING}")
        with pytest.raises(RefusedError):
            await first
        assert sql(primary.url, "SELECT count(*) FROM rating.matches") == [(1,)]

        # Neither finds anything left to write.
        stores = Stores(lobby, Redis.from_url(f"redis://{LOOPBACK}:0"))
        again = [asyncio.create_task(each) for each in (archive.add([made]), finish_matches(stores, [made]))]
        await commits_wait(2)
        assert not any(each.done() for each in again)

        # A caller who gives up leaves the commit waiting, and so unseen.
        for each in again:
            each.cancel()
        await asyncio.wait(again)

        async def is_refused():
            return not await is_ready()

        with monkeypatch.context() as patch:
            patch.setattr(postgres_hosts, "_STUCK_COMMIT", timedelta(0))
            await eventually(is_refused)
        await commits_wait(2)
        start(standby)
        await eventually(is_ready)
        await archive.add([made])
        await eventually(lambda: sql(standby.url, "SELECT count(*) FROM rating.matches") == [(1,)])


async def test_the_promoted_standby_is_found_while_the_first_host_is_silent(pair):
    primary, standby = pair
    async with (
        relay_to(primary.port) as relay,
        opened(through(primary.url, relay.address, f"{LOOPBACK}:{standby.port}")) as (database, is_ready),
    ):
        archive, before, after = Archive(database, ARCHIVE_HANDLERS), result(), result()
        await archive.add([before])

        async def be_cut_off():
            async with database.transaction(seconds=3600) as db:
                relay.is_silent = True
                await db.execute(text("SELECT 1"))

        under_way = asyncio.create_task(be_cut_off())
        await eventually(lambda: relay.is_silent)
        sql(standby.url, "SELECT pg_promote()")
        await eventually(is_ready)
        with pytest.raises(RefusedError):
            await asyncio.wait_for(under_way, 60)
        await archive.add([after])
        stored = {match_id for [match_id] in sql(standby.url, "SELECT id FROM rating.matches")}
        assert {before.summary.match_id, after.summary.match_id} <= stored
