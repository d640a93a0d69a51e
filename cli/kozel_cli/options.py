"""Options that several commands take, and how a command refuses what it is given."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NoReturn, TypeVar

import typer

from kozel_engine import KozelError, Rules
from kozel_engine.record_text import load_json

T = TypeVar("T")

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


def read_settings(command: str, settings: Callable[[], T]) -> T:
    """Reads KOZEL_* variables, or exits after naming each that is missing or wrong, without its value."""
    from pydantic import ValidationError

    try:
        return settings()
    except ValidationError as invalid:
        for error in invalid.errors():
            problem = "is not set" if error["type"] == "missing" else f"is wrong: {error['msg']}"
            print(f"kozel {command}: KOZEL_{str(error['loc'][0]).upper()} {problem}", file=sys.stderr)
        raise typer.Exit(2) from None


def exit_with_error(command: str, message: str) -> NoReturn:
    print(f"kozel {command}: {message}", file=sys.stderr)
    raise typer.Exit(2)
