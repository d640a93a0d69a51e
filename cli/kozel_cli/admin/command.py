"""The subcommands of `kozel admin`, and their options."""

from enum import StrEnum
from typing import Annotated

import typer

from kozel_cli.options import DataPath

admin = typer.Typer(
    help="Look after a running site: in a gateway's pod, or on the machine of a `kozel up`.",
    no_args_is_help=True,
)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
TableId = Annotated[str, typer.Argument(help="As in the table's link.")]


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


@admin.command()
def tables(as_json: AsJson = False, data: DataPath = None) -> None:
    """List the live tables."""
    from kozel_cli.admin import client, text

    live = client.run(data, lambda site: site.list_tables())
    print(text.as_json(live) if as_json else text.table_list(live))


@admin.command()
def inspect(table_id: TableId, as_json: AsJson = False, data: DataPath = None) -> None:
    """Show a live table as an onlooker would see it: without the hands."""
    from kozel_cli.admin import client, text

    view = client.run(data, lambda site: site.inspect(table_id))
    print(text.as_json(view) if as_json else text.table_view(view))


@admin.command()
def end(table_id: TableId, data: DataPath = None) -> None:
    """End a match now. It is archived as abandoned, with no goat."""
    from kozel_cli.admin import client

    client.run(data, lambda site: site.end(table_id))
    print(f"The match at {table_id} has ended.")


@admin.command()
def maintenance(
    switch: Annotated[Switch | None, typer.Argument(help="Leave out to ask.")] = None, data: DataPath = None
) -> None:
    """Stop new matches, or allow them again. Running ones go on."""
    from kozel_cli.admin import client

    state = client.run(data, lambda site: site.maintenance(None if switch is None else switch is Switch.ON))
    print(
        f"Maintenance is {'on: no match can start' if state.on else 'off'}. Live tables: {state.live_tables}."
    )


@admin.command()
def moderator(
    name: Annotated[str, typer.Argument(help="An account's name.")], switch: Switch, data: DataPath = None
) -> None:
    """Let an account see reports, and mute, ban and rename; or take that away."""
    from kozel_cli.admin import client

    player = client.run(data, lambda site: site.set_moderator(name, on=switch is Switch.ON))
    print(f"{player.name} is {'a' if switch is Switch.ON else 'not a'} moderator.")


@admin.command()
def recompute(data: DataPath = None) -> None:
    """Work all ratings out again from the archive, without voided matches."""
    from kozel_cli.admin import client

    done = client.run(data, lambda site: site.recompute())
    print(f"Rated matches: {done.matches}. Ratings: {done.ratings}. Changed: {done.changed}.")
