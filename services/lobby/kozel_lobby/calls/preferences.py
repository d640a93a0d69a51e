"""Which calls a player wants, and when. It is pure logic."""

from datetime import datetime
from typing import NamedTuple

from kozel.v1.call_pb2 import CallKind
from kozel_lobby.time_zones import DEFAULT_ZONE, zone_named

MAX_DAILY_CAP = 50


class Preferences(NamedTuple):
    kinds_off: tuple[CallKind.ValueType, ...] = ()
    quiet_from: int = 23
    quiet_until: int = 8
    daily_cap: int = 10
    time_zone: str = DEFAULT_ZONE

    def is_quiet(self, now: datetime) -> bool:
        hour = now.astimezone(zone_named(self.time_zone)).hour
        return (hour - self.quiet_from) % 24 < (self.quiet_until - self.quiet_from) % 24

    def allow(self, kind: CallKind.ValueType, *, asked_for: bool, counted: int, now: datetime) -> bool:
        """Says whether to call. `counted` is how many calls of the last 24 hours count towards the cap."""
        if kind in self.kinds_off:
            return False
        return asked_for or (counted < self.daily_cap and not self.is_quiet(now))
