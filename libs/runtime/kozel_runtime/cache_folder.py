"""Where fetched programs and compiled code are kept."""

import os
from pathlib import Path


def cache_folder() -> Path:
    if chosen := os.environ.get("KOZEL_CACHE_DIR"):
        return Path(chosen).absolute()
    if os.geteuid() == 0:
        # PostgreSQL then runs as nobody, who cannot enter root's home.
        return Path("/var/cache/kozel")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "kozel"
