"""Files and folders that a backup or a restore refuses. test_own_server.py has those that work."""

import errno
import json
import os
import zipfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from unittest.mock import Mock

import pytest

from kozel_cli.backup import archive
from kozel_cli.backup.restoring import restore_into
from kozel_cli.backup.saving import back_up
from kozel_cli.stack.folder import DataFolder, Secrets
from kozel_cli.stack.messages import StackError, file_error
from tests.stack import refused_start

MEMBERS = {
    archive.SECRETS: [json.dumps(asdict(Secrets(*"abcd"))).encode()],
    archive.DUMP: [b"this is no dump"],
    "redis/appendonlydir/file": [b"moves"],
}


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "data")


@pytest.fixture
def file(tmp_path):
    return written(tmp_path / "backup.zip", MEMBERS)


def written(path, members):
    with path.open("wb") as file:
        archive.write(file, "some time", 15, members)
    return path


def assert_refused(folder, file, words):
    with pytest.raises(StackError, match=words):
        restore_into(folder, file)
    assert not folder.path.exists()


def test_a_file_that_is_cut_anywhere(folder, file):
    for length in reversed(range(file.stat().st_size)):
        os.truncate(file, length)
        assert_refused(folder, file, "cut short" if length > 50 else "cut short|not a file that")


def test_a_changed_byte_is_noticed_or_changes_nothing(file):
    whole = file.read_bytes()
    with file.open("r+b", buffering=0) as damaging:
        for at, byte in enumerate(whole):
            os.pwrite(damaging.fileno(), bytes([byte ^ 0x55]), at)
            with suppress(StackError), archive.open_checked(file) as backup:
                assert {name: list(backup.chunks(name)) for name in backup.index.members} == MEMBERS
            os.pwrite(damaging.fileno(), bytes([byte]), at)


def test_a_foreign_file_and_a_missing_one(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as photos:
        photos.writestr("courtyard.jpg", "a picture")
    assert_refused(folder, tmp_path / "photos.zip", "not a file that `kozel backup` made")
    assert_refused(folder, tmp_path / "nothing.zip", "Cannot read .*No such file")


def test_a_newer_format(folder, file):
    with zipfile.ZipFile(file, "w") as newer:
        newer.writestr(archive.INDEX, json.dumps({"format": archive.FORMAT + 1}))
    assert_refused(folder, file, "made by a newer Kozel")


@pytest.mark.parametrize(
    "name", ["../out", "redis/../../out", "{}/out", "run/lock", "postgres/postgresql.conf"]
)
def test_a_member_that_is_no_part_of_a_backup(folder, file, tmp_path, name):
    assert_refused(folder, written(file, MEMBERS | {name.format(tmp_path): [b"x"]}), "no part of a backup")
    assert list(tmp_path.iterdir()) == [file]


def test_a_folder_that_is_not_empty(folder, file):
    folder.path.mkdir()
    (folder.path / "notes.txt").touch()
    with pytest.raises(StackError, match=r"not empty: it has notes\.txt"):
        restore_into(folder, file)
    assert [path.name for path in folder.path.iterdir()] == ["notes.txt"]


def test_a_stopped_site_is_not_replaced(folder, file):
    with folder.claimed():
        secrets = folder.secrets()
    with pytest.raises(StackError, match="not empty"):
        restore_into(folder, file)
    assert folder.secrets() == secrets


def test_a_restore_that_was_killed_is_not_run_and_one_that_fails_leaves_no_data(servers, folder, file):
    (folder.path / "redis/half").mkdir(parents=True)
    folder.restore_mark.touch()
    assert "has not finished. Run `kozel restore` again" in refused_start(folder.path)
    with pytest.raises(StackError, match="pg_restore failed"):
        restore_into(folder, file)
    assert {path.name for path in folder.path.iterdir()} == {"run", "log"}


@pytest.mark.parametrize(
    "failure", [OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), StackError("HINT:  Check free disk space.")]
)
def test_a_disk_that_fills_during_a_restore(folder, file, monkeypatch, failure):
    monkeypatch.setattr("kozel_cli.backup.restoring._load_database", Mock(side_effect=failure))
    with pytest.raises(StackError, match="not enough room"):
        restore_into(folder, file)
    assert {path.name for path in folder.path.iterdir()} == {"run", "log"}


def test_the_folder_says_who_has_it(folder):
    with (
        folder.claimed("backup"),
        pytest.raises(StackError, match="`kozel backup` is using"),
        folder.claimed(),
    ):
        pass


def test_a_backup_needs_a_site_with_its_own_stores_and_replaces_no_file(folder, file, tmp_path):
    with pytest.raises(StackError, match="There is no Kozel site"):
        back_up(folder, tmp_path, None)
    with folder.claimed():
        folder.secrets()
    with pytest.raises(StackError, match="exists already"):
        back_up(folder, file, None)
    with pytest.raises(StackError, match="with their own tools"):
        back_up(folder, tmp_path, None)


def test_a_backup_by_another_user_makes_no_folder(folder, tmp_path, monkeypatch):
    with folder.claimed():
        folder.secrets()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(StackError, match="Run this as that user"):
        back_up(folder, tmp_path / "backups", None)
    assert not (tmp_path / "backups").exists()


def test_chown_is_advised_for_what_root_left_in_our_folder_and_never_for_the_systems(monkeypatch):
    owners = {"/": 0, "/var": 0, "/var/kozel": 999, "/var/kozel/data": 0, "/var/kozel/data/run": 0}

    def stat(path, **_):
        if str(path) not in owners:
            raise FileNotFoundError
        return Mock(st_uid=owners[str(path)])

    def advice(path):
        with monkeypatch.context() as patch:
            patch.setattr(Path, "stat", stat)
            patch.setattr(os, "geteuid", lambda: 999)
            return str(file_error(PermissionError(errno.EACCES, "Permission denied", path), Path()))

    assert advice("/var/kozel/data/run/lock").endswith("sudo chown -R 999 /var/kozel/data")
    assert advice("/var/other") == "Cannot use /var/other: Permission denied."
