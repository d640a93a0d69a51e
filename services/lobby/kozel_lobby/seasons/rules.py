"""What an officer may choose for a season, and how it stands on a given day. Pure."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import pairwise

from kozel.v1 import season_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_TOO_EARLY
from kozel_api.refusal import RefusedError, bad_request, stale
from kozel_lobby.accounts.names import clean_title
from kozel_lobby.time_zones import is_time_zone, zone_named

DEFAULT_POINTS = (25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
MAX_PLACES, MAX_POINTS, MAX_BEST_OF, MAX_DAYS = 128, 10_000, 1000, 731


@dataclass(frozen=True)
class StoredSeason:
    id: str
    club_id: str
    settings: pb.SeasonSettings
    is_ended: bool = False
    left_out: frozenset[str] = frozenset()

    def covers(self, day: str) -> bool:
        return self.settings.first_day <= day <= self.settings.last_day

    def today(self, now: float) -> str:
        return datetime.fromtimestamp(now, zone_named(self.settings.time_zone)).date().isoformat()

    def state_at(self, now: float, *, has_evening_in_play: bool) -> pb.SeasonState.ValueType:
        today = self.today(now)
        if self.is_ended or today > self.settings.last_day:
            return pb.SEASON_STATE_CLOSING if has_evening_in_play else pb.SEASON_STATE_FINISHED
        return pb.SEASON_STATE_COMING if today < self.settings.first_day else pb.SEASON_STATE_RUNNING


def checked(asked: pb.SeasonSettings, default_zone: str) -> pb.SeasonSettings:
    """Returns the settings with their defaults. Raises BAD_NAME or BAD_REQUEST."""
    name, points = clean_title(asked.name), list(asked.points or DEFAULT_POINTS)
    if not 0 <= (_day(asked.last_day) - _day(asked.first_day)).days <= MAX_DAYS:
        raise bad_request(f"last_day is from 0 to {MAX_DAYS} days after first_day", reason="season_days")
    is_falling = all(better >= worse for better, worse in pairwise(points))
    if len(points) > MAX_PLACES or not 0 < points[0] <= MAX_POINTS or not is_falling:
        raise bad_request(
            f"points has up to {MAX_PLACES} numbers: the first from 1 to {MAX_POINTS}, "
            "and none greater than the one before",
            reason="season_points",
        )
    if asked.best_of > MAX_BEST_OF:
        raise bad_request(f"best_of is up to {MAX_BEST_OF}")
    if not is_time_zone(zone := asked.time_zone or default_zone):
        raise bad_request("time_zone is a name such as Asia/Almaty")
    return pb.SeasonSettings(
        name=name,
        first_day=asked.first_day,
        last_day=asked.last_day,
        time_zone=zone,
        points=points,
        best_of=asked.best_of,
    )


def with_settings(
    season: StoredSeason, settings: pb.SeasonSettings, seen: pb.SeasonSettings | None
) -> StoredSeason:
    """Returns the season under new settings. Raises STALE if somebody has changed them otherwise."""
    if seen is not None and season.settings not in (seen, settings):
        raise stale("the season's settings have changed meanwhile", reason="season_changed")
    is_ended = season.is_ended and settings.last_day == season.settings.last_day
    return replace(season, settings=settings, is_ended=is_ended)


def ended(season: StoredSeason, now: float) -> StoredSeason:
    """Returns the season with today as its last day. Raises TOO_EARLY before its first day."""
    today, settings = season.today(now), deepcopy(season.settings)
    if today < season.settings.first_day:
        raise RefusedError(ERROR_CODE_TOO_EARLY, "the season has not begun", reason="season_not_begun")
    settings.last_day = min(settings.last_day, today)
    return replace(season, settings=settings, is_ended=True)


def _day(text: str) -> date:
    with suppress(ValueError):
        # Days are compared as text, so no other form of ISO 8601 will do.
        if (day := date.fromisoformat(text)).isoformat() == text:
            return day
    raise bad_request("a day is written as in 2026-12-25", reason="season_days")
