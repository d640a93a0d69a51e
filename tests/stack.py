"""The real `kozel up`, for tests. Children go by the names of their pid files: `table-0`, `redis-0`."""

import asyncio
import json
import os
import signal
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self
from urllib.parse import urlsplit

from kozel_cli.programs.process import spawn
from kozel_cli.stack import readiness
from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.ports import LOOPBACK
from tests.calls.trust import push_settings
from tests.command import KOZEL, clean_environment, run_kozel
from tests.waiting import wait_until

# The first start on a machine fetches the servers.
START_SECONDS = 200
# A child that a test freezes must stay frozen, however slow the machine is.
# Nothing that is tested or measured should share the processor with reviews that nobody asked for.
COMMON_SETTINGS = {"hang_seconds": 600, "background_reviews": "none"}


def is_listening(port: int) -> bool:
    with socket.socket() as caller:
        return caller.connect_ex((LOOPBACK, port)) == 0


class Stack:
    """`Stack(tmp_path, time_scale=0.05)` runs with KOZEL_TIME_SCALE=0.05, its data in `tmp_path/data`."""

    launched: ClassVar[list["Stack"]] = []
    """The stacks whose logs a failing test shows."""
    may_launch: ClassVar[bool] = True
    """False during a test that `make check` would run."""

    def __init__(
        self,
        folder: Path,
        replicas: int = 1,
        *,
        command: Sequence[str] = KOZEL,
        host: str = "127.0.0.1",
        flags: Sequence[str] = (),
        **settings: object,
    ) -> None:
        self.folder = folder
        self.data = folder / "data"
        self.replicas = replicas
        self.settings = settings
        self.process: subprocess.Popen[bytes] | None = None
        self._command = command
        self._host = host
        self._flags = flags
        self._files = DataFolder(self.data)
        self._manifest: dict[str, Any] = {}

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def launch(self) -> subprocess.Popen[bytes]:
        """Starts `kozel up` without waiting for it. A later start has the same port as the first.

        It stops when the calling thread ends, so a test run that is killed leaves no stack behind.
        """
        assert Stack.may_launch, "A test that starts a stack of its own must be marked `server`"
        assert not self.running, "The stack is already running"
        port = urlsplit(self.url).port if self._manifest else 0
        flags = [
            f"--data={self.data}",
            f"--host={self._host}",
            f"--port={port}",
            f"--replicas={self.replicas}",
            *self._flags,
        ]
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "up.log").open("ab") as output:
            self.process = spawn(
                [*self._command, "up", *flags],
                when_orphaned=signal.SIGTERM,
                cwd=self.folder,
                env=clean_environment(**push_settings() | COMMON_SETTINGS | self.settings),
                stdout=output,
                stderr=output,
            )
        if self not in Stack.launched:
            Stack.launched.append(self)
        return self.process

    def start(self) -> None:
        process = self.launch()

        def announced() -> bool:
            assert process.poll() is None, f"kozel up ended with {process.returncode}:\n{self.output()}"
            try:
                manifest = json.loads(self._files.manifest.read_text())
            except FileNotFoundError:
                return False
            if manifest["pid"] == process.pid:
                self._manifest = manifest
            return self._manifest is manifest

        try:
            wait_until(announced, "kozel up to be ready", START_SECONDS)
        except BaseException:
            self.stop()
            raise

    def stop(self, signum: signal.Signals = signal.SIGTERM) -> None:
        """Stops the stack. With SIGKILL, all of it crashes at once."""
        if self.process:
            self.process.send_signal(signum)
            try:
                self.process.wait(timeout=60)
            finally:
                self.process.kill()

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    @property
    def url(self) -> str:
        return str(self._manifest["url"])

    @property
    def children(self) -> list[str]:
        return list(self._manifest["children"])

    @property
    def environment(self) -> dict[str, str]:
        """The KOZEL_* settings that all services share. The ports in them change with every `start`."""
        return dict(self._manifest["environment"])

    @property
    def redis_url(self) -> str:
        return self.environment["KOZEL_REDIS_URL"]

    @property
    def nats_url(self) -> str:
        return self.environment["KOZEL_NATS_URL"]

    @property
    def postgres_url(self) -> str:
        return self.environment["KOZEL_POSTGRES_URL"]

    @property
    def secret(self) -> str:
        return self.environment["KOZEL_SECRET"]

    def pid(self, name: str) -> int | None:
        """Returns the child's process id, or None while it is down."""
        try:
            return int(self._files.pid_file(name).read_text())
        except FileNotFoundError:
            return None

    def port(self, name: str) -> int:
        """Returns a store's port, or a service's gRPC port."""
        return int(self._manifest["children"][name]["port"])

    def ops_url(self, name: str) -> str:
        return f"http://{LOOPBACK}:{self._manifest['children'][name]['ops_port']}"

    def log(self, name: str) -> str:
        return self._files.log_file(name).read_text(errors="replace")

    def output(self) -> str:
        """Returns what `kozel up` itself has printed."""
        return (self.folder / "up.log").read_text(errors="replace")

    def send_signal(self, name: str, signum: signal.Signals) -> None:
        """Signals a child. After SIGKILL it waits until it is gone, so that `wait_ready` sees the next."""
        pid = self.pid(name)
        assert pid is not None, f"{name} is down"
        os.kill(pid, signum)
        if signum == signal.SIGKILL:
            wait_until(lambda: self.pid(name) != pid, f"{name} to die")

    @contextmanager
    def down(self, name: str, signum: signal.Signals = signal.SIGKILL) -> Iterator[None]:
        """Ends a child and keeps it down. On leaving, waits until that child is ready again."""
        hold = self._files.hold_file(name)
        hold.touch()
        try:
            if self.pid(name) is not None:
                self.send_signal(name, signum)
            wait_until(lambda: self.pid(name) is None, f"{name} to end")
            yield
        finally:
            hold.unlink(missing_ok=True)
        self.wait_ready(name)

    def is_ready(self, name: str) -> bool:
        if (pid := self.pid(name)) is None:
            return False
        match name:
            case "redis-0":
                return readiness.redis_ready(self.port(name), urlsplit(self.redis_url).password or "")
            case "nats-0":
                return readiness.nats_ready(self.port(name))
            case "postgres-0":
                return readiness.postgres_ready(self.data / "postgres", pid)
            case _:
                return readiness.service_ready(LOOPBACK, self._manifest["children"][name]["ops_port"])

    def wait_ready(self, *names: str) -> None:
        """Waits for these children, or for all."""
        for name in names or self.children:
            wait_until(lambda name=name: self.is_ready(name), f"{name} to be ready")


@asynccontextmanager
async def down(stack, child, *signum):
    """Does what `Stack.down` does, without blocking the clients that run on this loop."""
    outage = stack.down(child, *signum)
    await asyncio.to_thread(outage.__enter__)
    try:
        yield
    finally:
        await asyncio.to_thread(outage.__exit__, None, None, None)


def refused_start(data: Path, *flags: str, **settings: object) -> str:
    """Runs a `kozel up` that must refuse to start, and returns what it says."""
    env = clean_environment(**settings)
    result = run_kozel("up", "--data", data, "--port", 0, *flags, env=env, timeout=START_SECONDS)
    assert result.returncode == 1, result.stderr
    return result.stderr
