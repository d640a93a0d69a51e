"""Serves the time of the newest backup, as its folder has it. The chart passes this to the image's Python."""

import os
import signal
import sys
from pathlib import Path

from prometheus_client import Gauge, start_http_server


def newest(folder: Path) -> float:
    return max((file.stat().st_mtime for file in folder.glob("kozel-????????T??????Z.sql.gz")), default=0)


def main(folder: str, every_seconds: str, port: str) -> None:
    last = Gauge("kozel_backup_timestamp_seconds", "When the newest whole backup was made, or 0.")
    last.set_function(lambda: newest(Path(folder)))
    Gauge("kozel_backup_interval_seconds", "How often a backup is due.").set(int(every_seconds))
    start_http_server(int(port), os.environ.get("KOZEL_OPS_HOST", "127.0.0.1"))
    # A container's first process ignores a signal that it has no handler for.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    signal.pause()


if __name__ == "__main__":
    main(*sys.argv[1:])
