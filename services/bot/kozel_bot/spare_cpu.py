"""Says when the search's thread may do work that nobody waits for."""

import time

import psutil

# These are shares of one core, for all of the thread's work together.
MOST_SHARE, LEAST_SHARE = 0.5, 0.02
_SHARE_REGAINED_A_SECOND = 0.01
# A job that was kept off the CPU for so long has met a pod's limit, or another process that needs the core.
_STALL_SECONDS = 0.005
# A long job is allowed more, since every process is interrupted now and then.
_STALL_SHARE = 0.25
_LONGEST_PAUSE_SECONDS = 5
_BUSY_PERCENT = 75
_SAMPLE_SECONDS = 1


class Throttle:
    """Keeps the thread to a share of a core, which halves at each stall and then slowly grows back.

    That finds a pod's CPU limit with no setting. Turns and readers' reviews count, but are never delayed.
    """

    def __init__(self) -> None:
        self.share = MOST_SHARE
        self.paused_until = 0.0

    def note_job(self, began: float, ended: float, cpu_seconds: float) -> None:
        if ended - began - cpu_seconds > max(_STALL_SECONDS, _STALL_SHARE * cpu_seconds):
            self.share = max(LEAST_SHARE, self.share / 2)
        else:
            self.share = min(MOST_SHARE, self.share + _SHARE_REGAINED_A_SECOND * cpu_seconds / self.share)
        pause = cpu_seconds / self.share - cpu_seconds
        self.paused_until = min(max(self.paused_until, ended) + pause, ended + _LONGEST_PAUSE_SECONDS)


class MachineLoad:
    """The load of all of the machine's cores. In a pod that is the node's."""

    def __init__(self) -> None:
        # Each reading covers the time since the one before.
        psutil.cpu_percent()
        self._read_at, self._is_busy = time.monotonic(), True

    def is_busy(self) -> bool:
        if (now := time.monotonic()) >= self._read_at + _SAMPLE_SECONDS:
            self._read_at, self._is_busy = now, psutil.cpu_percent() > _BUSY_PERCENT
        return self._is_busy
