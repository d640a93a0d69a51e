"""`kozel up`: the whole game on one machine."""

from typing import Annotated

import typer

from kozel_cli.options import DataPath

MAX_REPLICAS = 8


def up(
    domain: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Serve https at this name, with a certificate from Let's Encrypt."),
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(
            help="The address to listen on; 0.0.0.0 lets other machines in.",
            show_default="127.0.0.1; with --domain, all",
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help="The port to listen on; 0 takes a free one.",
            show_default="8080; with --domain, 443",
        ),
    ] = None,
    http_port: Annotated[
        int | None,
        typer.Option(
            min=1, max=65535, help="With --domain, the port that redirects to https.", show_default="80"
        ),
    ] = None,
    data: DataPath = None,
    replicas: Annotated[
        int, typer.Option(min=1, max=MAX_REPLICAS, help="How many processes of each service to run.")
    ] = 1,
) -> None:
    """Run the five services over their own Redis, NATS and PostgreSQL, until Ctrl-C."""
    from kozel_cli.programs import ProgramMissingError
    from kozel_cli.stack.main import run_stack
    from kozel_cli.stack.messages import StackError

    try:
        run_stack(host, port, data, replicas, domain, http_port)
    except (StackError, ProgramMissingError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
