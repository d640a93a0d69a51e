"""A club's server, and its move to another: https, a backup under play, the restore, and children that hang.

The first site opens a release's sample folder, for its accounts, ratings and tournaments.
"""

import asyncio
import os
import signal
import socket
import stat
import threading
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import psycopg
import pytest
import redis
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.json_format import MessageToDict, ParseDict

from kozel.v1 import call_pb2, tournament_pb2
from kozel_cli.backup import archive, saving
from kozel_cli.backup.archive import open_checked
from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.messages import StackError
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_cli.stack.redis_files import files_in_use
from kozel_client import Client, transport
from kozel_engine import verify
from tests.cli.pebble import running_pebble
from tests.command import run_kozel
from tests.released.folder.answers import losses, tournament
from tests.released.folder.sample import unpack
from tests.stack import Stack
from tests.system.playing import LiveMatch
from tests.waiting import eventually, wait_until

TYPED, NAME = "HTTPS://Козёл.Test/", "xn--g1afek0h.test"
GUESTS_PER_ADDRESS = 2


def with_domain(folder, https_port, http_port, **settings):
    flags = [f"--domain={TYPED}", f"--port={https_port}", f"--http-port={http_port}"]
    return Stack(folder, flags=flags, **settings)


def wait_for_certificate(site):
    wait_until(lambda: f"Kozel is ready at {site.url}\n" in site.output(), "the certificate")


@pytest.fixture(scope="module")
def pebble(servers, tmp_path_factory):
    """Makes this process a browser that trusts Pebble, and finds the site's name on loopback."""
    look_up = socket.getaddrinfo

    def look_up_here(host, *rest, **options):
        return look_up(LOOPBACK if host in (NAME, NAME.encode()) else host, *rest, **options)

    with running_pebble(tmp_path_factory.mktemp("pebble")) as pebble, pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", look_up_here)
        patch.setattr(transport, "_tls", lambda: pebble.trust)
        patch.setenv("no_proxy", "*")
        yield pebble


