"""The date that a tournament is listed under."""

from contextlib import suppress
from datetime import UTC, date, datetime, time

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import bad_request
from kozel_api.times import timestamp
from kozel_lobby.time_zones import zone_named
from kozel_lobby.tournaments.play.event import Event

_DAYS_BACK, _DAYS_AHEAD = 20 * 366, 366
# At noon it is that day in most other zones too.
_NOON = time(12)


def held_at(tournament: pb.Tournament) -> Timestamp | None:
    """Returns when it is held, or None if it has no start and has not been started."""
    if tournament.held_on:
        zone = zone_named(tournament.settings.time_zone)
        return timestamp(datetime.combine(date.fromisoformat(tournament.held_on), _NOON, zone))
    # It may be started early, or typed in days after its set start.
    starts = [round_.starts_at for round_ in tournament.rounds[:1] if round_.HasField("starts_at")]
    if tournament.HasField("starts_at"):
        starts.append(tournament.starts_at)
    return min(starts, key=lambda start: start.seconds, default=None)


def hold_on(event: Event, day: str) -> None:
    """Gives an in-person tournament its date, as in 2026-12-25. An empty one takes that back."""
    if not event.settings.in_person:
        raise bad_request("only an in-person tournament can be given a date")
    event.tournament.held_on = day and checked_day(day, event.now)


def checked_day(text: str, now: float) -> str:
    with suppress(ValueError):
        day = date.fromisoformat(text)
        if -_DAYS_BACK <= (day - datetime.fromtimestamp(now, UTC).date()).days <= _DAYS_AHEAD:
            return day.isoformat()
    raise bad_request("a date is as in 2026-12-25, from 20 years back to a year ahead", reason="bad_date")
