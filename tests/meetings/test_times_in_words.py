"""How calls and calendar files name a time, and what they do with a player's text."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from kozel.v1.meeting_pb2 import Booking
from kozel_api.times import timestamp
from kozel_gateway.http.calendar_file import booking_entry, calendar_file
from kozel_lobby.calls.times import body_at
from kozel_lobby.meetings import call_words

START = datetime(2027, 1, 5, 20, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("own_zone", "site_zone", "expected"),
    [
        ("Asia/Almaty", "UTC", "6 января в 01:00"),
        ("Europe/Berlin", "Asia/Almaty", "5 января в 21:00"),
        ("", "Asia/Almaty", "6 января в 01:00 (UTC+5)"),
        ("No/Such_Zone", "America/St_Johns", "5 января в 16:30 (UTC-3:30)"),
    ],
)
def test_a_call_has_the_readers_time_or_says_whose_it_is(own_zone, site_zone, expected):
    body = body_at(call_words.MOVED.body, START, own_zone, ZoneInfo(site_zone))
    assert body.ru == f"Новое время: {expected}. Придёте?"


def event_of(**fields):
    host = {"id": "host", "name": fields.pop("name", "Әлия")}
    table = {"host_id": "host", "places": [{}, {"kept_for": host}]}
    booking = Booking(id="abcdefghijkl", starts_at=timestamp(START), table=table, **fields)
    body = calendar_file([booking_entry(booking, "kk")], "https://kozel.example", START).body
    assert max(map(len, body.split(b"\r\n"))) <= 75
    [event] = Calendar.from_ical(body).walk("VEVENT")
    return event


def test_a_calendar_file_has_the_time_the_link_and_an_alarm():
    event = event_of()
    assert (event.start, event["url"]) == (START, "https://kozel.example/b/abcdefghijkl")
    assert [alarm.TRIGGER for alarm in event.walk("VALARM")] == [timedelta(minutes=-15)]


def test_a_cancelled_game_replaces_its_entry_and_rings_no_alarm():
    booked, cancelled = event_of(), event_of(sequence=1, state="BOOKING_STATE_CANCELLED")
    assert cancelled["uid"] == booked["uid"]
    assert (cancelled["sequence"], cancelled["status"], cancelled.walk("VALARM")) == (1, "CANCELLED", [])


def test_a_name_stays_text_in_a_calendar_file():
    name = "Ә;a,b\nSTATUS:CANCELLED"
    event = event_of(name=name)
    assert name in event["description"]
    assert event["status"] == "CONFIRMED"
