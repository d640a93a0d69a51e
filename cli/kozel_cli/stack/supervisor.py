"""Starts children, starts them again when they die or hang, and stops them."""

import os
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from textwrap import indent

from kozel_cli.programs.process import adopt_orphans
from kozel_cli.stack import logs
from kozel_cli.stack.child import Child
from kozel_cli.stack.messages import StackError, say
from kozel_cli.stack.process_table import children_of
from kozel_cli.stack.signals import StopRequested, Terminal, defer_signals, pause
from kozel_cli.stack.watchdog import DEFAULT_HANG_SECONDS, Watchdog, period

_START_SECONDS = 120
_STOP_SECONDS = 10
_BUSY_TICK = 0.05


class Supervisor:
    def __init__(self, terminal: Terminal, hang_seconds: float = DEFAULT_HANG_SECONDS) -> None:
        defer_signals()
        adopt_orphans()
        self._terminal = terminal
        self._children: list[Child] = []
        self._hang_seconds = hang_seconds
        self._watchdogs: dict[Child, Watchdog] = {}
        # A shell that ran `exec kozel up` has left us its own children.
        self._inherited_pids = children_of(os.getpid())

    def start(self, children: Sequence[Child]) -> None:
        """Starts the children, and waits until all are ready. Raises StackError if one dies first."""
        for child in children:
            self._children.append(child)
            try:
                child.start()
            except OSError as error:
                raise StackError(f"{child.name} could not start: {error}") from None
        deadline = time.monotonic() + _START_SECONDS
        waiting = list(children)
        while waiting:
            pause(_BUSY_TICK)
            for child in self._children:
                if ending := child.reap():
                    raise _failure(child, f"{ending} while Kozel was starting")
            while waiting and waiting[0].is_ready():
                del waiting[0]
            if waiting and time.monotonic() > deadline:
                raise _failure(waiting[0], f"was not ready after {_START_SECONDS} s")

    def watch(self, *checks: Callable[[], None]) -> None:
        """Keeps the children alive, and repeats the checks. Ends only by raising `StopRequested`."""
        idle_tick = period(self._hang_seconds)
        checks_due = 0.0
        while True:
            self._terminal.check()
            for child in self._children:
                self._restart_if_dead(child)
                self._kill_if_hung(child)
                logs.trim(child.log)
            if time.monotonic() >= checks_due:
                checks_due = time.monotonic() + idle_tick / 2
                for check in checks:
                    check()
            pause(idle_tick if all(child.process for child in self._children) else _BUSY_TICK)

    def stop(self, children: Sequence[Child]) -> None:
        for child in children:
            self._stop_watching(child)
            child.send(child.stop_signal)
            child.send(signal.SIGCONT)
        if not self._wait_for_exit(children):
            for child in children:
                if child.process:
                    say(f"{child.name} did not stop in {_STOP_SECONDS} s; killing it")
                    child.send(signal.SIGKILL)
            self._wait_for_exit(children)
        self._kill_orphans()

    def _restart_if_dead(self, child: Child) -> None:
        if ending := child.reap():
            self._stop_watching(child)
            self._kill_orphans()
            _plan_restart(child, ending)
        if child.process is None and time.monotonic() >= child.restart_at and not child.is_held():
            try:
                child.start()
            except OSError as error:
                if child.process is None:
                    _plan_restart(child, f"could not start ({error})")

    def _kill_if_hung(self, child: Child) -> None:
        now = time.monotonic()
        if child.process is None or child.is_held():
            self._stop_watching(child)
        elif child not in self._watchdogs:
            self._watchdogs[child] = Watchdog(child.process.pid, child.question, self._hang_seconds, now)
        elif self._watchdogs[child].finds_hang(now):
            say(f"{child.name} has not answered for {self._hang_seconds:g} s or more; killing it")
            child.send(signal.SIGKILL)
            self._stop_watching(child)

    def _stop_watching(self, child: Child) -> None:
        if watchdog := self._watchdogs.pop(child, None):
            watchdog.close()

    def _wait_for_exit(self, children: Sequence[Child]) -> bool:
        deadline = time.monotonic() + _STOP_SECONDS
        while time.monotonic() < deadline:
            for child in children:
                child.reap()
            if not any(child.process for child in children):
                return True
            with suppress(StopRequested):
                pause(_BUSY_TICK)
        return False

    def _kill_orphans(self) -> None:
        """Kills what dead children left: a killed PostgreSQL's backends would block the next one."""
        known = self._inherited_pids | {child.process.pid for child in self._children if child.process}
        while orphans := children_of(os.getpid()) - known:
            for pid in orphans:
                os.kill(pid, signal.SIGKILL)
            for pid in orphans:
                os.waitpid(pid, 0)


def _plan_restart(child: Child, ending: str) -> None:
    delay = child.plan_restart()
    if child.is_held():
        say(f"{child.name} {ending}; it stays down while {child.folder.hold_file(child.name)} exists")
    elif delay:
        say(f"{child.name} {ending}; restarting it in {delay:g} s (see {child.log})")
    else:
        say(f"{child.name} {ending}; restarting it")


def _failure(child: Child, what: str) -> StackError:
    last_words = logs.tail(child.log, 15)
    report = f"{child.name} {what}. The end of {child.log}:\n{indent(last_words, '  ')}"
    return StackError(f"{report}\n{child.cure(last_words)}".rstrip())
