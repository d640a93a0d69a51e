"""The options and the output of `kozel load`."""

import json
import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from kozel_cli.options import AsJson, RulesText, exit_with_error, rules_in


def load(
    url: Annotated[str, typer.Option(help="The site, as in http://127.0.0.1:8080.")],
    tables: Annotated[int, typer.Option(min=1, max=100_000, help="How many tables play at once.")],
    matches: Annotated[int, typer.Option(min=1, help="Matches at each table, one after another.")] = 1,
    think: Annotated[float, typer.Option(min=0, max=300, help="Seconds before laying a tile.")] = 0,
    rules: RulesText = "{}",
    records: Annotated[Path | None, typer.Option(help="A folder in which to save each match's file.")] = None,
    operator_token: Annotated[
        str,
        typer.Option(
            envvar="KOZEL_OPERATOR_TOKEN", show_default=False, help="Lifts the site's limits by address."
        ),
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Have guests play whole matches through the public API, and check that no move is lost."""
    from kozel_cli.load.progress import play_with_progress
    from kozel_cli.load.run import LoadRun
    from kozel_client import RefusedError

    if math.isnan(think):
        exit_with_error("load", "--think must be a number")
    run = LoadRun(url, rules_in("load", rules), think, records, operator_token)
    try:
        if records:
            records.mkdir(parents=True, exist_ok=True)
        figures = play_with_progress(run, tables, matches)
    except (RefusedError, ValueError, OSError) as error:
        exit_with_error("load", str(error))
    for problem in run.tally.problems:
        print(f"kozel load: {problem}", file=sys.stderr)
    print(
        json.dumps(figures) if as_json else "\n".join(f"{name:16} {value}" for name, value in figures.items())
    )
    raise typer.Exit(0 if run.tally.is_clean else 1)
