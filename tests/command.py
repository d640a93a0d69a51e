"""Runs the `kozel` command."""

import os
import subprocess
import sys

from typer.testing import CliRunner, Result

from kozel_cli.main import app

KOZEL = (sys.executable, "-m", "kozel_cli")


def clean_environment(**settings: object) -> dict[str, str]:
    """Returns our environment with these settings, and not the developer's, which may name real stores."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("KOZEL_") or name == "KOZEL_CACHE_DIR"
    }
    return kept | {
        f"KOZEL_{name.upper()}": str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in settings.items()
    }


def run_kozel(
    *words: object, env: dict[str, str] | None = None, timeout: float | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs a command to its end in a process of its own, by default with no KOZEL_* settings."""
    command = [*KOZEL, *map(str, words)]
    return subprocess.run(
        command, env=env or clean_environment(), timeout=timeout, capture_output=True, text=True
    )


def invoke_kozel(*words: object, input: str | bytes | None = None) -> Result:
    """Runs a command in this process, which is quicker, for commands that need no settings."""
    return CliRunner().invoke(app, list(map(str, words)), input, catch_exceptions=False)
