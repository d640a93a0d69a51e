"""`kozel up`: the whole game on one machine."""

from pathlib import Path
from typing import Annotated

import typer

MAX_REPLICAS = 8


def up(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")
    ] = 8080,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The data folder.", show_default="~/.local/share/kozel"),
    ] = None,
    replicas: Annotated[
        int, typer.Option(min=1, max=MAX_REPLICAS, help="How many processes of each service to run.")
    ] = 1,
) -> None:
    """Run the five services over their own Redis, NATS and PostgreSQL, until Ctrl-C."""
    from kozel_cli.programs import ProgramMissingError
    from kozel_cli.stack.main import run_stack
    from kozel_cli.stack.messages import StackError

    try:
        run_stack(host, port, data, replicas)
    except (StackError, ProgramMissingError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
