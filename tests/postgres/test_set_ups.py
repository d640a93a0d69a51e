"""The ways in which operators hand us a PostgreSQL."""

import asyncio
import secrets
from urllib.parse import quote, urlsplit

import pytest
from sqlalchemy import text
from structlog.testing import capture_logs

from kozel_api.refusal import RefusedError
from kozel_lobby.storage.schema import MIGRATIONS as LOBBY_MIGRATIONS
from kozel_rating.archive.store import Archive
from kozel_rating.main import ARCHIVE_HANDLERS
from kozel_rating.ratings.recompute import recompute
from kozel_runtime.stores.postgres_hosts import hosts_of
from tests.postgres.servers import opened, pgbouncer_before, sql
from tests.rating.results import result
from tests.servers import create_database
from tests.waiting import eventually

PASSWORD = "p@ss/wörd:%?#,"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (
            "postgresql://u:p@a:1,b:2/db",
            [{"host": "a", "port": "1"}, {"host": "b", "port": "2", "user": "u"}],
        ),
        ("postgres://[::1]:1,[fd00::2]/db\n", [{"host": "::1"}, {"host": "fd00::2", "dbname": "db"}]),
        (f"postgresql://u%40x:{quote(PASSWORD, safe='')}@a/db", [{"user": "u@x", "password": PASSWORD}]),
        (
            "postgresql+psycopg://u:a/b+c=@a/db?sslmode=require",
            [{"password": "a/b+c=", "sslmode": "require"}],
        ),
        ("postgresql:///db?host=/run/postgresql&port=1", [{"host": "/run/postgresql", "port": "1"}]),
        ("postgresql:///db?host=a,b&port=1", [{"host": "a", "port": "1"}, {"host": "b", "port": "1"}]),
    ],
)
def test_a_url_is_read(url, expected):
    for host, wanted in zip(hosts_of(url), expected, strict=True):
        assert wanted.items() <= host.items()


@pytest.mark.parametrize(
    "url",
    [
        "mysql://u:hush@a/db",
        "postgresql://u:hush@hush@a/db",
        "postgresql://u:hush@[::1/db",
        "postgresql://u:hush@a:port/db",
        "postgresql://u:hush@a/db?pgbouncer=true",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(ValueError, match="KOZEL_POSTGRES_URL must look like") as refusal:
        hosts_of(url)
    assert "hush" not in str(refusal.value)


async def test_both_services_work_through_pgbouncer_in_transaction_mode(postgres):
    with pgbouncer_before(create_database(postgres)) as url:
        async with opened(url) as (database, _), opened(url, "lobby", LOBBY_MIGRATIONS):
            archive, results = Archive(database, ARCHIVE_HANDLERS), [result(rated=False) for _ in range(12)]
            await asyncio.gather(*(archive.add([each]) for each in results))
            for _ in range(6):
                await archive.add([result()])
            for each in results:
                assert (await archive.find(each.summary.match_id)).record == each.record
            for _ in range(2):
                done = await recompute(database)
                assert (done.matches, done.changed) == (6, 0)
            async with database.transaction() as db:
                assert await db.scalar(text("SHOW idle_in_transaction_session_timeout")) == "5s"
        # Nothing is left in a session for its next user.
        assert {sql(url, "SHOW statement_timeout")[0][0] for _ in range(3)} == {"0"}


async def test_a_restricted_role_is_told_what_it_lacks_and_works_in_a_schema_made_for_it(postgres):
    admin, role = create_database(postgres), f"role_{secrets.token_hex(4)}"
    name = urlsplit(admin).path[1:]
    sql(admin, f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'; ALTER ROLE {role} SET search_path = ''")
    sql(admin, f"REVOKE ALL ON DATABASE {name} FROM PUBLIC; GRANT CONNECT ON DATABASE {name} TO {role}")
    url = f"postgresql://{role}:{quote(PASSWORD, safe='')}@127.0.0.1:{postgres.port}/{name}"
    with capture_logs() as logged:
        async with opened(url, wait=False) as (database, is_ready):
            await eventually(lambda: any("must own the schema rating" in line["event"] for line in logged))
            assert not await is_ready()
            sql(admin, f"CREATE SCHEMA rating AUTHORIZATION {role}; CREATE SCHEMA lobby AUTHORIZATION {role}")
            await eventually(is_ready)
            await Archive(database, ARCHIVE_HANDLERS).add([result()])
            with pytest.raises(RefusedError, match="GRANT TEMPORARY"):
                await recompute(database)
            sql(admin, f"GRANT TEMPORARY ON DATABASE {name} TO {role}")
            assert (await recompute(database)).matches == 1
    async with opened(url, "lobby", LOBBY_MIGRATIONS):
        assert sql(url, "SELECT count(*) FROM lobby.players") == [(0,)]


async def test_a_server_that_turns_read_only_is_unavailable_and_is_left(postgres):
    url = create_database(postgres)
    name = urlsplit(url).path[1:]
    async with opened(url) as (database, is_ready):
        archive = Archive(database, ARCHIVE_HANDLERS)
        sql(postgres.url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        async with database.connection() as db:
            await db.execute(text("SET default_transaction_read_only = on"))
        with pytest.raises(RefusedError) as refusal:
            await archive.add([result()])
        assert refusal.value.is_passing
        assert not await is_ready()
        sql(postgres.url, f"ALTER DATABASE {name} RESET default_transaction_read_only")
        await archive.add([result()])
