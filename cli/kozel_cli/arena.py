"""`kozel arena`: matches between two kinds of bot."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from kozel_cli.options import AsJson, RulesText, exit_with_error, rules_in

_PLAYERS = "random, heaviest, courtyard, instinct or bot; in pairs also two of them, as in bot+heaviest."


def arena(
    first: Annotated[str, typer.Argument(metavar="A", help=_PLAYERS)],
    second: Annotated[str, typer.Argument(metavar="B", help="Likewise. It plays every other side.")],
    matches: Annotated[int, typer.Option(min=1, max=100_000, help="How many matches in all.")] = 100,
    rules: RulesText = "{}",
    seed: Annotated[int, typer.Option(help="The same seed gives the same matches.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Play matches between two kinds of player, each deal from every side. Needs no server."""
    from rich.console import Console
    from rich.progress import track

    from kozel_bot.arena import play_matches, team_of
    from kozel_bot.players import PLAYERS

    table_rules, teams = rules_in("arena", rules), [first.split("+"), second.split("+")]
    for team in teams:
        if not set(team) <= set(PLAYERS) or len(team) > len(table_rules.seats_of(0)):
            exit_with_error("arena", f"{'+'.join(team)!r} cannot play here. A player is {_PLAYERS}")
    ours, theirs = (team_of(*(PLAYERS[name] for name in team)) for team in teams)
    # Each process of the pool starts by entering our directory, which after `sudo -u` may be forbidden.
    if not os.access(Path.cwd(), os.X_OK):
        os.chdir("/")
    console = Console(stderr=True)
    *_, result = track(
        play_matches(ours, theirs, table_rules, matches, seed),
        "Playing",
        total=matches,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    low, high = result.interval
    times = [(round(1000 * one.mean, 2), round(1000 * one.longest, 2)) for one in result.thinking]
    if as_json:
        figures = {"a": first, "b": second, "matches": matches, "wins": result.wins, "share": result.share}
        means, longest = zip(*times, strict=True)
        interval = [round(low, 4), round(high, 4)]
        print(json.dumps(figures | {"interval": interval, "ms_a_move": means, "longest_ms": longest}))
        return
    print(f"{first} won {result.wins} of {matches} against {second}: {result.share:.1%}", end=" ")
    print(f"(95% interval {low:.1%} to {high:.1%})")
    for name, (mean, most) in zip((first, second), times, strict=True):
        print(f"{name}: {mean} ms of CPU a choice, {most} at most")
