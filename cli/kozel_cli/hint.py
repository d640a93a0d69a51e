"""`kozel hint`: the bot's move in an unfinished match file."""

import random
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from kozel_cli.options import exit_with_error
from kozel_cli.verify import verdict_on
from kozel_engine import MAX_FILE_BYTES, Play, Verdict, verify


class _NoHintError(Exception):
    pass


def hint(
    file: Annotated[str, typer.Argument(help="An unfinished match file; - reads one from each line.")],
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same move.")] = None,
) -> None:
    """Print the bot's move for the seat to move. Needs no server."""
    if file == "-":
        raise typer.Exit(0 if _answer_each_line(seed) else 1)
    try:
        print(_move_in(verdict_on(file), seed))
    except _NoHintError as error:
        exit_with_error("hint", str(error))


def _answer_each_line(seed: int | None) -> bool:
    """Prints a move or an error for each line of input, and returns whether all were moves."""
    all_answered = True
    for line in _lines():
        try:
            print(_move_in(verify(line), seed), flush=True)
        except _NoHintError as error:
            print(f"error: {str(error).encode('unicode_escape').decode()}", flush=True)
            all_answered = False
    return all_answered


def _lines() -> Iterator[bytes]:
    """Yields the lines of standard input. An overlong one is cut, but stays long enough to be refused."""
    while line := (rest := sys.stdin.buffer.readline(MAX_FILE_BYTES + 1)):
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MAX_FILE_BYTES)
        if line.strip():
            yield line


def _move_in(verdict: Verdict, seed: int | None) -> Play:
    if verdict.fault or not verdict.match:
        raise _NoHintError(str(verdict.fault))
    if not verdict.match.is_in_round:
        raise _NoHintError("nobody is to move: the file has no unfinished round")

    from kozel_bot.knowledge import SeatKnowledge
    from kozel_bot.move_search import THINKING_SECONDS, MoveSearch, cpu_budget
    from kozel_bot.warming import warm_up

    warm_up()
    knowledge, in_time = SeatKnowledge.in_match(verdict.match), cpu_budget(THINKING_SECONDS)
    return Play(
        knowledge.seat, MoveSearch(knowledge, random.Random(seed)).best(lambda: seed is not None or in_time())
    )
