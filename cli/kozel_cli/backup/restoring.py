"""Brings a backup into an empty data folder."""

import errno
import os
import shutil
from pathlib import Path

import psycopg

from kozel_cli.backup import archive, database
from kozel_cli.programs import find
from kozel_cli.programs.catalogue import postgres_from
from kozel_cli.stack.folder import DataFolder, sync
from kozel_cli.stack.messages import StackError, file_error
from kozel_cli.stack.ports import Ports
from kozel_cli.stack.postgres import Postgres, major_version

_NO_DATA = {"run", "log", "lost+found"}
_RESTORED_FOLDERS = ("redis", "caddy", "postgres", "postgres.new")

# The last is PostgreSQL's hint after a write that was cut short.
_FULL_DISK = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT), "Check free disk space")


class _NewPostgres(Postgres):
    """A dump loads into the version that made it, or a newer one."""

    def __init__(self, folder: DataFolder, port: int, oldest: int) -> None:
        self._oldest = oldest
        super().__init__(folder, port, folder.secrets().postgres)

    def program_for_new_data(self) -> Path:
        return find(postgres_from(self._oldest))


def restore_into(folder: DataFolder, file: Path) -> str:
    """Returns when the backup was made. Raises StackError, and then leaves no data in the folder."""
    try:
        with archive.open_checked(file) as backup:
            if folder.path.is_dir():
                database.check_owner(folder.path)
                # Claiming makes files, which a folder that is not ours should be spared.
                if not folder.run.exists():
                    _check_empty(folder)
            with folder.claimed("restore"):
                _check_empty(folder)
                _fill(folder, backup)
            return backup.index.made_at
    except (OSError, StackError, psycopg.Error) as error:
        if any(sign in str(error) for sign in _FULL_DISK):
            raise StackError(
                f"There is not enough room in {folder.path}, so nothing was restored. "
                "Free some space, or choose another disk with --data."
            ) from None
        if isinstance(error, OSError):
            raise file_error(error, folder.path) from None
        raise StackError(str(error)) from None


def _check_empty(folder: DataFolder) -> None:
    found = sorted({path.name for path in folder.path.iterdir()} - _NO_DATA)
    if found and not folder.restore_mark.exists():
        raise StackError(
            f"{folder.path} is not empty: it has {found[0]}. A restore replaces nothing. "
            "Move the folder away, or choose another with --data."
        )


def _fill(folder: DataFolder, backup: archive.Backup) -> None:
    try:
        # If we are killed, the mark keeps `kozel up` off the half that is there.
        folder.restore_mark.touch()
        sync(folder.path)
        _remove_restored(folder)
        backup.unpack_files(folder.path)
        _load_database(folder, backup)
    except BaseException:
        _remove_restored(folder)
        folder.restore_mark.unlink(missing_ok=True)
        raise
    sync(folder.path)
    folder.restore_mark.unlink()
    sync(folder.path)


def _load_database(folder: DataFolder, backup: archive.Backup) -> None:
    with Ports() as ports:
        postgres = _NewPostgres(folder, ports.take(), backup.index.postgres)
        pg_restore = database.tool("pg_restore", major_version(postgres.data) or backup.index.postgres)
        with database.serving(postgres):
            database.load(pg_restore, postgres.url, backup.chunks(archive.DUMP))
            with psycopg.connect(postgres.url, autocommit=True) as connection:
                # A dump has no statistics, and without them the first queries are planned badly.
                connection.execute("ANALYZE")


def _remove_restored(folder: DataFolder) -> None:
    for name in _RESTORED_FOLDERS:
        shutil.rmtree(folder.path / name, ignore_errors=True)
    folder.secrets_file.unlink(missing_ok=True)
