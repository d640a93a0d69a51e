"""Looks for a program: among those installed, then in the cache, then on conda-forge, then in Debian."""

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from kozel_cli.programs import conda_forge, debian
from kozel_cli.programs.cache import cached_folders, fetch_lock, new_entry
from kozel_cli.programs.catalogue import PROGRAMS, Program, Version
from kozel_cli.programs.process import running
from kozel_cli.programs.progress import FetchError, report
from kozel_runtime.cache_folder import cache_folder


class ProgramMissingError(Exception):
    """No source has the program. The message says how to install it."""


def find(program: Program | str) -> Path:
    """Returns the path of a program that runs and is new enough. Raises ProgramMissingError."""
    if isinstance(program, str):
        program = PROGRAMS[program]
    return _first_usable(program, _installed_folders()) or find_in_cache(program)


def find_in_cache(program: Program) -> Path:
    """Returns the program from the cache, fetching it first if need be. Raises ProgramMissingError."""
    if path := _first_usable(program, cached_folders(program)):
        return path
    try:
        with fetch_lock(program):
            return _first_usable(program, cached_folders(program)) or _fetch(program)
    except OSError as error:
        raise _missing(program, [f"{error.filename or cache_folder()}: {error.strerror}"]) from error


def _fetch(program: Program) -> Path:
    failures = []
    for source in (conda_forge, debian):
        if not source.offers(program):
            continue
        report(f"Fetching {program.title} from {source.TITLE} into {cache_folder()}")
        try:
            with new_entry(program) as (prefix, scratch):
                source.fetch(program, prefix, scratch)
                if path := _first_usable(program, [prefix / "bin"]):
                    return path
                raise FetchError(_why_unusable(program))
        except FetchError as error:
            failures.append(f"{source.TITLE}: {error}")
    raise _missing(program, failures)


def _why_unusable(program: Program) -> str:
    reason = "its build is too old, or does not run here"
    if program.unprivileged and os.geteuid() == 0:
        return f"{reason}, or the user nobody cannot enter {cache_folder()}"
    return reason


def _missing(program: Program, failures: list[str]) -> ProgramMissingError:
    wanted = program.title if program.major else "{} {}.{} or newer".format(program.title, *program.oldest)
    lines = [f"{wanted} is not installed, and could not be fetched."]
    lines += [f"  {failure}" for failure in failures]
    return ProgramMissingError("\n".join([*lines, f"Install it with: {program.install_line}"]))


def _installed_folders() -> list[Path]:
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return [*(Path(folder).absolute() for folder in os.get_exec_path()), Path("/usr/sbin"), *postgres]


def _first_usable(program: Program, folders: Iterable[Path]) -> Path | None:
    for found in (folder / command for folder in folders for command in program.commands):
        if not os.access(found, os.X_OK):
            continue
        # A link on the PATH may have left its companions behind in the real folder.
        for path in (found, found.resolve()):
            if all(os.access(path.with_name(name), os.X_OK) for name in program.companions):
                if (version := _version(program, path)) and program.accepts(version):
                    return path
                break
    return None


def _version(program: Program, path: Path) -> Version | None:
    try:
        with running([path, *program.version_args], unprivileged=program.unprivileged) as process:
            output, _ = process.communicate(timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    if not program.tells_version:
        return program.oldest if process.returncode == 0 else None
    # Warnings, with numbers of their own, may come before the line that we want.
    lines = [line for line in output.strip().splitlines() if line.startswith(program.version_line)]
    match = re.search(rb"(\d+)\.(\d+)", lines[-1]) if lines and process.returncode == 0 else None
    return (int(match[1]), int(match[2])) if match else None
