"""A tournament's course: the start, each round's pairing, beginning and end, and the finish."""

from collections.abc import Sequence

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_TOO_FEW_PAIRS
from kozel_api.refusal import RefusedError
from kozel_lobby.tournaments.play import entries, league, lineups, rated
from kozel_lobby.tournaments.play.event import (
    NOBODY,
    Event,
    entries_of,
    is_table,
    is_untouched,
    seconds_of,
    side_of,
)
from kozel_lobby.tournaments.play.pairing import next_games, rounds_planned
from kozel_lobby.tournaments.play.standings import ranking_of
from kozel_lobby.tournaments.play.winners_stay import arrivals, lifecycle

_POLL_SECONDS, _DESERTED_POLL_SECONDS, _LEAST_POLL_SECONDS = 2, 20, 0.2
_CHECK_IN_AFTER_OUTAGE_SECONDS = 180


def advance(event: Event) -> None:
    """Does all that is due. It is idempotent."""
    tournament = event.tournament
    tournament.ranking = ranking_of(tournament)
    if not event.has_started:
        _await_start(event)
    if event.is_running and event.is_winners_stay:
        lifecycle.advance(event)
    while event.is_running and not event.is_winners_stay:
        if event.round.state == pb.ROUND_STATE_PAIRED:
            if tournament.paused or event.now < seconds_of(event.round.starts_at):
                break
            begin_round(event)
        for game in event.open_games():
            _settle_without_play(event, game)
        if event.open_games():
            break
        event.round.state = pb.ROUND_STATE_DONE
        pair_round(event)
    tournament.rounds_planned = rounds_planned(event)
    tournament.check_in_open = (
        not event.has_started
        and bool(event.settings.check_in_minutes)
        and event.now >= _check_in_opens(event)
    )
    tournament.paused &= not event.is_over


def next_due(event: Event) -> float | None:
    """Returns when to advance the tournament again if nobody does anything, or None for never."""
    tournament = event.tournament
    if league.is_idle(event):
        # At the deadline, one that has no organiser left is cancelled.
        deadline = seconds_of(event.round.deadline)
        return deadline if deadline > event.now else None
    if event.open_games() and not event.settings.in_person:
        is_deserted = tournament.paused and is_untouched(event.round)
        seconds = _DESERTED_POLL_SECONDS if is_deserted else _POLL_SECONDS
        return event.now + max(seconds * event.time_scale, _LEAST_POLL_SECONDS)
    if not event.has_started and event.settings.check_in_minutes and not tournament.check_in_open:
        return _check_in_opens(event)
    if event.is_running and event.is_winners_stay:
        return lifecycle.next_due(event)
    if tournament.paused or event.is_over or event.open_games():
        return None
    if event.is_running:
        return seconds_of(event.round.starts_at)
    if not tournament.HasField("starts_at"):
        return None
    # It is past only while an outage holds the start.
    return max(seconds_of(tournament.starts_at), event.now + _LEAST_POLL_SECONDS)


def start(event: Event) -> None:
    if not _has_enough(event):
        if event.is_solo:
            message = "it takes four people, checked in if there is a check-in"
            raise RefusedError(ERROR_CODE_TOO_FEW_PAIRS, message, reason="too_few_people")
        raise RefusedError(ERROR_CODE_TOO_FEW_PAIRS, "it takes two pairs, checked in if there is a check-in")
    entries.close_check_in(event)
    event.tournament.state = pb.TOURNAMENT_STATE_RUNNING
    if event.is_winners_stay:
        lifecycle.start(event)
    else:
        pair_round(event)


def pair_round(event: Event, draw: int = 1, posted: Sequence[pb.Game] = ()) -> None:
    games = next_games(event, draw, posted)
    if not games:
        event.tournament.state = pb.TOURNAMENT_STATE_FINISHED
        return
    for entry in event.tournament.entries:
        lineups.give_up_rounds(entry, after=len(event.tournament.rounds))
    playing = {entry.number for entry in event.entries_in()}
    will_play = any(playing.issuperset(game.entries) for game in games)
    starts_at = event.after(event.settings.break_seconds * will_play)
    event.tournament.rounds.add(
        state=pb.ROUND_STATE_PAIRED, games=games, starts_at=starts_at, times_paired=draw
    )


