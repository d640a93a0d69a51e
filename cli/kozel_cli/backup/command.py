"""The two commands' arguments, and what they print."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from kozel_cli.options import DataPath


# Typer would refuse an unreadable path before we could say whose it is, so its check is off.
def backup(
    to: Annotated[
        Path,
        typer.Argument(readable=False, help="A folder for dated backups, or a new file that ends in .zip."),
    ],
    data: DataPath = None,
    keep: Annotated[
        int | None,
        typer.Option(min=1, help="Afterwards, delete all but this many of the site's newest backups."),
    ] = None,
) -> None:
    """Copy the site of `kozel up` into one file, while people play or while it is stopped."""
    from kozel_cli.backup.saving import back_up
    from kozel_cli.stack.folder import DataFolder

    with _plain_errors():
        file = back_up(DataFolder.chosen(data), to.absolute(), keep)
        typer.echo(f"Saved and checked {file} ({file.stat().st_size / 1e6:.1f} MB)")


def restore(
    file: Annotated[Path, typer.Argument(readable=False, help="A file that `kozel backup` made.")],
    data: DataPath = None,
) -> None:
    """Bring a backup into an empty data folder, for `kozel up` to run."""
    from kozel_cli.backup.restoring import restore_into
    from kozel_cli.stack.folder import DataFolder

    folder = DataFolder.chosen(data)
    with _plain_errors():
        made_at = restore_into(folder, file)
    typer.echo(f"Restored the site as it was at {made_at}.")
    typer.echo(f"Start it with its unit, or with: kozel up --data {shlex.quote(str(folder.path))}")


@contextmanager
def _plain_errors() -> Iterator[None]:
    from kozel_cli.programs import ProgramMissingError
    from kozel_cli.stack.messages import StackError
    from kozel_cli.stack.signals import StopRequested, interrupt_on_signals

    try:
        interrupt_on_signals()
        yield
    except (StackError, ProgramMissingError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    except StopRequested:
        typer.echo("Stopped before the end.", err=True)
        raise typer.Exit(1) from None
