"""The pool's times, in seconds, and when a deadline may be held against a player."""

from typing import NamedTuple

from kozel_lobby.tables.grace import LONG_GRACE_SECONDS
from kozel_runtime.contracts.presence import ONLINE_SECONDS, PULSE_SECONDS, SLOW_SECONDS

CONFIRM_SECONDS = 20
# After an outage, a page needs time to find that the site is back, and then has the whole time to confirm.
CONFIRM_AFTER_OUTAGE_SECONDS = 10 + CONFIRM_SECONDS
# A check ends this long after its deadline. By then a gateway that is delaying a confirmation has said so.
VERDICT_DELAY_SECONDS = PULSE_SECONDS + SLOW_SECONDS


class Clock(NamedTuple):
    now: float
    # The last moment at which the site is known to have worked.
    worked_at: float
    # The end of the last outage, or `now` during one.
    up_since: float
    slow_at: float

    @property
    def is_up(self) -> bool:
        return self.up_since < self.now

    @property
    def knows_who_is_away(self) -> bool:
        """False while a recent outage of ours may be why somebody is offline."""
        return self.now - self.up_since >= ONLINE_SECONDS

    @property
    def earliest_deadline(self) -> float:
        """No time to confirm ends before this, since we have been down or slow."""
        return max(self.up_since + CONFIRM_AFTER_OUTAGE_SECONDS, self.slow_at + CONFIRM_SECONDS)

    def is_too_late(self, confirm_by: float) -> bool:
        return confirm_by + VERDICT_DELAY_SECONDS <= self.worked_at

    def has_run_out(self, end_of_wait: float) -> bool:
        """Returns whether a long wait has ended, and the site has been up for the long grace period."""
        return end_of_wait <= self.worked_at and self.now - self.up_since >= LONG_GRACE_SECONDS
