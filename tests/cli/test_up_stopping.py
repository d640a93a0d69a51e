"""However `kozel up` ends, it leaves no process, and its data is there for the next start."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import psycopg
import pytest
import redis

from kozel_cli.stack.process_table import children_of, describe
from tests.stack import START_SECONDS, Stack
from tests.waiting import wait_until


@pytest.fixture
def idle(servers, tmp_path: Path) -> Iterator[Stack]:
    """A stack that has not been started."""
    stack = Stack(tmp_path)
    yield stack
    stack.stop()


def descendants(pid: int) -> set[int]:
    return {each for child in children_of(pid) for each in (child, *descendants(child))}


def alive(pids: set[int]) -> set[int]:
    return {pid for pid in pids if (entry := describe(pid)) and not entry.is_zombie}


def assert_stops_cleanly(stack: Stack, signum: signal.Signals) -> None:
    # Frozen, it cannot start anything between our count and our signal.
    stack.process.send_signal(signal.SIGSTOP)
    family = descendants(stack.process.pid)
    stack.process.send_signal(signum)
    stack.stop(signal.SIGCONT)
    assert stack.process.returncode == 0
    wait_until(lambda: not alive(family), "every process to end", seconds=2)
    assert not list(stack.data.glob("run/*.pid"))
    assert stack.output().endswith("Kozel has stopped.\n")
    assert "killing it" not in stack.output()


def test_data_survives_a_crash_and_ctrl_c_stops_even_frozen_children(idle: Stack) -> None:
    idle.start()
    url, secret = idle.url, idle.secret
    with redis.from_url(idle.redis_url) as client, psycopg.connect(idle.postgres_url) as database:
        client.set("note", "рыба")
        database.execute("create table note as select 'қ' as letter")

    family = descendants(idle.process.pid)
    idle.send_signal("bot-0", signal.SIGSTOP)
    idle.stop(signal.SIGKILL)
    wait_until(lambda: not alive(family), "every process to end", seconds=20)

    # As after a reboot: the old server's pid is now somebody else's.
    (idle.data / "postgres/postmaster.pid").write_text(f"{os.getpid()}\n")
    idle.start()
    assert (idle.url, idle.secret) == (url, secret)
    with redis.from_url(idle.redis_url) as client, psycopg.connect(idle.postgres_url) as database:
        assert client.get("note") == "рыба".encode()
        assert database.execute("select letter from note").fetchall() == [("қ",)]

    for name in ("table-0", "postgres-0"):
        idle.send_signal(name, signal.SIGSTOP)
    assert_stops_cleanly(idle, signal.SIGINT)
    written = {log.stem: log.stat().st_mtime_ns for log in idle.data.glob("log/*.log")}
    assert max(written[name] for name in ("gateway-0", "table-0")) <= written["redis-0"]


def test_it_stops_in_the_middle_of_starting_and_starts_again(idle: Stack) -> None:
    idle.launch()
    wait_until((idle.data / "postgres.new/PG_VERSION").exists, "initdb", START_SECONDS)
    assert_stops_cleanly(idle, signal.SIGTERM)

    idle.launch()
    wait_until(lambda: idle.pid("bot-0"), "the services to be started")
    assert_stops_cleanly(idle, signal.SIGHUP)


def test_a_closed_terminal_is_noticed_without_a_signal() -> None:
    watcher = """
import os, signal, time
from kozel_cli.stack.signals import StopRequested, Terminal
os.login_tty(0)
signal.signal(signal.SIGHUP, lambda *_: None)
terminal = Terminal()
os.write(1, b"!")
try:
    while True:
        terminal.check()
        time.sleep(0.01)
except StopRequested:
    os._exit(7)
"""
    window, device = os.openpty()
    with subprocess.Popen([sys.executable, "-c", watcher], stdin=device) as process:
        os.close(device)
        os.read(window, 1)
        os.close(window)
        try:
            assert process.wait(timeout=30) == 7
        finally:
            process.kill()
