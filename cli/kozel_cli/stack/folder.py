"""The data folder: its layout, its lock and its secrets."""

import fcntl
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from kozel_cli.stack.messages import StackError


class FolderInUseError(StackError):
    pass


@dataclass(frozen=True, repr=False)
class Secrets:
    services: str
    redis: str
    nats: str
    postgres: str


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def chosen(cls, data: Path | None) -> "DataFolder":
        home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
        return cls((data or home / "kozel").absolute())

    @property
    def run(self) -> Path:
        return self.path / "run"

    @property
    def manifest(self) -> Path:
        return self.run / "stack.json"

    @property
    def secrets_file(self) -> Path:
        return self.path / "secrets.json"

    @property
    def restore_mark(self) -> Path:
        """It is there from the start of a restore until its end."""
        return self.path / "restoring"

    def pid_file(self, child: str) -> Path:
        return self.run / f"{child}.pid"

    def hold_file(self, child: str) -> Path:
        return self.run / f"{child}.hold"

    def log_file(self, child: str) -> Path:
        return self.path / "log" / f"{child}.log"

    @contextmanager
    def claimed(self, job: str = "") -> Iterator[None]:
        """Locks the folder until this process ends, however it ends. Raises FolderInUseError.

        `job` names a command other than `kozel up`, for whoever finds the folder locked.
        """
        for folder in (self.path, self.run, self.path / "log"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.run / "lock").open("a+") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                lock.seek(0)
                raise FolderInUseError(
                    f"`kozel {other}` is using {self.path}. Try again when it has finished."
                    if (other := lock.read())
                    else f"Kozel is already running on {self.path}. "
                    "Stop it, or choose another folder with --data."
                ) from None
            lock.truncate(0)
            print(job, end="", file=lock, flush=True)
            self._remove_run_files()
            try:
                yield
            finally:
                self._remove_run_files()

    def check_whole(self) -> None:
        if self.restore_mark.exists():
            raise StackError(f"A restore into {self.path} has not finished. Run `kozel restore` again.")

    def secrets(self) -> Secrets:
        path = self.secrets_file
        if not path.exists():
            fresh = Secrets(*(secrets.token_hex(24) for _ in fields(Secrets)))
            write_private(path, json.dumps(asdict(fresh), indent=2), durable=True)
        try:
            # A later release may have added keys.
            kept = json.loads(path.read_text())
            return Secrets(*(kept[field.name] for field in fields(Secrets)))
        except (ValueError, TypeError, KeyError):
            raise StackError(f"{path} is damaged. Restore it from a backup.") from None

    def _remove_run_files(self) -> None:
        for path in (self.manifest, *self.run.glob("*.pid"), *self.run.glob("*.hold")):
            path.unlink(missing_ok=True)


def sync(*paths: Path) -> None:
    """Waits until these files or folders are on the disk."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_private(path: Path, text: str, *, durable: bool = False) -> None:
    """Writes a file that only its owner can read, and that nobody sees half written."""
    draft = path.with_name(f".{path.name}.new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(text + "\n")
        if durable:
            file.flush()
            os.fsync(file.fileno())
    draft.replace(path)
