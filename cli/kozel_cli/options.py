"""Options that several commands take."""

import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from kozel_engine import KozelError, Rules
from kozel_engine.record_text import load_json

RulesText = Annotated[str, typer.Option("--rules", help='Table settings as JSON, as in {"variant": "sea"}.')]
DataPath = Annotated[
    Path | None,
    typer.Option(
        "--data", metavar="DIR", readable=False, help="The data folder.", show_default="~/.local/share/kozel"
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="End with the figures as one line of JSON.")]


def rules_in(command: str, text: str) -> Rules:
    try:
        settings = load_json(text.strip() or "{}")
        if not isinstance(settings, dict):
            exit_with_error(command, "--rules must be a JSON object")
        return Rules.from_dict(settings)
    except KozelError as error:
        exit_with_error(command, f"--rules: {error}")


def exit_with_error(command: str, message: str) -> NoReturn:
    print(f"kozel {command}: {message}", file=sys.stderr)
    raise typer.Exit(2)