@pytest.fixture(scope="module")
def first(pebble, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    known = unpack("49d6436", folder)
    settings = pebble.settings | {"address_guests_per_hour": GUESTS_PER_ADDRESS, "secret": "s" * 40}
    with with_domain(folder, pebble.https_port, pebble.http_port, **settings) as site:
        site.known = known
        wait_for_certificate(site)
        yield site


def sign_in(site, pebble, address, **headers):
    with httpx.Client(transport=httpx.HTTPTransport(verify=pebble.trust, local_address=address)) as browser:
        url = f"{site.url}/api/kozel.v1.AccountService/SignInAsGuest"
        return browser.post(url, json={"name": "Әлия"}, headers=headers)


def test_http_leads_to_https_and_links_have_the_domain(first, pebble):
    assert first.url == first.environment["KOZEL_PUBLIC_ORIGIN"] == f"https://{NAME}:{pebble.https_port}"
    answer = httpx.get(f"http://{NAME}:{pebble.http_port}/t/abc?x=1")
    assert (answer.status_code, answer.headers["location"]) == (308, f"{first.url}/t/abc?x=1")
    page = httpx.get(first.url, verify=pebble.trust)
    assert f'content="{first.url}/' in page.text
    assert "strict-transport-security" in page.headers


def test_the_cookie_is_secure(first, pebble):
    assert "; secure" in sign_in(first, pebble, "127.0.0.2", origin=first.url).headers["set-cookie"].lower()


def test_each_visitor_counts_under_their_own_address_whatever_they_claim(first, pebble):
    def status(address, claimed):
        return sign_in(first, pebble, address, **{"x-forwarded-for": claimed}).status_code

    assert [status("127.0.0.3", f"127.0.1.{n}") for n in range(GUESTS_PER_ADDRESS + 1)] == [200, 200, 429]
    assert status("127.0.0.4", "127.0.0.3") == 200


def test_caddy_listens_on_its_two_ports_alone_and_keeps_its_keys_in_the_folder(first, pebble):
    sockets = set()
    for descriptor in Path(f"/proc/{first.pid('caddy-0')}/fd").iterdir():
        with suppress(FileNotFoundError):
            sockets.add(str(descriptor.readlink()))
    rows = [row.split() for path in Path("/proc/net").glob("tcp*") for row in path.read_text().splitlines()]
    ports = {int(row[1][-4:], 16) for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets}
    assert ports == {pebble.https_port, pebble.http_port}
    assert list(first.data.glob(f"caddy/certificates/*/{NAME}/{NAME}.key"))


@contextmanager
def counting_in_both_stores(site):
    """Counts up in Redis and then in PostgreSQL, so at any one instant Redis is level or one ahead."""
    stop = threading.Event()
    with (
        redis.from_url(site.redis_url) as live,
        psycopg.connect(site.postgres_url, autocommit=True) as database,
    ):
        database.execute("CREATE TABLE count AS SELECT 0 AS n")

        def count():
            while not stop.is_set():
                database.execute("UPDATE count SET n = %s", [live.incr("count")])

        (thread := threading.Thread(target=count)).start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


async def people_at(site, known, closing):
    tokens = {name: person["token"] for name, person in known["people"].items()} | {"": ""}
    return {
        name: await closing.enter_async_context(Client(site.url, token=token))
        for name, token in tokens.items()
    }


async def match_of(people, known, closing):
    table_id, players = known["matches"]["live"], [people[name] for name in known["views"]]
    return LiveMatch(
        table_id, players, [await closing.enter_async_context(one.join(table_id)) for one in players]
    )


async def push_key(people):
    return (await people["Әлия"].call(call_pb2.GetCallSettingsRequest())).push_key


@pytest.fixture(scope="module")
def saved(first, tmp_path_factory):
    """Plays through Caddy, and takes a backup with the players at their table and both stores busy."""
    shelf = tmp_path_factory.mktemp("shelf")
    for name in ("kozel-20200101-000000.zip", "kozel-20200102-000000.zip", "notes.zip", ".kozel-backup-left"):
        (shelf / name).touch()
    with (shelf / "kozel-20190101-000000.zip").open("wb") as of_a_lost_site:
        archive.write(of_a_lost_site, "2019", 15, {}, site="1500000000.0")

    async def play():
        async with AsyncExitStack() as closing:
            people = await people_at(first, first.known, closing)
            match = await match_of(people, first.known, closing)
            key = await push_key(people)
            await match.move()
            moves = list(match.seats[0].view.rounds[0].moves)
            with counting_in_both_stores(first):
                done = await asyncio.to_thread(run_kozel, "backup", shelf, "--data", first.data, "--keep=2")
            assert done.returncode == 0, done.stderr
            await match.move()
            return SimpleNamespace(file=max(shelf.glob("kozel-*")), moves=moves, key=key, said=done.stdout)

    return asyncio.run(play())


def test_the_backup_is_private_and_only_old_backups_are_deleted(saved):
    assert str(saved.file) in saved.said
    assert stat.S_IMODE(saved.file.stat().st_mode) == 0o600
    kept = {path.name for path in saved.file.parent.iterdir()}
    assert kept == {saved.file.name, "kozel-20200102-000000.zip", "kozel-20190101-000000.zip", "notes.zip"}
    assert archive.site_in(saved.file)


def test_a_restore_leaves_a_running_site_alone(first, saved):
    refused = run_kozel("restore", saved.file, "--data", first.data)
    assert (refused.returncode, "Kozel is already running" in refused.stderr) == (1, True)
    assert all(first.pid(name) for name in first.children)


@pytest.fixture(scope="module")
def second(first, saved, tmp_path_factory):
    """Restored at another path and other ports, where Pebble cannot validate it, after a power cut."""
    first.stop(signal.SIGKILL)
    folder = tmp_path_factory.mktemp("second site")
    done = run_kozel("restore", saved.file, "--data", folder / "data")
    assert done.returncode == 0, done.stderr
    with files_in_use(folder / "data/redis")[-1].open("ab") as file:
        file.write(b"*3\r\n$3\r\nSET\r\n$5\r\nco" + bytes(4096))
    with Ports() as ports:
        # Caddy files certificates under the authority's address, so it must be the same.
        settings = {name: first.settings[name] for name in ("acme_url", "acme_ca_file")}
        with with_domain(folder, ports.take(), ports.take(), hang_seconds=3, **settings) as site:
            wait_for_certificate(site)
            yield site


def test_both_stores_are_from_one_instant(second):
    with redis.from_url(second.redis_url) as live, psycopg.connect(second.postgres_url) as database:
        [(counted,)] = database.execute("SELECT n FROM count")
        assert counted > 0
        assert int(live.get("count")) - counted in (0, 1)


def test_the_power_cuts_tail_was_mended(second):
    assert "Mended Redis's file" in second.output()


async def test_accounts_keys_ratings_and_tournaments_have_moved(first, saved, second):
    assert second.secret == first.secret
    async with AsyncExitStack() as closing:
        people = await people_at(second, first.known, closing)
        assert await push_key(people) == saved.key != b""
        for answer in first.known["answers"]:
            kind = descriptor_pool.Default().FindMessageTypeByName(answer["type"])
            request = ParseDict(answer["request"], message_factory.GetMessageClass(kind)())
            now = MessageToDict(await people[answer["who"]].call(request))
            assert list(losses(answer["response"], now, kind.name)) == []
        assert await people[""].sign_in("Марат", first.known["password"])


async def test_the_match_goes_on_from_the_backup_and_decides_its_tournament(first, saved, second):
    async with AsyncExitStack() as closing:
        people = await people_at(second, first.known, closing)
        match = await match_of(people, first.known, closing)
        assert list(match.seats[0].view.rounds[0].moves)[: len(saved.moves)] == saved.moves
        await match.finish()
        record = verify(await people[""].download(match.id, wait=True))
        assert record.match.goats == tuple(match.seats[0].view.outcome.goats)

        async def is_finished():
            online = await tournament(people, first.known, "online")
            return online.state == tournament_pb2.TOURNAMENT_STATE_FINISHED

        await eventually(is_finished)


def test_children_that_hang_are_restarted_and_not_those_that_wait_for_them(second, pebble):
    before = {name: second.pid(name) for name in second.children}
    frozen = {"redis-0", "nats-0", "postgres-0", "caddy-0", "rating-0"}
    for name in frozen:
        os.kill(before[name], signal.SIGSTOP)
    wait_until(lambda: all(second.pid(name) not in (None, before[name]) for name in frozen), "restarts")
    second.wait_ready(*frozen - {"caddy-0"})
    assert httpx.get(f"{second.url}/healthz", verify=pebble.trust).status_code == 200
    assert {name for name in before if second.pid(name) != before[name]} == frozen
    assert "redis-0 has not answered for 3 s or more; killing it" in second.output()


def test_a_site_that_has_crashed_is_backed_up_too(first, second, tmp_path):
    done = run_kozel("backup", tmp_path / "stopped.zip", "--data", first.data)
    assert done.returncode == 0, done.stderr
    with open_checked(tmp_path / "stopped.zip") as backup:
        assert b"".join(backup.chunks("postgres.dump")).startswith(b"PGDMP")
        last = files_in_use(first.data / "redis")[-1]
        assert b"".join(backup.chunks(str(last.relative_to(first.data)))) == last.read_bytes()
    assert not (first.data / "postgres/postmaster.pid").exists()


def test_a_full_disk_costs_no_earlier_backup(second, saved, monkeypatch):
    before = set(saved.file.parent.iterdir())
    monkeypatch.setattr(saving, "RESERVE_BYTES", 10**18)
    with pytest.raises(StackError, match="not enough room"):
        saving.back_up(DataFolder(second.data), saved.file.parent, keep=1)
    assert set(saved.file.parent.iterdir()) == before
