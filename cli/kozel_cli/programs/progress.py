"""Runs the steps of a fetch, and shows how they are going. Standard output is left to the caller."""

from collections import deque

from rich.console import Console
from rich.text import Text

from kozel_cli.programs.process import Command, running

_console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)


class FetchError(Exception):
    """One source could not supply a program; another still may."""


def report(message: str) -> None:
    _console.print(message)


def run_step(command: Command) -> None:
    """Runs a command, showing its latest line beside a spinner on a terminal. Raises FetchError."""
    last_lines: deque[str] = deque(maxlen=2)
    # Under a stricter umask, what root fetches could not be run by PostgreSQL's user.
    with running(command, umask=0o022) as process, _console.status("") as status:
        for raw in process.stdout or ():
            if line := raw.decode(errors="replace").strip():
                last_lines.append(line)
                status.update(Text(line[: _console.width - 4], style="dim"))
    if process.returncode != 0:
        raise FetchError(" ".join(last_lines) or f"{command[0]} ended with status {process.returncode}")
