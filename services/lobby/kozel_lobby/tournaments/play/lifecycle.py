"""A tournament's check-in and start, which are alike in every format, and its scheduler after that."""

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_TOO_FEW_PAIRS
from kozel_api.refusal import RefusedError
from kozel_lobby.tournaments.play import entries
from kozel_lobby.tournaments.play.event import Event, seconds_of
from kozel_lobby.tournaments.play.formats import format_of
from kozel_lobby.tournaments.play.league import League
from kozel_lobby.tournaments.play.online_rounds import OnlineRounds
from kozel_lobby.tournaments.play.placings import ranking_of
from kozel_lobby.tournaments.play.rounds import Rounds
from kozel_lobby.tournaments.play.scheduler import LEAST_POLL_SECONDS, Scheduler
from kozel_lobby.tournaments.play.winners_stay.scheduler import LineScheduler

_CHECK_IN_AFTER_OUTAGE_SECONDS = 180


def scheduler_of(event: Event) -> Scheduler:
    return LineScheduler(event) if event.is_winners_stay else rounds_of(event)


def rounds_of(event: Event) -> Rounds:
    """Returns the scheduler of a tournament that has rounds."""
    if event.settings.in_person:
        return Rounds(event)
    return League(event) if event.settings.round_days else OnlineRounds(event)


def advance(event: Event) -> None:
    """Does all that is due. It is idempotent."""
    tournament = event.tournament
    tournament.ranking = ranking_of(tournament)
    if not event.has_started:
        _await_start(event)
    if event.is_running:
        scheduler_of(event).advance()
    tournament.rounds_planned = (
        format_of(event.settings).rounds_planned(event) if event.is_running else len(tournament.rounds)
    )
    tournament.check_in_open = (
        not event.has_started
        and bool(event.settings.check_in_minutes)
        and event.now >= _check_in_opens(event)
    )
    tournament.paused &= not event.is_over


def next_due(event: Event) -> float | None:
    """Returns when to advance the tournament again if nobody does anything, or None for never."""
    tournament = event.tournament
    if event.has_started:
        return scheduler_of(event).next_due() if event.is_running else None
    if event.settings.check_in_minutes and not tournament.check_in_open:
        return _check_in_opens(event)
    if tournament.paused or not tournament.HasField("starts_at"):
        return None
    # It is past only while an outage holds the start.
    return max(seconds_of(tournament.starts_at), event.now + LEAST_POLL_SECONDS)


def start(event: Event) -> None:
    if not scheduler_of(event).can_start():
        if event.is_solo:
            message = "it takes four people, checked in if there is a check-in"
            raise RefusedError(ERROR_CODE_TOO_FEW_PAIRS, message, reason="too_few_people")
        raise RefusedError(ERROR_CODE_TOO_FEW_PAIRS, "it takes two pairs, checked in if there is a check-in")
    entries.close_check_in(event)
    event.tournament.state = pb.TOURNAMENT_STATE_RUNNING
    scheduler_of(event).start()


def _await_start(event: Event) -> None:
    tournament = event.tournament
    if (
        tournament.paused
        or not tournament.HasField("starts_at")
        or event.now < seconds_of(tournament.starts_at)
    ):
        return
    minutes = event.settings.check_in_minutes
    if minutes and not all(entry.checked_in for entry in event.entries_in()):
        fair_seconds = min(60 * minutes, _CHECK_IN_AFTER_OUTAGE_SECONDS)
        if not event.has_run_out(tournament.starts_at, fair_seconds):
            return
    if scheduler_of(event).can_start():
        start(event)
        event.log.append(pb.LogLine(deed=pb.Deed(start=True)))
    else:
        event.pause_by_itself()


def _check_in_opens(event: Event) -> float:
    return seconds_of(event.tournament.starts_at) - 60 * event.settings.check_in_minutes
