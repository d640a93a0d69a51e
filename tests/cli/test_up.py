"""A running stack: what it shows, what it hides, and how it keeps its children alive."""

import json
import os
import resource
import shutil
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import httpx
import nats
import psycopg
import pytest
import redis

from kozel_cli.programs.process import NOBODY
from kozel_cli.stack import logs
from kozel_cli.stack.process_table import describe
from tests.stack import Stack
from tests.waiting import wait_until

SERVICES = ("gateway", "lobby", "table", "rating", "bot")
STORES = ("redis-0", "nats-0", "postgres-0")


@pytest.fixture(scope="module")
def stack(replicated_stack):
    return replicated_stack


def proc(pid: int | None, entry: str) -> str:
    return Path(f"/proc/{pid}/{entry}").read_text(errors="replace")


def test_it_prints_an_address_that_is_ready(stack: Stack) -> None:
    assert httpx.get(f"{stack.url}/readyz").status_code == 200
    wait_until(lambda: f"Kozel is ready at {stack.url}\n" in stack.output(), "the address")


def test_every_child_has_a_pid_file_and_a_log(stack: Stack) -> None:
    names = {*STORES, *(f"{service}-{replica}" for service in SERVICES for replica in (0, 1))}
    assert set(stack.children) == names
    assert {path.stem for path in stack.data.glob("run/*.pid")} == names
    assert {path.stem for path in stack.data.glob("log/*.log")} == names
    assert {describe(stack.pid(name)).parent for name in names} == {stack.process.pid}


def test_services_get_the_callers_settings_and_each_others_addresses(stack: Stack) -> None:
    environment = dict(item.split("=", 1) for item in proc(stack.pid("lobby-1"), "environ").split("\0")[:-1])
    tables = f"ipv4:127.0.0.1:{stack.port('table-0')},127.0.0.1:{stack.port('table-1')}"
    assert environment["KOZEL_TABLE_TARGET"] == tables
    assert environment["KOZEL_PORT"] == str(stack.port("lobby-1"))
    assert environment["KOZEL_TIME_SCALE"] == "0.5"
    assert environment["KOZEL_PRACTICE_TABLES"] == "false"


def test_secrets_are_in_private_files_and_nowhere_else(stack: Stack) -> None:
    secrets = json.loads((stack.data / "secrets.json").read_text()).values()
    shown = [stack.output(), *(stack.log(name) + proc(stack.pid(name), "cmdline") for name in stack.children)]
    assert not any(secret in text for secret in secrets for text in shown)
    for name in ("secrets.json", "run/stack.json", "run/redis.conf", "run/nats.conf"):
        assert stat.S_IMODE((stack.data / name).stat().st_mode) == 0o600


async def test_stores_refuse_a_stranger(stack: Stack) -> None:
    passwordless = f"redis://127.0.0.1:{stack.port('redis-0')}"
    with pytest.raises(redis.AuthenticationError), redis.from_url(passwordless) as client:
        client.ping()
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(stack.postgres_url, password="a guess")
    with pytest.raises(nats.errors.Error, match="Authorization"):
        await nats.connect(f"nats://127.0.0.1:{stack.port('nats-0')}", allow_reconnect=False)


def test_children_listen_on_loopback_outside_the_ephemeral_range(stack: Stack) -> None:
    children = json.loads((stack.data / "run/stack.json").read_text())["children"]
    ours = {port for ports in children.values() for port in ports.values()}
    tables = (path.read_text().splitlines()[1:] for path in Path("/proc/net").glob("tcp*"))
    listening = [row[1].split(":") for table in tables for row in map(str.split, table) if row[3] == "0A"]
    hosts = {host for host, port in listening if int(port, 16) in ours}
    assert hosts
    assert hosts <= {"0100007F", "0000000000000000FFFF00000100007F"}
    low, high = map(int, Path("/proc/sys/net/ipv4/ip_local_port_range").read_text().split())
    assert high - low > 50_000 or not any(low <= port <= high for port in ours)


