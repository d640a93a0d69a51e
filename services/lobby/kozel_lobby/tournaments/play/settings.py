"""What an organiser may choose, and change later."""

from copy import deepcopy
from datetime import datetime

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_BAD_RULES, ERROR_CODE_TOO_FEW_PAIRS
from kozel_api.refusal import RefusedError, bad_request, stale, too_late, too_many
from kozel_lobby.accounts.names import clean_title
from kozel_lobby.tables.settings import checked_clock, checked_rules
from kozel_lobby.time_zones import DEFAULT_ZONE, LOCAL_TIME, is_time_zone, zone_named
from kozel_lobby.tournaments.play import dates, league, rated
from kozel_lobby.tournaments.play.entries import fill_places, most_pairs
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.lifecycle import rounds_of, scheduler_of
from kozel_lobby.tournaments.play.winners_stay import line

MAX_ROUNDS = 20
_YEAR = 366 * 86_400


def set_up(event: Event, asked: pb.TournamentSettings) -> None:
    settings = pb.TournamentSettings(
        format=asked.format or pb.FORMAT_SWISS,
        rules=checked_rules(asked.rules),
        clock=checked_clock(asked.clock if asked.HasField("clock") else None),
        in_person=asked.in_person,
        club_id=asked.club_id,
        round_days=asked.round_days,
        partners=asked.partners,
        rated=asked.rated,
        local_start=asked.local_start,
        time_zone=asked.time_zone or DEFAULT_ZONE,
        check_in_minutes=_within("check_in_minutes", asked.check_in_minutes, 0, 1440),
    )
    if settings.format not in pb.Format.values():
        raise _bad("format", "is unknown")
    _check_partners(event, settings)
    if not settings.rules.pairs:
        raise _bad("pairs", "must be true in a tournament")
    if len(event.entries_in()) > most_pairs(settings):
        raise _bad("format", f"takes at most {most_pairs(settings)} pairs")
    if (settings.local_start, settings.time_zone) != (event.settings.local_start, event.settings.time_zone):
        _schedule(event, settings)
    event.settings.CopyFrom(settings)
    _set_changeable(event.settings, asked)


def change(event: Event, asked: pb.TournamentSettings) -> None:
    if event.has_started:
        before = deepcopy(event.settings)
        _set_changeable(event.settings, asked)
        scheduler_of(event).follow_settings(before)
    else:
        asked.in_person, asked.club_id = event.settings.in_person, event.settings.club_id
        set_up(event, asked)
        fill_places(event)


def add_round(event: Event, number: int) -> None:
    if event.settings.format != pb.FORMAT_SWISS:
        raise bad_request("only a Swiss can have one more round")
    if not event.is_over or number != len(event.tournament.rounds) + 1:
        raise stale("that is not the round after a finished tournament's last", reason="round_changed")
    if number > MAX_ROUNDS:
        raise too_many(MAX_ROUNDS, "rounds", reason="too_many_rounds")
    if len(event.entries_in()) < event.fewest_entries:
        raise RefusedError(ERROR_CODE_TOO_FEW_PAIRS, "it takes four players", reason="too_few_for_a_round")
    event.settings.rounds = number
    rounds_of(event).pair_again(keeping=number - 1)


def _check_partners(event: Event, settings: pb.TournamentSettings) -> None:
    if settings.partners not in pb.Partners.values():
        raise _bad("partners", "is unknown")
    if settings.partners and settings.format in (pb.FORMAT_ROUND_ROBIN, pb.FORMAT_KNOCKOUT):
        raise _bad("format", "must be Swiss or winners-stay where people enter alone")
    has_entries = any(entry.state != pb.ENTRY_STATE_DELETED for entry in event.tournament.entries)
    if has_entries and bool(settings.partners) != event.is_solo:
        raise too_late("it has entries of the other kind, pairs or people", reason="partners_are_set")


def _set_changeable(settings: pb.TournamentSettings, asked: pb.TournamentSettings) -> None:
    settings.name = clean_title(asked.name)
    settings.listed = asked.listed
    settings.rounds = _within("rounds", asked.rounds, 0, MAX_ROUNDS)
    fewest = 4 if settings.partners else 2
    settings.max_pairs = _within("max_pairs", asked.max_pairs or 64, fewest, most_pairs(settings))
    settings.round_minutes = asked.round_minutes and _within("round_minutes", asked.round_minutes, 5, 240)
    usual_wait = league.WAIT_MINUTES if settings.round_days else 3
    settings.no_show_minutes = _within("no_show_minutes", asked.no_show_minutes or usual_wait, 1, 30)
    if settings.round_days:
        _set_round_days(settings, asked.round_days or settings.round_days)
    settings.break_seconds = (
        _within("break_seconds", asked.break_seconds, 0, 3600) if asked.HasField("break_seconds") else 30
    )
    if settings.format == pb.FORMAT_WINNERS_STAY:
        settings.tables = _within("tables", asked.tables or 1, 1, line.MAX_TABLES)
        minutes = asked.line_minutes
        settings.line_minutes = minutes and _within("line_minutes", minutes, 10, line.MAX_MINUTES)
    rated.check_settings(settings)


def _set_round_days(settings: pb.TournamentSettings, days: int) -> None:
    if settings.in_person or settings.format == pb.FORMAT_WINNERS_STAY or settings.round_minutes:
        raise _bad("round_days", "is for an online tournament by rounds, with no round_minutes")
    settings.round_days = _within("round_days", days, 1, league.MAX_DAYS)


def _schedule(event: Event, settings: pb.TournamentSettings) -> None:
    if not is_time_zone(settings.time_zone):
        raise _bad("time_zone", "must be a name such as Asia/Almaty")
    event.tournament.ClearField("starts_at")
    if not settings.local_start:
        return
    zone = zone_named(settings.time_zone)
    try:
        start = datetime.strptime(settings.local_start, LOCAL_TIME).replace(tzinfo=zone)
    except ValueError:
        raise _bad("local_start", "must be as in 2026-12-25T19:00") from None
    if settings.in_person and start.timestamp() <= event.now - 60:
        # The evening is being typed in after it was played.
        event.tournament.held_on = dates.checked_day(start.date().isoformat(), event.now)
        settings.local_start = ""
        return
    if not event.now - 60 < start.timestamp() < event.now + _YEAR:
        raise _bad("local_start", "must be within the coming year")
    event.tournament.starts_at.FromDatetime(start)
    event.tournament.held_on = ""
    # It may have paused by itself at the old time.
    event.tournament.paused = False


def _within(setting: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise _bad(setting, f"must be from {least} to {most}")
    return value


def _bad(setting: str, fault: str) -> RefusedError:
    return RefusedError(ERROR_CODE_BAD_RULES, f"{setting} {fault}", setting=setting)
