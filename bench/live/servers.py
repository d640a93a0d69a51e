"""The servers to be measured, each started afresh on loopback."""

import os
import shutil
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

from bench.live.releases import ROOT, TODAY, Release
from kozel_cli.programs import find
from kozel_cli.programs.process import spawn
from kozel_cli.stack.ports import LOOPBACK
from tests.stack import Stack, is_listening
from tests.waiting import wait_until

SCRIPTS = Path(__file__).parent / "js"
# Data goes on the project's disk, since /tmp may be in memory, where a sync costs nothing.
_DATA = ROOT / "build"


class Server(NamedTuple):
    kind: str
    # One for each gateway.
    ports: tuple[int, ...]
    pids: Callable[[], dict[str, int]]
    stack: Stack | None = None
    release: Release = TODAY
    # Of the table replicas besides the stack's own.
    more_table_ops_urls: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.release.name if self.stack else self.kind


@contextmanager
def kozel(release: Release = TODAY, **settings: object) -> Iterator[Server]:
    """Runs the release's `kozel up`, which lifts the limits by address on loopback."""
    _DATA.mkdir(exist_ok=True)
    with (
        TemporaryDirectory(dir=_DATA) as folder,
        Stack(Path(folder), command=release.command, **settings) as stack,
    ):
        wait_until(lambda: "ready to search" in stack.log("bot-0"), "the bot's search", 120)

        def pids() -> dict[str, int]:
            children = {name.removesuffix("-0"): stack.pid(name) for name in stack.children}
            return children | {"up": stack.process.pid}

        try:
            yield Server("kozel", (urlsplit(stack.url).port,), pids, stack, release)
        except BaseException:
            # The folder is about to be deleted.
            kept = shutil.copytree(stack.data / "log", _DATA / "bench-logs", dirs_exist_ok=True)
            print(f"{stack.output()}\nThe stack's logs are in {kept}", file=sys.stderr)
            raise


@contextmanager
def peer(kind: str) -> Iterator[Server]:
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(find("node")), str(SCRIPTS / "peers" / f"{kind}-server.mjs"), str(port)]
    with spawn(command, env=os.environ | {"NODE_ENV": "production"}) as process:
        try:
            wait_until(lambda: is_listening(port), f"{kind} to listen")
            yield Server(kind, (port,), lambda: {kind: process.pid})
        finally:
            process.kill()
