"""Tells a child that hangs from one that is slow, starting, or waiting for another."""

import math
import os
import socket
from dataclasses import dataclass
from typing import NamedTuple

from kozel_cli.stack.messages import StackError
from kozel_cli.stack.process_table import describe

DEFAULT_HANG_SECONDS = 30
_LONGEST_PERIOD = 2.0
# A process that is using the processor, or waiting for it, may only have much to do.
_BUSY_PATIENCE = 4


class Question(NamedTuple):
    """What a child answers by itself, whatever state the others are in. Any answer will do."""

    host: str
    port: int
    request: bytes


def hang_seconds() -> float:
    text = os.environ.get("KOZEL_HANG_SECONDS") or str(DEFAULT_HANG_SECONDS)
    try:
        if 1 <= (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise StackError(f"KOZEL_HANG_SECONDS must be a number of seconds, 1 or more, not {text!r}.")


def period(limit: float) -> float:
    """Returns the time between two looks at a child."""
    return min(_LONGEST_PERIOD, limit / 5)


@dataclass
class Silence:
    """How long one process has left us without an answer through its own fault."""

    limit: float
    looked_at: float
    has_answered: bool = False
    seconds: float = 0

    def note(self, now: float, answered: bool, state: str) -> None:
        """Takes in one look. `state` is the process's letter in /proc."""
        # If we come late ourselves, the whole machine has stood still.
        passed = min(now - self.looked_at, 1.5 * period(self.limit))
        self.looked_at = now
        if answered:
            self.has_answered, self.seconds = True, 0
        elif state == "T":
            self.seconds += passed
        # Before its first answer it may be migrating or waiting for a store. In D it waits for the disk.
        elif self.has_answered and state in "SR":
            self.seconds += passed / (_BUSY_PATIENCE if state == "R" else 1)

    @property
    def is_hang(self) -> bool:
        return self.seconds >= self.limit


class Watchdog:
    """Watches one process. It asks at one look and reads at the next, so it never holds the supervisor up."""

    def __init__(self, pid: int, question: Question, limit: float, now: float) -> None:
        self._pid = pid
        self._question = question
        self._silence = Silence(limit, now)
        self._link: socket.socket | None = None
        self._ask()

    def finds_hang(self, now: float) -> bool:
        if now - self._silence.looked_at >= period(self._silence.limit) / 2:
            entry = describe(self._pid)
            self._silence.note(now, self._has_answer(), entry.state if entry else "X")
            if self._link is None:
                self._ask()
        return self._silence.is_hang

    def close(self) -> None:
        if self._link:
            self._link.close()
            self._link = None

    def _ask(self) -> None:
        try:
            self._link = socket.create_connection(self._question[:2], timeout=0.05)
            self._link.sendall(self._question.request)
            self._link.setblocking(False)
        except OSError:
            self.close()

    def _has_answer(self) -> bool:
        if self._link is None:
            return False
        try:
            answer = self._link.recv(65536)
        except BlockingIOError:
            # The question stands, so that a late answer counts.
            return False
        except OSError:
            answer = b""
        self.close()
        return bool(answer)
