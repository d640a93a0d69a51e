"""What an organiser may choose, and change later."""

from datetime import datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_BAD_RULES
from kozel_api.refusal import RefusedError
from kozel_lobby.names import clean_title
from kozel_lobby.tables.settings import checked_clock, checked_rules
from kozel_lobby.tournaments.play.entries import most_pairs
from kozel_lobby.tournaments.play.event import Event

_YEAR = 366 * 86_400


def set_up(event: Event, asked: pb.TournamentSettings) -> None:
    settings = pb.TournamentSettings(
        format=asked.format or pb.FORMAT_SWISS,
        rules=checked_rules(asked.rules),
        clock=checked_clock(asked.clock if asked.HasField("clock") else None),
        in_person=asked.in_person,
        club_id=asked.club_id,
        local_start=asked.local_start,
        time_zone=asked.time_zone or "Asia/Almaty",
        check_in_minutes=_within("check_in_minutes", asked.check_in_minutes, 0, 1440),
    )
    if settings.format not in pb.Format.values():
        raise _bad("format", "is unknown")
    if not settings.rules.pairs:
        raise _bad("pairs", "must be true in a tournament")
    if len(event.entries_in()) > most_pairs(settings):
        raise _bad("format", f"takes at most {most_pairs(settings)} pairs")
    if (settings.local_start, settings.time_zone) != (event.settings.local_start, event.settings.time_zone):
        _schedule(event, settings)
    event.settings.CopyFrom(settings)
    _set_the_changeable(event.settings, asked)


def change(event: Event, asked: pb.TournamentSettings) -> None:
    if event.has_started:
        _set_the_changeable(event.settings, asked)
    else:
        asked.in_person, asked.club_id = event.settings.in_person, event.settings.club_id
        set_up(event, asked)


def _set_the_changeable(settings: pb.TournamentSettings, asked: pb.TournamentSettings) -> None:
    settings.name = clean_title(asked.name)
    settings.listed = asked.listed
    settings.rounds = _within("rounds", asked.rounds, 0, 20)
    settings.max_pairs = _within("max_pairs", asked.max_pairs or 64, 2, most_pairs(settings))
    settings.round_minutes = asked.round_minutes and _within("round_minutes", asked.round_minutes, 5, 240)
    settings.no_show_minutes = _within("no_show_minutes", asked.no_show_minutes or 3, 1, 30)
    settings.break_seconds = (
        _within("break_seconds", asked.break_seconds, 0, 3600) if asked.HasField("break_seconds") else 30
    )


def _schedule(event: Event, settings: pb.TournamentSettings) -> None:
    zone = _zone(settings.time_zone)
    event.tournament.ClearField("starts_at")
    if not settings.local_start:
        return
    try:
        start = datetime.strptime(settings.local_start, "%Y-%m-%dT%H:%M").replace(tzinfo=zone)
    except ValueError:
        raise _bad("local_start", "must be as in 2026-12-25T19:00") from None
    if not event.now - 60 < start.timestamp() < event.now + _YEAR:
        raise _bad("local_start", "must be within the coming year")
    event.tournament.starts_at.FromDatetime(start)
    # It may have paused by itself at the old time.
    event.tournament.paused = False


def _zone(name: str) -> ZoneInfo:
    """From the tzdata package, since a machine's own may be as stale as a phone's."""
    if name not in _zone_names():
        raise _bad("time_zone", "must be a name such as Asia/Almaty")
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file)


@cache
def _zone_names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text().split())


def _within(setting: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise _bad(setting, f"must be from {least} to {most}")
    return value


def _bad(setting: str, fault: str) -> RefusedError:
    return RefusedError(ERROR_CODE_BAD_RULES, f"{setting} {fault}", setting=setting)
