"""Makes a backup, and deletes old ones."""

import errno
import fcntl
import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from kozel_cli.backup import archive, database
from kozel_cli.backup.snapshot import snapshot
from kozel_cli.stack.folder import DataFolder, FolderInUseError, sync
from kozel_cli.stack.messages import StackError, file_error
from kozel_cli.stack.ports import Ports
from kozel_cli.stack.postgres import Postgres, major_version
from kozel_cli.stack.redis_files import MANIFEST, mend_tail

# The stores stop when their disk is full, so a backup on the same disk leaves them this much.
RESERVE_BYTES = 200_000_000
_START_SECONDS = 120
_DATED = re.compile(r"kozel-\d{8}-\d{6}\.zip")
_DRAFT = ".kozel-backup-"


@dataclass(frozen=True, repr=False)
class _Site:
    postgres_url: str
    redis_url: str | None
    secret: str | None


def back_up(folder: DataFolder, to: Path, keep: int | None) -> Path:
    """Returns the new file, which is whole and on the disk. Raises StackError."""
    is_file = to.suffix == ".zip" and not to.is_dir()
    shelf = to.parent if is_file else to
    if is_file and keep:
        raise StackError("--keep needs a folder for dated backups, not a file's name.")
    try:
        folder.check_whole()
        if not folder.secrets_file.exists():
            raise StackError(f"There is no Kozel site in {folder.path}. Name its data folder with --data.")
        # A folder that root made here would shut the site's own nightly backups out.
        database.check_owner(folder.secrets_file)
        shelf.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _only_writer(shelf):
            if is_file and to.exists():
                raise StackError(f"{to} exists already. Choose another name.")
            file = to if is_file else _dated_name(shelf)
            with _reached(folder) as site, _draft_of(file) as draft:
                _write(folder, site, draft, shelf)
            if keep:
                _delete_old(file, keep)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StackError(
                f"There is not enough room in {shelf}. No backup was made, and none was deleted. "
                "Free some space, or choose another disk."
            ) from None
        raise file_error(error, shelf) from None
    return file


@contextmanager
def _only_writer(shelf: Path) -> Iterator[None]:
    descriptor = os.open(shelf, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StackError(f"Another backup is being written to {shelf}.") from None
        for left_by_a_crash in shelf.glob(f"{_DRAFT}*"):
            with suppress(PermissionError):
                left_by_a_crash.unlink()
        yield
    finally:
        os.close(descriptor)


def _dated_name(shelf: Path) -> Path:
    while (file := shelf / f"kozel-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip").exists():
        time.sleep(0.2)
    return file


@contextmanager
def _reached(folder: DataFolder) -> Iterator[_Site]:
    """Yields the running site's stores. If it is stopped, this locks the folder and runs its PostgreSQL."""
    deadline = time.monotonic() + _START_SECONDS
    with ExitStack() as stopping:
        while True:
            try:
                stopping.enter_context(folder.claimed("backup"))
            except FolderInUseError:
                if site := _running_site(folder):
                    break
                # It is starting or stopping.
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.2)
            else:
                site = _stopped_site(folder, stopping)
                break
        yield site


def _running_site(folder: DataFolder) -> _Site | None:
    try:
        manifest = json.loads(folder.manifest.read_text())
    except FileNotFoundError:
        return None
    for kind in ("postgres", "redis"):
        if f"{kind}-0" not in manifest["children"]:
            raise _outside_store(folder, kind)
    settings = manifest["environment"]
    return _Site(settings["KOZEL_POSTGRES_URL"], settings["KOZEL_REDIS_URL"], settings["KOZEL_SECRET"])


def _stopped_site(folder: DataFolder, stopping: ExitStack) -> _Site:
    for kind, proof in (("postgres", "PG_VERSION"), ("redis", MANIFEST)):
        if os.environ.get(f"KOZEL_{kind.upper()}_URL") or not (folder.path / kind / proof).exists():
            raise _outside_store(folder, kind)
    database.check_owner(folder.path / "postgres")
    mend_tail(folder.path / "redis")
    postgres = Postgres(folder, stopping.enter_context(Ports()).take(), folder.secrets().postgres)
    stopping.enter_context(database.serving(postgres))
    return _Site(postgres.url, None, os.environ.get("KOZEL_SECRET"))


def _outside_store(folder: DataFolder, kind: str) -> StackError:
    return StackError(
        f"The site's {kind} data is not in {folder.path}. If KOZEL_{kind.upper()}_URL names a server of "
        "your own, back up the stores with their own tools."
    )


@contextmanager
def _draft_of(file: Path) -> Iterator[IO[bytes]]:
    """Yields a private file, which gets its name only once it has been synced and read back."""
    descriptor, name = tempfile.mkstemp(prefix=_DRAFT, dir=file.parent)
    path = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as draft:
            yield draft
        sync(path)
        with archive.open_checked(path):
            path.replace(file)
        sync(file.parent)
    finally:
        path.unlink(missing_ok=True)


def _write(folder: DataFolder, site: _Site, draft: IO[bytes], shelf: Path) -> None:
    major = major_version(folder.path / "postgres")
    assert major
    pg_dump = database.tool("pg_dump", major)
    secrets = folder.secrets()
    secrets = replace(secrets, services=site.secret or secrets.services)
    with (
        snapshot(site.postgres_url, site.redis_url, folder.path / "redis") as taken,
        closing(database.dump(pg_dump, site.postgres_url, taken.postgres)) as dump,
    ):
        made_at = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
        members: dict[str, Iterable[bytes]] = {
            archive.SECRETS: [json.dumps(asdict(secrets), indent=2).encode()],
            archive.DUMP: dump,
            **{str(path.relative_to(folder.path)): chunks for path, chunks in taken.redis.items()},
            **_certificates(folder),
        }
        if shelf.stat().st_dev == folder.path.stat().st_dev:
            members = {name: _leaving_room(chunks, shelf) for name, chunks in members.items()}
        archive.write(draft, made_at, major, members, database.site_of(site.postgres_url))


def _certificates(folder: DataFolder) -> dict[str, list[bytes]]:
    """Returns Caddy's certificates and its account with the authority, without its locks."""
    found = {}
    for path in (*folder.path.glob("caddy/certificates/**/*"), *folder.path.glob("caddy/acme/*/users/**/*")):
        if path.is_file() and archive.FILE_NAME.fullmatch(name := str(path.relative_to(folder.path))):
            # A file that Caddy is renewing has a passing name.
            with suppress(FileNotFoundError):
                found[name] = [path.read_bytes()]
    return found


def _leaving_room(chunks: Iterable[bytes], shelf: Path) -> Iterator[bytes]:
    for chunk in chunks:
        if shutil.disk_usage(shelf).free < RESERVE_BYTES + len(chunk):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        yield chunk


def _delete_old(newest: Path, keep: int) -> None:
    """The new one always stays, though a clock that was put back may have given it an early name.

    So do another site's: after a loss, backups of the new and empty site must not push the good ones out.
    """
    ours = ("", archive.site_in(newest))
    others = [path for path in newest.parent.iterdir() if _DATED.fullmatch(path.name) and path != newest]
    for path in sorted((path for path in others if archive.site_in(path) in ours), reverse=True)[keep - 1 :]:
        path.unlink()