def pair_again(event: Event, *, keeping: int | None = None) -> None:
    """Takes back the last round, or all but the first `keeping`, and pairs anew."""
    rounds = event.tournament.rounds
    keeping = len(rounds) - 1 if keeping is None else keeping
    draws = rounds[keeping].times_paired if keeping < len(rounds) else 0
    del rounds[keeping:]
    event.tournament.state = pb.TOURNAMENT_STATE_RUNNING
    pair_round(event, draws + 1)


def field_has_changed(event: Event, *, afresh: bool = False) -> None:
    """Pairs again a round that has not begun, so that a latecomer plays and nobody waits in vain."""
    if event.is_running and event.round.state == pb.ROUND_STATE_PAIRED:
        posted = event.tournament.rounds.pop()
        pair_round(event, posted.times_paired + 1, () if afresh else posted.games)
        if event.is_running and seconds_of(posted.starts_at) < seconds_of(event.round.starts_at):
            event.round.starts_at.CopyFrom(posted.starts_at)
        # A real table may have begun early, and keeps its sheet if it keeps its players.
        for was, game in zip(posted.games, event.round.games if event.is_running else (), strict=False):
            if was.HasField("sheet") and entries_of(was) == entries_of(game):
                game.CopyFrom(was)


def begin_round(event: Event) -> None:
    round_, settings = event.round, event.settings
    round_.state = pb.ROUND_STATE_PLAYING
    round_.starts_at.CopyFrom(event.after(0))
    if settings.round_minutes:
        round_.ends_at.CopyFrom(event.after(60 * settings.round_minutes))
    for game in round_.games:
        _settle_without_play(event, game)
    wait_for_arrivals(event)


def wait_for_arrivals(event: Event) -> None:
    """Starts the time to arrive anew, and gives a table to each open game that has none."""
    if not event.open_games() or event.settings.in_person:
        return
    if event.settings.round_days:
        league.open_arrangements(event)
        return
    if event.is_winners_stay:
        arrivals.wait_anew(event)
        return
    event.round.arrive_by.CopyFrom(event.after(60 * event.settings.no_show_minutes))
    # A table has its time limit from its opening, so a new limit needs new tables.
    has_new_limit = event.settings.round_minutes and is_untouched(event.round)
    if has_new_limit:
        event.round.ends_at.CopyFrom(event.after(60 * event.settings.round_minutes))
    for game in event.open_games():
        if has_new_limit or not game.table_id:
            game.table_id = event.new_table_id()


def excuse_partners(event: Event, game: pb.Game) -> None:
    """Notes who lost a forfeited game only because the partner whom they were given is out."""
    for side in (0, 1):
        there = [number for number in side_of(game, side) if event.entry(number).state == pb.ENTRY_STATE_IN]
        if game.partners and len(there) == 1 and game.winner != game.entries[side]:
            game.excused.extend(there)


def _settle_among_people(event: Event, game: pb.Game) -> None:
    """Forfeits for a side that is a person short. A match in play goes on, for the other three."""
    there = [
        sum(event.entry(number).state == pb.ENTRY_STATE_IN for number in side_of(game, side))
        for side in (0, 1)
    ]
    if not is_table(game):
        game.decision = pb.DECISION_BYE if any(there) else pb.DECISION_FORFEIT
    elif sum(there) < 4 and not game.erased and not game.started:
        game.winner = game.entries[there.index(2)] if 2 in there else NOBODY
        game.decision = pb.DECISION_FORFEIT
        excuse_partners(event, game)


def _settle_without_play(event: Event, game: pb.Game) -> None:
    # Somebody may go home before their real table's sheet is confirmed, or a friend finish it for them.
    if rated.is_in_play(event, game) or game.sheet.rounds:
        return
    if event.is_solo:
        _settle_among_people(event, game)
        return
    there = [number for number in game.entries if number and event.entry(number).state == pb.ENTRY_STATE_IN]
    if len(there) < 2 and not game.erased:
        game.winner = there[0] if there else NOBODY
        game.decision = pb.DECISION_BYE if there and NOBODY in game.entries else pb.DECISION_FORFEIT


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
    if _has_enough(event):
        start(event)
        event.log.append(pb.LogLine(deed=pb.Deed(start=True)))
    else:
        event.pause_by_itself()


def _has_enough(event: Event) -> bool:
    # A line can open before anybody has come.
    return event.is_winners_stay or len(entries.ready_to_start(event)) >= event.fewest_entries


def _check_in_opens(event: Event) -> float:
    return seconds_of(event.tournament.starts_at) - 60 * event.settings.check_in_minutes
