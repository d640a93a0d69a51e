"""One supervised process."""

import os
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import IO

from kozel_cli.stack.folder import DataFolder, write_private
from kozel_cli.stack.watchdog import Question

_RESTART_DELAYS = (0.0, 0.25, 0.5, 1.0, 2.0, 5.0)
_STEADY_SECONDS = 10.0


class Child(ABC):
    stop_signal = signal.SIGTERM

    def __init__(self, name: str, folder: DataFolder, ports: dict[str, int]) -> None:
        self.name = name
        self.folder = folder
        self.ports = ports
        self.log = folder.log_file(name)
        self.process: subprocess.Popen[bytes] | None = None
        self.restart_at = 0.0
        self._started_at = 0.0
        self._early_deaths = 0

    @abstractmethod
    def spawn(self, log: IO[bytes]) -> subprocess.Popen[bytes]:
        """Starts the process. It is called for every start, so it restores any file that is needed."""

    @abstractmethod
    def is_ready(self) -> bool: ...

    @property
    @abstractmethod
    def question(self) -> Question: ...

    def cure(self, last_words: str) -> str:
        """Returns what to do about a failed start that ended its log with these words, if we know."""
        return ""

    def start(self) -> None:
        self._started_at = time.monotonic()
        self.log.parent.mkdir(mode=0o700, exist_ok=True)
        with self.log.open("ab") as log:
            self.process = self.spawn(log)
        write_private(self.folder.pid_file(self.name), str(self.process.pid))

    def is_held(self) -> bool:
        """Returns whether a hold file asks for the child to stay down."""
        return self.folder.hold_file(self.name).exists()

    def send(self, signum: signal.Signals) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, signum)

    def reap(self) -> str | None:
        """Returns how the process ended, if it has since the last call."""
        if self.process is None or (status := self.process.poll()) is None:
            return None
        self.process = None
        self.folder.pid_file(self.name).unlink(missing_ok=True)
        return f"ended with status {status}" if status >= 0 else f"was killed by signal {-status}"

    def plan_restart(self) -> float:
        """Returns the delay: none at first, and more each time it dies soon after starting."""
        now = time.monotonic()
        if now - self._started_at > _STEADY_SECONDS or self.is_held():
            self._early_deaths = 0
        delay = _RESTART_DELAYS[min(self._early_deaths, len(_RESTART_DELAYS) - 1)]
        self._early_deaths += 1
        self.restart_at = now + delay
        return delay
