"""Runs a load with a progress bar. SIGUSR1 makes it finish its matches and stop."""

import asyncio
import signal
import time
import warnings

import uvloop
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from kozel_cli.load.run import LoadRun
from kozel_cli.open_files import raise_open_files_limit
from kozel_client import Client, DealWarning


def play_with_progress(run: LoadRun, tables: int, matches: int) -> dict[str, float]:
    # The run counts wrong deals itself.
    warnings.simplefilter("ignore", DealWarning)
    raise_open_files_limit()
    return uvloop.run(_play(run, tables, matches))


async def _play(run: LoadRun, tables: int, matches: int) -> dict[str, float]:
    async with Client(run.url, operator_token=run.operator_token, patience=3) as visitor:
        await visitor.site()
    began = time.monotonic()
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, setattr, run, "winding_down", True)
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("matches, {task.description}"),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as progress:
        bar = progress.add_task("", total=tables * matches)
        playing = asyncio.create_task(run.play(tables, matches))
        while not playing.done():
            await asyncio.wait([playing], timeout=0.5)
            so_far = f"{run.tally.moves} moves, {run.tally.errors} errors"
            progress.update(bar, completed=run.tally.matches, description=so_far, refresh=True)
        playing.result()
    return run.tally.figures(time.monotonic() - began)
