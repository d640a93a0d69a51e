import random
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from kozel_lobby.meetings.recurrence import Daily
from kozel_lobby.settings import Settings

THREE_HOURS = timedelta(hours=3)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "at", "now", "start"),
    [
        pytest.param("Asia/Almaty", "20:00", "2027-01-05 09:00", "2027-01-05 15:00", id="tonight"),
        pytest.param("Asia/Almaty", "20:00", "2027-01-05 17:59", "2027-01-05 15:00", id="still on"),
        pytest.param("Asia/Almaty", "20:00", "2027-01-05 18:00", "2027-01-06 15:00", id="just over"),
        pytest.param("Asia/Almaty", "23:00", "2027-01-05 20:00", "2027-01-05 18:00", id="on past midnight"),
        pytest.param("Asia/Almaty", "20:00", "2024-02-29 17:00", "2024-03-01 15:00", id="UTC+6 ends"),
        pytest.param(
            "Europe/Berlin", "20:00", "2027-03-27 22:00", "2027-03-28 18:00", id="summer time begins"
        ),
        pytest.param("Europe/Berlin", "20:00", "2027-10-30 21:00", "2027-10-31 19:00", id="summer time ends"),
        pytest.param("Europe/Berlin", "02:30", "2027-03-27 12:00", "2027-03-28 01:30", id="a skipped time"),
        pytest.param("Europe/Berlin", "02:30", "2027-10-30 12:00", "2027-10-31 00:30", id="a repeated time"),
    ],
)
def test_the_evening_that_is_on_or_next(zone, at, now, start):
    daily = Daily(time.fromisoformat(at), ZoneInfo(zone), THREE_HOURS)
    assert daily.current_or_next(utc(now)) == (utc(start), utc(start) + THREE_HOURS)


def test_an_evening_is_the_same_one_from_the_end_of_the_last_to_its_own():
    generator = random.Random(18)
    for _ in range(300):
        zone = ZoneInfo(generator.choice(["America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati"]))
        daily = Daily(time(generator.randrange(24), 30), zone, THREE_HOURS)
        now = utc("2027-01-01") + timedelta(minutes=generator.randrange(365 * 24 * 60))
        evening = daily.current_or_next(now)
        assert now < evening.ends_at <= now + timedelta(hours=25)
        assert daily.current_or_next(evening.ends_at - timedelta(seconds=1)) == evening
        gap = daily.current_or_next(evening.ends_at).starts_at - evening.starts_at
        assert timedelta(hours=23) <= gap <= timedelta(hours=25)


def settings(**given):
    needed = dict.fromkeys(["postgres_url", "nats_url", "table_target", "rating_target"], "x")
    return Settings(secret="s" * 32, redis_url="redis://x", **needed, **given)


def test_the_operator_sets_the_evening_or_turns_it_off():
    assert (settings().evening_time, settings().time_zone.key) == (time(20), "Asia/Almaty")
    assert settings(evening="9:30").evening_time == time(9, 30)
    assert settings(evening="off").evening_time is None


@pytest.mark.parametrize("wrong", [{"evening": "24:00"}, {"evening": "8pm"}, {"time_zone": "Asia/Astana"}])
def test_a_wrong_time_or_zone_stops_the_start(wrong):
    with pytest.raises(ValidationError):
        settings(**wrong)
