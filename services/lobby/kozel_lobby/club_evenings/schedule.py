"""When a club's evening is, and when its reminders are due. Pure."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from kozel.v1.club_evening_pb2 import EveningSettings
from kozel.v1.tournament_pb2 import TOURNAMENT_STATE_CANCELLED, TOURNAMENT_STATE_FINISHED, TournamentSummary
from kozel_api.refusal import bad_request, stale
from kozel_lobby.accounts.names import clean_title
from kozel_lobby.time_zones import DEFAULT_ZONE, LOCAL_TIME, is_time_zone, zone_named

WEEKS_AHEAD = 13
# An evening can be moved into the next week, and last into the one after.
WEEKS_BACK = 2
LENGTH = timedelta(hours=6)
INVITE_AHEAD = timedelta(hours=24)
# People have to travel to a real table.
_REMIND_AHEAD_IN_PERSON, _REMIND_AHEAD_ONLINE = timedelta(hours=2), timedelta(minutes=15)
_WEEK = timedelta(weeks=1)


class Week(NamedTuple):
    """What has been done to one week."""

    skipped: bool = False
    moved_to: datetime | None = None
    tournament: TournamentSummary | None = None


class Occurrence(NamedTuple):
    # The week's Monday, in the club's time zone.
    week: date
    starts_at: datetime
    skipped: bool
    moved: bool
    # This is None if it has been cancelled, or was played out on an earlier day.
    tournament: TournamentSummary | None

    def is_over(self, now: datetime) -> bool:
        has_finished = self.tournament is not None and self.tournament.state == TOURNAMENT_STATE_FINISHED
        return has_finished or self.starts_at + LENGTH <= now


def _leaves_week_free(tournament: TournamentSummary, starts_at: datetime) -> bool:
    """Returns whether the week needs another tournament: this one was cancelled, or played out early.

    Next week's tournament may be used as a second one tonight, and that must not end next week's evening.
    """
    is_early = 0 < tournament.held_at.seconds < (starts_at - timedelta(days=1)).timestamp()
    is_finished = tournament.state == TOURNAMENT_STATE_FINISHED
    return tournament.state == TOURNAMENT_STATE_CANCELLED or (is_finished and is_early)


def checked_settings(asked: EveningSettings) -> EveningSettings:
    if not 1 <= asked.weekday <= 7:
        raise bad_request("weekday is from 1 for Monday to 7 for Sunday")
    if not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", asked.local_time):
        raise bad_request("local_time is as in 19:00")
    zone = asked.time_zone or DEFAULT_ZONE
    if not is_time_zone(zone):
        raise bad_request("time_zone is a name such as Asia/Almaty", reason="unknown_time_zone")
    return EveningSettings(
        name=clean_title(asked.name),
        weekday=asked.weekday,
        local_time=asked.local_time,
        time_zone=zone,
        in_person=asked.in_person,
        place=clean_title(asked.place) if asked.in_person and asked.place.strip() else "",
    )


@dataclass(frozen=True)
class Schedule:
    """A club's weekly evening. Times are in UTC, where adding hours ignores changes of the clocks."""

    settings: EveningSettings
    weeks: Mapping[date, Week] = field(default_factory=dict)
    stopped: bool = False

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.settings.time_zone)

    def local(self, instant: datetime) -> str:
        return instant.astimezone(self.zone).strftime(LOCAL_TIME)

    def usual_start(self, week: date) -> datetime:
        """Returns the week's start. A repeated local time means the first, and a skipped one moves on."""
        day = week + timedelta(days=self.settings.weekday - 1)
        return datetime.combine(day, time.fromisoformat(self.settings.local_time), self.zone).astimezone(UTC)

    def of(self, week: date) -> Occurrence:
        skipped, moved_to, tournament = self.weeks.get(week, Week())
        usual = self.usual_start(week)
        if tournament and _leaves_week_free(tournament, moved_to or usual):
            tournament = None
        return Occurrence(
            week, moved_to or usual, skipped or self.stopped, moved_to not in (None, usual), tournament
        )

    def ahead(self, now: datetime) -> list[Occurrence]:
        """Returns the next evenings that are not over, skipped ones too."""
        return [one for one in self._around(now) if not one.is_over(now)][:WEEKS_AHEAD]

    def find(self, week: str, now: datetime) -> Occurrence:
        """Returns that week's evening. Raises STALE unless it is one of those ahead."""
        for one in () if self.stopped else self.ahead(now):
            if one.week.isoformat() == week:
                return one
        raise stale("that evening is over, or is not one of those to come", reason="club_evening_over")

    def stopping(self) -> "Schedule":
        return replace(self, stopped=True)

    def skipping(self, week: date) -> "Schedule":
        return self._with(week, skipped=True)

    def with_tournament(self, week: date, tournament: TournamentSummary) -> "Schedule":
        return self._with(week, tournament=tournament)

    def holding(self, week: date, local_start: str, now: datetime) -> "Schedule":
        """Returns the schedule with the week held at that time, or with none at the usual one."""
        start = self._instant_of(local_start) if local_start else self.usual_start(week)
        before, after = (self.of(week + step).starts_at for step in (-_WEEK, _WEEK))
        if start != self.of(week).starts_at and not (
            max(now, before) < start < after and abs(start - self.usual_start(week)) < _WEEK
        ):
            raise bad_request(
                "the time must be yet to come, and between the evenings before and after", reason="bad_move"
            )
        moved_to = None if start == self.usual_start(week) else start
        return self._with(week, skipped=False, moved_to=moved_to)

    def with_settings(
        self, settings: EveningSettings, promised: Collection[date], now: datetime
    ) -> "Schedule":
        """Returns the schedule under new settings.

        An evening that people count on is not moved into the past, and none is held twice.
        """
        if self.stopped:
            made = {week: Week(tournament=one.tournament) for week, one in self.weeks.items()}
            return Schedule(settings, made)
        changed = replace(self, settings=settings)
        for one in self._around(now):
            usual = changed.usual_start(one.week)
            is_invited = one.starts_at - INVITE_AHEAD <= now < one.starts_at
            is_counted_on = not one.skipped and (one.tournament or one.week in promised or is_invited)
            earlier, later = sorted((usual, one.starts_at))
            if is_counted_on and earlier != later and earlier <= now < later + LENGTH:
                changed = changed._with(one.week, moved_to=one.starts_at)
        return changed

    def invitation_at(self, one: Occurrence) -> datetime:
        return one.starts_at - INVITE_AHEAD

    def reminder_at(self, one: Occurrence) -> datetime:
        return one.starts_at - (_REMIND_AHEAD_IN_PERSON if self.settings.in_person else _REMIND_AHEAD_ONLINE)

    def to_be_held(self, now: datetime) -> list[Occurrence]:
        return [one for one in self.ahead(now) if not one.skipped and now < one.starts_at]

    def next_due(self, now: datetime) -> datetime:
        """Returns when to look for reminders again: in a week, if all that is ahead is skipped."""
        times = (at(one) for one in self.to_be_held(now) for at in (self.invitation_at, self.reminder_at))
        return min((one for one in times if one > now), default=now + _WEEK)

    def weeks_around(self, now: datetime) -> list[date]:
        today = now.astimezone(self.zone).date()
        monday = today - timedelta(days=today.weekday())
        return [monday + step * _WEEK for step in range(-WEEKS_BACK, 2 * WEEKS_AHEAD)]

    def _around(self, now: datetime) -> list[Occurrence]:
        return sorted(map(self.of, self.weeks_around(now)), key=lambda one: one.starts_at)

    def _with(self, week: date, **changes: Any) -> "Schedule":
        return replace(self, weeks={**self.weeks, week: self.weeks.get(week, Week())._replace(**changes)})

    def _instant_of(self, local_start: str) -> datetime:
        with suppress(ValueError, OverflowError):
            return datetime.strptime(local_start, LOCAL_TIME).replace(tzinfo=self.zone).astimezone(UTC)
        raise bad_request("local_start is as in 2026-12-25T19:00")
