import asyncio
from contextlib import asynccontextmanager

import psycopg
import pytest
from sqlalchemy import bindparam, func, insert, select, text

from kozel_api.refusal import RefusedError
from kozel_lobby.storage.queries import among_given
from kozel_lobby.storage.schema import MIGRATIONS, spent_requests
from kozel_runtime.stores.statements import Statement
from tests.postgres.servers import opened
from tests.servers import create_database

ADD = Statement(insert(spent_requests).values(id=bindparam("id")))
FIND = Statement(select(spent_requests.c.id).where(among_given(spent_requests.c.id)).order_by("id"))


@pytest.fixture(scope="module")
def url(postgres):
    return create_database(postgres)


@asynccontextmanager
async def database_at(url):
    async with opened(url, "lobby", MIGRATIONS) as (database, _):
        yield database


async def found(database, *ids):
    async with database.connection() as db:
        return [row.id for row in await FIND.rows(db, ids=list(ids))]


async def test_statements_of_both_kinds_commit_together_or_not_at_all(url):
    async def add_both(name, *, then):
        async with database.transaction() as db:
            await ADD.run(db, id=f"{name}1")
            await db.execute(insert(spent_requests).values(id=f"{name}2"))
            await db.execute(text(then))

    async with database_at(url) as database:
        await add_both("kept", then="SELECT 1")
        with pytest.raises(Exception, match="division by zero"):
            await add_both("lost", then="SELECT 1/0")
        assert await found(database, "kept1", "kept2", "lost1", "lost2") == ["kept1", "kept2"]


async def test_a_statement_keeps_its_constants_and_needs_its_parameters(url):
    statement = Statement(
        select(func.concat("100%", func.upper(bindparam("word")))).where(func.abs(-2).in_([1, 2]))
    )
    async with database_at(url) as database, database.connection() as db:
        assert [await statement.scalar(db, word=word) for word in "ab"] == ["100%A", "100%B"]
        with pytest.raises(KeyError):
            await statement.scalar(db)


@pytest.mark.parametrize(
    "sleep", [Statement(text("SELECT pg_sleep(60)")).run, lambda db: db.execute(text("SELECT pg_sleep(60)"))]
)
async def test_a_cancelled_transaction_is_undone(url, sleep):
    async def add_and_sleep():
        async with asyncio.timeout(None) as deadline, database.transaction() as db:
            await ADD.run(db, id="cancelled")
            deadline.reschedule(asyncio.get_running_loop().time() + 0.05)
            await sleep(db)

    async with database_at(url) as database:
        with pytest.raises(TimeoutError):
            await add_and_sleep()
        assert await found(database, "cancelled") == []


async def test_a_closed_connection_fails_the_transaction_that_has_it_and_no_other(url):
    def close_all():
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )

    async def add_while_closed():
        async with database.transaction() as db:
            close_all()
            await ADD.run(db, id="cut")

    async with database_at(url) as database:
        await asyncio.gather(*(found(database, "any") for _ in range(4)))
        with pytest.raises(RefusedError) as refusal:
            await add_while_closed()
        assert refusal.value.is_passing
        async with database.transaction() as db:
            await ADD.run(db, id="after")
        assert await found(database, "cut", "after") == ["after"]
