"""What a power cut, or a failing disk, leaves of Redis's file."""

import pytest
import redis

from kozel_cli.stack import logs
from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.messages import StackError
from kozel_cli.stack.ports import Ports
from kozel_cli.stack.redis_files import MANIFEST, MAX_TORN_BYTES, mend_tail
from kozel_cli.stack.stores import Redis
from tests.servers import running_store


def command(*words):
    return b"*%d\r\n" % len(words) + b"".join(b"$%d\r\n%s\r\n" % (len(word), word) for word in words)


ACKNOWLEDGED = command(b"SET", b"move", b"\0\0\r\n\0")
SCRIPT = command(b"MULTI") + command(b"SET", b"move", b"torn\0\0\0") + command(b"EXEC")


def folder_with(path, content):
    manifest = path / "redis" / MANIFEST
    manifest.parent.mkdir(parents=True, exist_ok=True)
    manifest.write_text("file appendonly.aof.1.incr.aof seq 1 type i\n")
    (file := manifest.with_name("appendonly.aof.1.incr.aof")).write_bytes(content)
    return path / "redis", file


def test_wherever_the_last_write_is_torn_it_goes_whole_and_a_copy_stays(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    for written in range(len(SCRIPT)):
        torn = ACKNOWLEDGED + SCRIPT[:written].ljust(len(SCRIPT), b"\0")
        data, file = folder_with(tmp_path / str(written), torn)
        mend_tail(data)
        assert file.read_bytes() == ACKNOWLEDGED
        assert [copy.read_bytes() for copy in data.glob("*.damaged-*")] == [torn]


def test_a_whole_file_is_left_alone(tmp_path):
    data, file = folder_with(tmp_path, ACKNOWLEDGED + SCRIPT)
    mend_tail(data)
    assert (file.read_bytes(), list(data.glob("*.damaged-*"))) == (ACKNOWLEDGED + SCRIPT, [])


@pytest.mark.parametrize(
    "damage",
    [bytes(50) + SCRIPT + bytes(50), b"noise" + bytes(50), bytes(MAX_TORN_BYTES + 1)],
    ids=["writes after it", "not zeros", "longer than a write"],
)
def test_damage_that_may_hide_a_move_is_refused_and_not_touched(tmp_path, damage):
    data, file = folder_with(tmp_path, ACKNOWLEDGED + damage)
    with pytest.raises(StackError, match=f"Move {data} elsewhere"):
        mend_tail(data)
    assert file.read_bytes() == ACKNOWLEDGED + damage


def test_redis_starts_on_the_mended_file(servers, tmp_path):
    folder_with(tmp_path, ACKNOWLEDGED + SCRIPT[:40] + bytes(4096))
    with running_store(Redis, tmp_path) as store, redis.from_url(store.url) as client:
        assert client.get("move") == b"\0\0\r\n\0"


def test_a_hole_in_the_middle_stops_redis_and_has_the_cure(servers, tmp_path):
    folder_with(tmp_path, ACKNOWLEDGED + bytes(512) + SCRIPT)
    with (folder := DataFolder(tmp_path)).claimed(), Ports() as ports:
        store = Redis(folder, ports.take(), "password")
        store.start()
        assert store.process.wait(60) == 1
    assert "kozel restore" in store.cure(logs.tail(store.log, 15))
