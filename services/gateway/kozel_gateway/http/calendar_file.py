"""GET /calendar/….ics: a booked table, the site's evening or a club's, for the reader's calendar."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from starlette.responses import Response

from kozel.v1 import arrangement_pb2
from kozel.v1.club_evening_pb2 import ClubEvening
from kozel.v1.meeting_pb2 import BOOKING_STATE_CANCELLED, Booking
from kozel.v1.plan_pb2 import Evening
from kozel_api.refusal import bad_request, not_found

_ALARM_AHEAD = timedelta(minutes=15)
_TABLE_LENGTH, _CLUB_EVENING_LENGTH = timedelta(hours=1), timedelta(hours=3)
_ALARM_AHEAD_IN_PERSON = timedelta(hours=2)


class _Words(NamedTuple):
    table: str
    evening: str
    host: str


_LANGUAGES = {
    "kk": _Words("Козёл: партия", "Козёл: домино кеші", "Үстел иесі"),
    "ru": _Words("Козёл: партия", "Козёл: вечер домино", "Хозяин стола"),
    "en": _Words("Kozel: a game", "Kozel: the domino evening", "Host"),
}


class Entry(NamedTuple):
    """An entry in a calendar. A file with the same `id` and a higher `sequence` replaces it there."""

    id: str
    title: str
    note: str
    path: str
    starts_at: datetime
    ends_at: datetime
    sequence: int = 0
    is_cancelled: bool = False
    place: str = ""
    alarm_ahead: timedelta = _ALARM_AHEAD


def booking_entry(booking: Booking, language: str) -> Entry:
    words, table, starts_at = _words(language), booking.table, booking.starts_at.ToDatetime(UTC)
    players = (player for place in table.places for player in (place.player, place.kept_for))
    host = next((player.name for player in players if player.id == table.host_id), "")
    return Entry(
        id=f"table-{booking.id}",
        title=words.table,
        note=host and f"{words.host}: {host}",
        path=f"/b/{booking.id}",
        starts_at=starts_at,
        ends_at=starts_at + _TABLE_LENGTH,
        sequence=booking.sequence,
        is_cancelled=booking.state == BOOKING_STATE_CANCELLED,
    )


def arrangement_entry(game: arrangement_pb2.Arrangement, language: str) -> Entry:
    """Returns the time that was last agreed, cancelled if it no longer stands. Raises NOT_FOUND."""
    words = _words(language)
    agreed = [step for step in game.steps if step.kind == arrangement_pb2.STEP_KIND_ACCEPTED]
    if not agreed:
        raise not_found("agreed time")
    starts_at = (agreed[-1].starts_at if agreed[-1].HasField("starts_at") else agreed[-1].at).ToDatetime(UTC)
    has_ended = game.state > arrangement_pb2.ARRANGEMENT_STATE_PLAYED
    pairs = (pair.name or ", ".join(one.name for one in pair.players if one.name) for pair in game.pairs)
    return Entry(
        id=f"game-{game.id}",
        title=words.table,
        note="\n".join(filter(None, [game.league.name, " — ".join(pairs)])),
        path=f"/a/{game.id}",
        starts_at=starts_at,
        ends_at=starts_at + _TABLE_LENGTH,
        # An arrangement can end without a step, as when a player is banned.
        sequence=len(game.steps) + has_ended,
        is_cancelled=has_ended or not game.HasField("starts_at"),
    )


def evening_entry(evening: Evening, language: str) -> Entry:
    return Entry(
        id=f"evening-{evening.starts_at.seconds}",
        title=_words(language).evening,
        note="",
        path="/evening",
        starts_at=evening.starts_at.ToDatetime(UTC),
        ends_at=evening.ends_at.ToDatetime(UTC),
    )


def club_entries(evening: ClubEvening) -> list[Entry]:
    """Returns an entry for each week, since a recurrence rule would rely on the phone's time zone data."""
    settings = evening.settings
    return [
        Entry(
            id=f"club-{evening.club_id}-{week.week}",
            title=f"{settings.name} · {evening.club_name}",
            note="",
            path=f"/evenings/{evening.club_id}/{week.week}",
            starts_at=week.starts_at.ToDatetime(UTC),
            ends_at=week.starts_at.ToDatetime(UTC) + _CLUB_EVENING_LENGTH,
            sequence=evening.sequence,
            is_cancelled=week.skipped,
            place=settings.place,
            alarm_ahead=_ALARM_AHEAD_IN_PERSON if settings.in_person else _ALARM_AHEAD,
        )
        for week in evening.weeks
    ]


def calendar_file(entries: Sequence[Entry], origin: str, now: datetime) -> Response:
    # Few ask for such a file, and the import would slow every gateway's start.
    from icalendar import Alarm, Calendar, Event

    calendar = Calendar()
    for name, text in {"version": "2.0", "prodid": "-//Kozel//Kozel//EN", "method": "PUBLISH"}.items():
        calendar.add(name, text)
    for entry in entries:
        url = origin + entry.path
        event = Event()
        # The times are in UTC, so the file needs no rules of any zone.
        properties = {
            "uid": f"{entry.id}@kozel",
            "sequence": entry.sequence,
            "dtstamp": now,
            "dtstart": entry.starts_at,
            "dtend": entry.ends_at,
            "status": "CANCELLED" if entry.is_cancelled else "CONFIRMED",
            "summary": entry.title,
            # Many calendars do not show URL.
            "description": "\n".join(filter(None, [entry.note, url])),
            "url": url,
        }
        for name, value in properties.items():
            event.add(name, value)
        if entry.place:
            event.add("location", entry.place)
        if not entry.is_cancelled:
            alarm = Alarm()
            alarm.add("action", "DISPLAY")
            alarm.add("description", entry.title)
            alarm.add("trigger", -entry.alarm_ahead)
            event.add_component(alarm)
        calendar.add_component(event)
    headers = {"Content-Disposition": f'attachment; filename="kozel-{entries[0].id}.ics"'}
    return Response(calendar.to_ical(), media_type="text/calendar", headers=headers)


def _words(language: str) -> _Words:
    if language not in _LANGUAGES:
        raise bad_request(f"lang is {', '.join(_LANGUAGES)}")
    return _LANGUAGES[language]
