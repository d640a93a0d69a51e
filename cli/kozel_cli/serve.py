"""`kozel serve`: runs one service."""

import gc
import importlib
import sys
from enum import StrEnum
from typing import Annotated

import typer

from kozel_cli.open_files import raise_open_files_limit


class ServiceName(StrEnum):
    GATEWAY = "gateway"
    LOBBY = "lobby"
    TABLE = "table"
    RATING = "rating"
    BOT = "bot"


def serve(service: Annotated[ServiceName, typer.Argument(help="Which one.")]) -> None:
    """Run one service, set up by KOZEL_* variables."""
    # Nearly every object made by an import lives for ever, so collecting garbage would only slow the start.
    gc.disable()
    # structlog and httpx import it if they can, for a console that no service has.
    sys.modules.setdefault("rich", None)  # type: ignore[arg-type]
    from pydantic import ValidationError

    try:
        settings = importlib.import_module(f"kozel_{service}.settings").Settings()
    except ValidationError as invalid:
        for error in invalid.errors():
            problem = "is not set" if error["type"] == "missing" else f"is wrong: {error['msg']}"
            print(f"kozel serve {service}: KOZEL_{str(error['loc'][0]).upper()} {problem}", file=sys.stderr)
        raise typer.Exit(2) from None

    from kozel_runtime.service import run

    raise_open_files_limit()
    main = importlib.import_module(f"kozel_{service}.main")
    gc.freeze()
    gc.enable()
    try:
        raise typer.Exit(run(service.value, settings, main.start))
    except OSError as error:
        sys.exit(f"kozel serve {service}: {error}")
