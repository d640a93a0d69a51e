"""The `kozel` command. Each subcommand imports what it needs only when it runs, so that all start quickly."""

from typing import Annotated

import typer

from kozel_cli.admin.command import admin
from kozel_cli.arena import arena
from kozel_cli.backup.command import backup, restore
from kozel_cli.fairplay import fairplay
from kozel_cli.hint import hint
from kozel_cli.load.command import load
from kozel_cli.serve import serve
from kozel_cli.up import up
from kozel_cli.verify import verify

app = typer.Typer(
    help="Kozel, the courtyard domino game, online.",
    no_args_is_help=True,
    add_completion=False,
    # Pretty tracebacks show local variables, and so secrets.
    pretty_exceptions_enable=False,
)
for command in (up, backup, restore, serve, verify, fairplay, load, hint, arena):
    app.command()(command)
app.add_typer(admin, name="admin")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"kozel {version('kozel')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    pass
