"""Where fetched programs are kept: a folder each, which counts only once it is marked complete."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kozel_cli.programs.catalogue import Program
from kozel_cli.programs.progress import report
from kozel_runtime.cache_folder import cache_folder

_COMPLETE = ".complete"


def cached_folders(program: Program) -> list[Path]:
    marks = cache_folder().glob(f"{program.name}*/{_COMPLETE}")
    return sorted(mark.parent / "bin" for mark in marks)


@contextmanager
def fetch_lock(program: Program) -> Iterator[None]:
    _make_public_folder(cache_folder())
    with (cache_folder() / f".{program.name}.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            report(f"Waiting for another process that is fetching {program.title}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def new_entry(program: Program) -> Iterator[tuple[Path, Path]]:
    """Yields an empty folder for the program and one for scratch work. Hold `fetch_lock` around this.

    Programs have their path written into them, so they cannot be made elsewhere and renamed.
    """
    prefix = cache_folder() / (program.name if program.major is None else f"{program.name}-{program.major}")
    scratch = cache_folder() / f".{program.name}.scratch"
    (prefix / _COMPLETE).unlink(missing_ok=True)
    for folder in (prefix, scratch):
        shutil.rmtree(folder, ignore_errors=True)
        _make_public_folder(folder)
    try:
        yield prefix, scratch
        (prefix / _COMPLETE).touch()
    except BaseException:
        shutil.rmtree(prefix, ignore_errors=True)
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _make_public_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o755)
