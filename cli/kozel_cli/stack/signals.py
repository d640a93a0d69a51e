"""The signals that stop the stack."""

import os
import signal
from types import FrameType


class StopRequested(BaseException):
    """Ctrl-C, SIGTERM or SIGHUP has arrived."""


def _stop_signals() -> set[signal.Signals]:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return {signal.SIGINT, signal.SIGTERM} | (set() if under_nohup else {signal.SIGHUP})


def interrupt_on_signals() -> None:
    """Makes a signal raise `StopRequested` at once. It is for the slow work before there are children."""

    def interrupt(signum: int, _frame: FrameType | None) -> None:
        defer_signals()
        # Python drops an exception that lands in a finalizer; then `pause` still finds the signal.
        signal.raise_signal(signum)
        raise StopRequested

    for signum in _stop_signals():
        signal.signal(signum, interrupt)
    # If our parent left this ignored, the kernel would reap our children before we saw how they ended.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)


def defer_signals() -> None:
    """Makes signals wait for `pause`, so that none interrupts the start or the stop of a child."""
    signal.pthread_sigmask(signal.SIG_BLOCK, _stop_signals() | {signal.SIGCHLD})


def pause(seconds: float) -> None:
    """Sleeps until a child ends or the time is up, or raises `StopRequested`."""
    stop_signals = _stop_signals()
    received = signal.sigtimedwait(stop_signals | {signal.SIGCHLD}, seconds)
    if received and received.si_signo in stop_signals:
        raise StopRequested


class Terminal:
    """Notices that our terminal has closed, which SIGHUP does not always tell us.

    That signal goes to the session's leader alone. A shell passes it on; make, as in `tmux new 'make run'`,
    only waits for us.
    """

    def __init__(self) -> None:
        self._in_foreground = False
        self.check()

    def check(self) -> None:
        try:
            self._in_foreground = os.tcgetpgrp(0) == os.getpgrp()
        except OSError:
            if self._in_foreground and signal.SIGHUP in _stop_signals():
                raise StopRequested from None