def test_redis_syncs_every_write_and_takes_no_snapshots(stack: Stack) -> None:
    with redis.from_url(stack.redis_url, decode_responses=True) as client:
        settings = client.config_get("appendonly", "appendfsync", "save")
    assert settings == {"appendonly": "yes", "appendfsync": "always", "save": ""}


def test_postgres_is_utf8_unprivileged_and_opens_no_folder_to_others(stack: Stack) -> None:
    with psycopg.connect(stack.postgres_url) as database:
        assert database.execute("show server_encoding").fetchone() == ("UTF8",)
    assert f"Uid:\t{os.geteuid() or NOBODY}\t" in proc(stack.pid("postgres-0"), "status")
    assert {stat.S_IMODE(folder.stat().st_mode) for folder in (stack.folder, stack.data)} == {0o700}


def test_children_may_open_as_many_files_as_the_system_allows(stack: Stack) -> None:
    soft, hard = resource.prlimit(stack.pid("gateway-0"), resource.RLIMIT_NOFILE)
    assert soft == hard


def test_an_idle_supervisor_sleeps(stack: Stack) -> None:
    def ticks() -> int:
        return sum(map(int, proc(stack.process.pid, "stat").rpartition(")")[2].split()[11:13]))

    before = ticks()
    time.sleep(1)
    assert ticks() - before <= 2
    assert "cygrpc" not in proc(stack.process.pid, "maps")


def test_the_command_is_cheap_to_import() -> None:
    check = "import sys, kozel_cli.up; sys.exit('kozel_cli.stack' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_long_log_is_cut(stack: Stack) -> None:
    log = stack.data / "log/bot-1.log"
    with log.open("a") as file:
        file.write("old\n" * (logs.MAX_BYTES // 2) + "newest\n")
    older = log.with_name("bot-1.log.1")
    wait_until(lambda: older.exists() and "newest\n" in older.read_text(), "the log to be cut")
    assert log.stat().st_size < older.stat().st_size <= logs.MAX_BYTES


def test_the_other_gateway_serves_while_one_is_down(stack: Stack) -> None:
    with stack.down("gateway-0", signal.SIGTERM):
        assert all(httpx.get(f"{stack.url}/healthz").status_code == 200 for _ in range(5))
        assert stack.pid("gateway-0") is None
    assert "gateway-0.hold exists" in stack.output()


@pytest.mark.parametrize("name", ["table-1", "redis-0"])
def test_a_killed_child_is_back_at_once_on_its_ports(stack: Stack, name: str) -> None:
    old = stack.pid(name)
    stack.send_signal(name, signal.SIGKILL)
    stack.wait_ready(name)
    assert stack.pid(name) != old
    assert f"{name} was killed by signal 9; restarting it\n" in stack.output()


def test_a_child_that_keeps_dying_is_restarted_more_slowly(stack: Stack) -> None:
    for _ in range(3):
        wait_until(lambda: stack.pid("bot-0"), "bot-0")
        stack.send_signal("bot-0", signal.SIGKILL)
    wait_until(lambda: "bot-0 was killed by signal 9; restarting it in 0.5 s" in stack.output(), "a delay")
    stack.wait_ready("bot-0")


async def test_nats_comes_back_without_its_folder(stack: Stack) -> None:
    with stack.down("nats-0"):
        shutil.rmtree(stack.data / "nats")
    async with await nats.connect(stack.nats_url) as client:
        await client.jetstream().add_stream(name="after_the_wipe", subjects=["wipe"])
    assert list(stack.data.glob("nats/jetstream/*/streams/after_the_wipe"))


def test_postgres_comes_back_though_a_backend_outlives_it(stack: Stack) -> None:
    with psycopg.connect(stack.postgres_url, autocommit=True) as database:
        backend = database.info.backend_pid
        os.kill(backend, signal.SIGSTOP)
        stack.send_signal("postgres-0", signal.SIGKILL)
        stack.wait_ready("postgres-0")
    assert describe(backend) is None
    psycopg.connect(stack.postgres_url).close()


def test_everything_is_ready_again_after_all_that(stack: Stack) -> None:
    stack.wait_ready()
    wait_until(lambda: httpx.get(f"{stack.url}/readyz").status_code == 200, "the public /readyz")
