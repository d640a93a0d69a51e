"""A connection to PostgreSQL that times out every wait, and fails a commit that the standby lacks."""

import asyncio
import os
import socket
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.errors import Diagnostic

T = TypeVar("T")

STATEMENT_SECONDS = 5.0


class Connection(psycopg.AsyncConnection[Any]):
    # How long to wait for any one answer. The pool sets it for each use.
    seconds = STATEMENT_SECONDS
    # Tells one server from another, whatever address or pooler it is reached through.
    server_started_at: datetime | None = None
    is_through_pooler = False
    is_aborted = False
    _is_unreplicated = False

    async def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        """Waits for any answer from the server. Raises OperationalError if it is late or unreplicated."""
        loop = asyncio.get_running_loop()
        deadline: asyncio.TimerHandle

        # The wait has two halves, so that a stall of this process is not blamed on the server.
        def wait_second_half() -> None:
            nonlocal deadline
            deadline = loop.call_later(self.seconds / 2, self.abort)

        deadline = loop.call_later(self.seconds / 2, wait_second_half)
        try:
            answer = await super().wait(gen, *args, **options)
        finally:
            deadline.cancel()
        if self._is_unreplicated:
            self.abort()
            raise psycopg.OperationalError("a commit has not reached the synchronous standby")
        return answer

    async def cancel_safe(self, *, timeout: float = 0) -> None:
        """Hangs up instead of cancelling, when a task is cancelled in the middle of a statement.

        A request to cancel would wait on a silent server too. And if it met a commit that is waiting for the
        standby, everybody would see a change that a failover can still undo.
        """
        self.abort()

    def abort(self) -> None:
        """Shuts the socket down, so that any call that is waiting on the connection fails at once."""
        self.is_aborted = True
        with suppress(OSError, psycopg.Error), socket.socket(fileno=os.dup(self.fileno())) as same:
            same.shutdown(socket.SHUT_RDWR)

    def note_warning(self, warning: Diagnostic) -> None:
        # A commit whose wait for the standby is cancelled reports success, with only this warning.
        if warning.source_function == "SyncRepWaitForLSN":
            self._is_unreplicated = True
