import asyncio
import time

import psycopg
import pytest
from sqlalchemy import text

from kozel_api.refusal import RefusedError
from kozel_runtime.stores import postgres as pool
from kozel_runtime.stores.statements import Statement, driver_of
from tests.postgres.servers import opened, relay_to, sql, through
from tests.servers import create_database
from tests.waiting import eventually

ONE, LOCK = Statement(text("SELECT 1")), Statement(text("SELECT pg_advisory_xact_lock(1)"))


@pytest.fixture(scope="module")
def url(postgres):
    return create_database(postgres)


async def test_no_wait_on_a_silent_connection_lasts_and_the_next_call_works(postgres, url, monkeypatch):
    async def statement(db):
        await ONE.run(db)

    async def other_statement(db):
        await db.execute(text("SELECT 1"))

    async def commit(_db):
        pass

    async def rollback(_db):
        raise KeyError

    async def cancel(db):
        async with asyncio.timeout(0.01):
            await ONE.run(db)

    monkeypatch.setattr(pool, "_MARGIN_SECONDS", 0)
    monkeypatch.setattr(pool, "_PROMPT_SECONDS", 0.1)
    outcomes = {rollback: KeyError, cancel: TimeoutError}
    async with relay_to(postgres.port) as relay, opened(through(url, relay.address)) as (database, is_ready):

        async def in_silence(step):
            async with database.transaction(seconds=3600 if step in outcomes else 0.1) as db:
                relay.is_silent = True
                await step(db)

        for step in (statement, other_statement, commit, rollback, cancel):
            with pytest.raises(outcomes.get(step, RefusedError)):
                await asyncio.wait_for(in_silence(step), 60)
            relay.is_silent = False
            await eventually(is_ready)


async def test_a_server_that_is_silent_from_the_start_of_a_call_is_unavailable(postgres, url, monkeypatch):
    monkeypatch.setattr(pool, "_PROMPT_SECONDS", 0.1)
    async with (
        relay_to(postgres.port) as relay,
        opened(f"{through(url, relay.address)}?connect_timeout=2") as (database, is_ready),
    ):

        async def begin():
            async with database.transaction():
                pass

        relay.is_silent = True
        refusal, readiness = await asyncio.gather(begin(), is_ready(), return_exceptions=True)
        assert (refusal.is_passing, readiness) == (True, False)
        relay.is_silent = False
        await eventually(is_ready)


async def test_a_stall_of_our_own_is_not_blamed_on_the_server(url):
    async with opened(url) as (database, _), database.connection() as db:
        driver_of(db).seconds = 0.5
        asyncio.get_running_loop().call_soon(time.sleep, 0.6)
        await Statement(text("SELECT pg_sleep(0.01)")).run(db)
        assert not driver_of(db).is_aborted


async def test_a_statement_that_waits_too_long_is_ended_by_the_server(url):
    async with opened(url) as (database, _):
        with psycopg.connect(url) as holder:
            holder.execute("SELECT pg_advisory_xact_lock(1)")
            with pytest.raises(RefusedError, match="PostgreSQL"):
                async with database.transaction(seconds=0.1) as db:
                    await LOCK.run(db)
            await eventually(lambda: not sql(url, "SELECT FROM pg_locks WHERE NOT granted"))


async def test_the_locks_of_a_frozen_replica_are_freed_and_its_transaction_is_unavailable(url):
    async with opened(url) as (database, _):

        async def freeze_with_lock():
            async with database.transaction(seconds=0.2) as db:
                await LOCK.run(db)
                # This blocks the event loop until the lock is free.
                sql(f"{url}?options=-cstatement_timeout%3D60s", "SELECT pg_advisory_xact_lock(1)")
                await ONE.run(db)

        with pytest.raises(RefusedError, match="PostgreSQL"):
            await freeze_with_lock()
        async with database.transaction() as db:
            assert await ONE.scalar(db) == 1
