"""`kozel verify`: checks match files."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import kozel_engine
from kozel_api.match_text import match_text
from kozel_cli.printing import print_safely
from kozel_cli.verdict_text import describe, remark_on
from kozel_engine import MAX_FILE_BYTES, Code, Fault, Verdict


def verify(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Match files; - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each file.")] = False,
) -> None:
    """Referee match files: the deal, the moves and the score. Needs no server."""
    all_ok = True
    for number, name in enumerate(files):
        verdict = verdict_on(name)
        all_ok &= verdict.ok
        if as_json:
            remark = remark_on(verdict)
            print(json.dumps(verdict.as_dict() | ({"remark": remark} if remark else {})))
        else:
            print_safely(("\n" if number else "") + describe(name, verdict))
    raise typer.Exit(0 if all_ok else 1)


def verdict_on(name: str) -> Verdict:
    try:
        if name == "-":
            return kozel_engine.verify(match_text(sys.stdin.buffer.read(MAX_FILE_BYTES + 1)))
        with Path(name).open("rb") as file:
            return kozel_engine.verify(match_text(file.read(MAX_FILE_BYTES + 1)))
    except OSError as error:
        return Verdict(Fault(Code.BAD_RECORD, f"cannot read the file: {error.strerror}"))
