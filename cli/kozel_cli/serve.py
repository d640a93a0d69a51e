"""`kozel serve`: runs one service."""

import gc
import importlib
import sys
from enum import StrEnum
from typing import Annotated

import typer

from kozel_cli.open_files import raise_open_files_limit
from kozel_cli.options import read_settings


class ServiceName(StrEnum):
    GATEWAY = "gateway"
    LOBBY = "lobby"
    TABLE = "table"
    RATING = "rating"
    BOT = "bot"


def serve(service: Annotated[ServiceName, typer.Argument(help="The service to run.")]) -> None:
    """Run one service, set up by KOZEL_* variables."""
    # Nearly every object made by an import lives for ever, so collecting garbage would only slow the start.
    gc.disable()
    # structlog and httpx import it if they can, for a console that no service has.
    sys.modules.setdefault("rich", None)  # type: ignore[arg-type]
    settings = read_settings(
        f"serve {service}", importlib.import_module(f"kozel_{service}.settings").Settings
    )

    from kozel_runtime.service import run

    raise_open_files_limit()
    main = importlib.import_module(f"kozel_{service}.main")
    gc.freeze()
    gc.enable()
    try:
        raise typer.Exit(run(service.value, settings, main.start))
    except OSError as error:
        sys.exit(f"kozel serve {service}: {error}")
