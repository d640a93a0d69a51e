"""Redis and NATS as children, and what all three stores have in common."""

import os
import subprocess
from pathlib import Path
from typing import IO, ClassVar

from kozel_cli.programs import find
from kozel_cli.programs.process import spawn
from kozel_cli.stack.child import Child
from kozel_cli.stack.folder import DataFolder, write_private
from kozel_cli.stack.ports import LOOPBACK
from kozel_cli.stack.readiness import nats_ready, redis_ready
from kozel_cli.stack.redis_files import cure_for_damage, mend_tail
from kozel_cli.stack.watchdog import Question


class Store(Child):
    kind: ClassVar[str]
    url_format: ClassVar[str]
    greeting: ClassVar[bytes]
    """What it answers without a password."""

    def __init__(self, folder: DataFolder, port: int, password: str) -> None:
        super().__init__(f"{self.kind}-0", folder, {"port": port})
        self.port = port
        self.password = password
        self.url = self.url_format.format(password=password, address=f"{LOOPBACK}:{port}")
        self.data = folder.path / self.kind
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("KOZEL_", "PG"))
        } | {"LC_ALL": "C"}
        self.program = self.prepare()

    @property
    def question(self) -> Question:
        return Question(LOOPBACK, self.port, self.greeting)

    def prepare(self) -> Path:
        """Does the slow work that comes before the first start, and returns the server's program."""
        return find(self.kind)

    def _spawn_with(self, config: list[str], flags: list[str], log: IO[bytes]) -> subprocess.Popen[bytes]:
        """Starts the server with its settings in a file, since anyone can read a command line."""
        self.data.mkdir(mode=0o700, exist_ok=True)
        path = self.folder.run / f"{self.kind}.conf"
        write_private(path, "\n".join(config))
        command = [str(self.program), *flags, str(path)]
        return spawn(command, cwd=self.data, env=self.environment, stdout=log, stderr=log)


class Redis(Store):
    kind = "redis"
    url_format = "redis://:{password}@{address}/0"
    greeting = b"PING\r\n"

    def prepare(self) -> Path:
        mend_tail(self.data)
        return super().prepare()

    def cure(self, last_words: str) -> str:
        this_start = last_words.rpartition("Server initialized")[2].lower()
        signs = (
            "bad file format",
            "unexpected end of file",
            "unknown command",
            "aof manifest",
            "doesn't exist",
        )
        return cure_for_damage(self.data) if any(sign in this_start for sign in signs) else ""

    def spawn(self, log: IO[bytes]) -> subprocess.Popen[bytes]:
        config = [
            f"bind {LOOPBACK}",
            f"port {self.port}",
            f"requirepass {self.password}",
            "appendonly yes",
            "appendfsync always",
            'save ""',
            # Plain commands stay readable if an older Redis is installed later; the binary form does not.
            "aof-use-rdb-preamble no",
        ]
        return self._spawn_with(config, [], log)

    def is_ready(self) -> bool:
        return redis_ready(self.port, self.password)


class Nats(Store):
    kind = "nats"
    url_format = "nats://kozel:{password}@{address}"
    greeting = b""

    def spawn(self, log: IO[bytes]) -> subprocess.Popen[bytes]:
        config = [
            f'listen: "{LOOPBACK}:{self.port}"',
            f'authorization {{ user: "kozel", password: "{self.password}", timeout: 10 }}',
        ]
        return self._spawn_with(config, ["--jetstream", "--store_dir", str(self.data), "--config"], log)

    def is_ready(self) -> bool:
        return nats_ready(self.port)
