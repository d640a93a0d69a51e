from datetime import UTC, date, datetime, timedelta

import pytest

from kozel.v1.club_evening_pb2 import EveningSettings
from kozel.v1.player_pb2 import Pair
from kozel.v1.tournament_pb2 import TournamentSummary
from kozel_api.refusal import RefusedError
from kozel_lobby.club_evenings.entry_sync import unambiguous_pairs
from kozel_lobby.club_evenings.schedule import WEEKS_AHEAD, Schedule, checked_settings

MONDAY = date(2026, 12, 21)
NEXT_MONDAY = date(2026, 12, 28)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


TUESDAY, THURSDAY_NIGHT = utc("2026-12-22T10:00"), utc("2026-12-24T21:00")


def settings(**changes):
    usual = {"name": "Кеш", "weekday": 4, "local_time": "19:00", "in_person": True}
    return checked_settings(EveningSettings(**usual | changes))


def starts(schedule, now, count=2):
    return [f"{one.starts_at:%m-%d %H:%M}" for one in schedule.ahead(now)[:count]]


def test_almaty_is_five_hours_ahead():
    assert starts(Schedule(settings()), TUESDAY) == ["12-24 14:00", "12-31 14:00"]


@pytest.mark.parametrize(
    ("changes", "now", "expected"),
    [
        pytest.param({}, "2027-03-22", ["03-25 18:00", "04-01 17:00"], id="summer time begins"),
        pytest.param({}, "2027-10-25", ["10-28 17:00", "11-04 18:00"], id="summer time ends"),
        pytest.param(
            {"weekday": 7, "local_time": "02:30"}, "2027-03-22", ["03-28 01:30", "04-04 00:30"], id="gap"
        ),
        pytest.param(
            {"weekday": 7, "local_time": "02:30"}, "2027-10-25", ["10-31 00:30", "11-07 01:30"], id="twice"
        ),
    ],
)
def test_the_evening_stays_on_the_clubs_clocks(changes, now, expected):
    assert starts(Schedule(settings(time_zone="Europe/Berlin", **changes)), utc(now)) == expected


@pytest.mark.parametrize(
    "zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago", "America/New_York", "Asia/Almaty"]
)
@pytest.mark.parametrize(("weekday", "time"), [(1, "00:00"), (7, "23:55")])
def test_a_year_of_reminders_has_two_a_week_in_order(zone, weekday, time):
    schedule, now = Schedule(settings(time_zone=zone, weekday=weekday, local_time=time)), TUESDAY
    weeks = []
    for _ in range(53):
        invitation = schedule.next_due(now)
        now = schedule.next_due(invitation)
        one = schedule.ahead(now)[0]
        assert (one.starts_at - invitation, one.starts_at - now) == (timedelta(hours=24), timedelta(hours=2))
        assert schedule.local(one.starts_at) == f"{one.week + timedelta(days=weekday - 1)}T{time}"
        weeks.append(one.week)
    assert weeks == [weeks[0] + timedelta(weeks=count) for count in range(53)]


def test_an_evening_is_over_after_six_hours_or_with_its_tournament():
    schedule = Schedule(settings())
    assert starts(schedule, utc("2026-12-24T19:59"), 1) == ["12-24 14:00"]
    assert starts(schedule, utc("2026-12-24T20:00"), 1) == ["12-31 14:00"]
    finished = schedule.with_tournament(MONDAY, TournamentSummary(state="TOURNAMENT_STATE_FINISHED"))
    assert (starts(finished, TUESDAY, 1), len(finished.ahead(TUESDAY))) == (["12-31 14:00"], WEEKS_AHEAD)
    cancelled = schedule.with_tournament(MONDAY, TournamentSummary(state="TOURNAMENT_STATE_CANCELLED"))
    assert cancelled.ahead(TUESDAY)[0] == schedule.ahead(TUESDAY)[0]


@pytest.mark.parametrize(("held", "is_still_on"), [("2026-12-17T07:00", True), ("2026-12-24T07:00", False)])
def test_a_tournament_played_out_a_week_early_does_not_take_its_evening_away(held, is_still_on):
    finished = TournamentSummary(state="TOURNAMENT_STATE_FINISHED", held_at=utc(held))
    first = Schedule(settings()).with_tournament(MONDAY, finished).ahead(TUESDAY)[0]
    assert (first.week == MONDAY, first.tournament) == (is_still_on, None)


def test_reminders_follow_a_skip_and_a_move():
    schedule = Schedule(settings())
    skipped = schedule.skipping(MONDAY)
    assert skipped.next_due(TUESDAY) == utc("2026-12-30T14:00")
    assert skipped.holding(MONDAY, "", TUESDAY).next_due(TUESDAY) == utc("2026-12-23T14:00")
    moved = schedule.holding(MONDAY, "2026-12-29T12:00", TUESDAY)
    assert moved.next_due(TUESDAY) == utc("2026-12-28T07:00")
    # It is still found once its own week has passed.
    assert moved.ahead(utc("2026-12-29T08:00"))[0].week == MONDAY


@pytest.mark.parametrize(
    "start", ["2026-12-22T09:00", "2026-12-31T19:00", "2027-02-01T19:00", "soon", "0001-01-01T00:00"]
)
def test_an_evening_is_not_moved_into_the_past_or_past_the_next(start):
    with pytest.raises(RefusedError):
        Schedule(settings()).holding(MONDAY, start, TUESDAY)


def test_a_new_day_leaves_alone_an_evening_that_was_held_or_is_counted_on():
    schedule = Schedule(settings())
    monday, saturday = settings(weekday=1), settings(weekday=6)
    assert starts(schedule.with_settings(saturday, [MONDAY], TUESDAY), TUESDAY) == [
        "12-26 14:00",
        "01-02 14:00",
    ]
    assert starts(schedule.with_settings(monday, [], TUESDAY), TUESDAY, 1) == ["12-28 14:00"]
    assert starts(schedule.with_settings(monday, [MONDAY], TUESDAY), TUESDAY) == [
        "12-24 14:00",
        "12-28 14:00",
    ]
    assert starts(schedule.with_settings(saturday, [MONDAY], THURSDAY_NIGHT), THURSDAY_NIGHT, 1) == [
        "01-02 14:00"
    ]


def test_a_skip_outlasts_a_new_time_but_not_a_stop():
    skipped = Schedule(settings()).skipping(NEXT_MONDAY)
    assert skipped.with_settings(settings(weekday=5), [], TUESDAY).of(NEXT_MONDAY).skipped
    assert not skipped.stopping().with_settings(settings(), [], TUESDAY).of(NEXT_MONDAY).skipped


@pytest.mark.parametrize(
    "wrong",
    [
        {"weekday": 0},
        {"weekday": 8},
        {"local_time": "24:00"},
        {"local_time": "19:00\n"},
        {"time_zone": "../UTC"},
        {"name": " "},
    ],
)
def test_wrong_settings_are_refused(wrong):
    with pytest.raises(RefusedError):
        settings(**wrong)


def test_no_partner_is_chosen_for_somebody_who_has_two():
    standing = [Pair(id=ids, players=[{"id": one} for one in ids]) for ids in ("ab", "bc", "de")]
    assert [pair.id for pair in unambiguous_pairs(standing)] == ["de"]
