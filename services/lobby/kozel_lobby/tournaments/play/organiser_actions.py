"""What organisers, and pairs that enter or leave, do to a tournament. The API calls an action a `Deed`.

A refusal may leave the Event half changed, to be thrown away.
"""

from collections.abc import Sequence

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_TOO_EARLY
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import RefusedError, bad_request, forbidden, too_late, too_many
from kozel_lobby.tournaments.play import (
    dates,
    entries,
    entry_deletion,
    gone,
    league,
    lifecycle,
    lineups,
    settings,
    typed_results,
)
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import is_untouched
from kozel_lobby.tournaments.play.lifecycle import scheduler_of
from kozel_lobby.tournaments.play.solo import seats
from kozel_lobby.tournaments.play.winners_stay.scheduler import close_line, finish

MAX_DEPUTIES = 10
_AFTER_THE_END = ("result", "reopen", "admit", "rename", "delete", "add_round", "held_on", "close_line")


def own_authority_of(tournament: pb.Tournament, player_id: str) -> pb.Authority.ValueType:
    """Returns the player's authority as organiser or deputy. A club or a moderator's rights may change it."""
    if player_id == tournament.organiser.id:
        return pb.AUTHORITY_FULL
    is_deputy = any(deputy.id == player_id for deputy in tournament.deputies)
    return pb.AUTHORITY_DEPUTY if is_deputy else pb.AUTHORITY_UNSPECIFIED


def check_authority(authority: pb.Authority.ValueType) -> None:
    if not authority:
        raise forbidden("this is for those who run the tournament", reason="not_an_organiser")


def apply(
    event: Event,
    deed: pb.Deed,
    by: str,
    points: int = 0,
    *,
    authority: pb.Authority.ValueType | None = None,
    ask_first: bool = False,
) -> None:
    """Carries out and logs an organiser's action, and advances the tournament.

    Accounts in it have ids and no names. `points` is the rating of a pair to add.
    """
    tournament, kind = event.tournament, deed.WhichOneof("kind")
    authority = own_authority_of(tournament, by) if authority is None else authority
    check_authority(authority)
    if kind in ("appoint", "dismiss", "cancel") and authority != pb.AUTHORITY_FULL:
        raise forbidden("a deputy cannot do this", reason="not_for_a_deputy")
    if kind not in (("rename",) if tournament.state == pb.TOURNAMENT_STATE_CANCELLED else _AFTER_THE_END):
        event.check_not_over()
    was_over, line = event.is_over, event.line(deed, by)
    _carry_out(event, line, points)
    event.log.append(line)
    if was_over and not event.is_over:
        _resume(event, by)
    gone.apply(event)
    lifecycle.advance(event)
    is_expected = kind in ("cancel", "finish") or (kind == "result" and not line.HasField("before"))
    if ask_first and was_over and not event.is_over:
        raise RefusedError(ERROR_CODE_TOO_EARLY, "this would reopen the tournament", reason="would_reopen")
    if ask_first and event.is_over and not was_over and not is_expected:
        raise RefusedError(ERROR_CODE_TOO_EARLY, "this would end the tournament", reason="would_end")


def enter(event: Event, pair: Pair, points: int, by: str) -> pb.Entry:
    was_in = len(event.entries_in())
    entry = entries.enter(event, pair, points)
    if event.has_started and len(event.entries_in()) > was_in:
        scheduler_of(event).follow_admission(entry)
        event.log.append(event.line(pb.Deed(admit=entry.number), by))
    return entry


def leave(event: Event, by: str) -> None:
    """Withdraws the player's pair. It does nothing for somebody who is not in, so a repeat is harmless."""
    if entry := entries.entry_of(event, by):
        event.check_not_over()
        _withdraw(event, entry, pb.ENTRY_STATE_WITHDRAWN)
        event.log.append(event.line(pb.Deed(withdraw=entry.number), by))


def enter_list(event: Event, pairs: Sequence[Pair], by: str) -> None:
    """Enters the pairs of an imported list. The caller has checked that `by` runs the tournament."""
    event.check_not_over()
    added = [
        entries.add(event, pair, 0) if event.has_started else entries.enter(event, pair) for pair in pairs
    ]
    if added:
        scheduler_of(event).follow_admission(added[0])
        event.log.append(pb.LogLine(by=Player(id=by), imported=len(added)))


def add_all(event: Event, pairs: Sequence[Pair], by: str) -> None:
    """Adds and logs each as the action `add` would, but pairs the round again only once."""
    added = [entries.add(event, pair, 0) for pair in pairs]
    event.log.extend(event.line(pb.Deed(add=pair), by) for pair in pairs)
    if added:
        scheduler_of(event).follow_admission(added[0])


def _carry_out(event: Event, line: pb.LogLine, points: int) -> None:
    """Carries out the line's action, and fills in the rest of the line."""
    tournament, deed, scheduler = event.tournament, line.deed, scheduler_of(event)
    scheduler.check_allowed(deed)
    match deed.WhichOneof("kind"):
        case "start" if deed.start:
            _start(event)
        case "pause":
            _set_paused(event, paused=deed.pause)
        case "add":
            scheduler.follow_admission(entries.add(event, deed.add, points))
        case "admit":
            scheduler.follow_admission(entries.admit(event, event.entry(deed.admit)))
        case "check_in":
            event.entry(deed.check_in).checked_in = True
        case "withdraw":
            _withdraw(event, event.entry(deed.withdraw), pb.ENTRY_STATE_REMOVED)
        case "delete":
            entry_deletion.delete(event, event.entry(deed.delete))
        case "substitute" if event.is_solo:
            line.replaced.CopyFrom(seats.substitute(event, deed.substitute))
        case "substitute":
            line.replaced.CopyFrom(lineups.substitute(event, deed.substitute))
        case "rename":
            lineups.rename(event, deed.rename)
        case "result":
            typed_results.type_in(event, line)
        case "reopen":
            line.before.CopyFrom(typed_results.reopen(event, deed.reopen))
        case "pair_again":
            if (
                not event.is_running
                or deed.pair_again != len(tournament.rounds)
                or not is_untouched(event.round)
            ):
                raise too_late("it is not the last round, or has been played in", reason="round_played_in")
            lifecycle.rounds_of(event).pair_again()
        case "extend":
            league.extend(event, deed.extend)
        case "close_line":
            close_line(event, closed=deed.close_line)
        case "finish" if deed.finish:
            finish(event)
        case "add_round":
            settings.add_round(event, deed.add_round)
        case "held_on":
            dates.hold_on(event, deed.held_on)
        case "appoint" | "dismiss":
            _change_deputies(tournament, deed)
        case "cancel" if deed.cancel:
            tournament.state = pb.TOURNAMENT_STATE_CANCELLED
        case "settings":
            settings.change(event, deed.settings)
            deed.settings.CopyFrom(event.settings)
        case _:
            raise bad_request("the deed does not say what to do")


def _resume(event: Event, by: str) -> None:
    if event.gone.club:
        raise too_late("the tournament's club has closed", reason="tournament_club_closed")
    if event.tournament.organiser.id in event.gone.organisers:
        gone.hand_over(event, by)


def _withdraw(event: Event, entry: pb.Entry, state: pb.EntryState.ValueType) -> None:
    was_in = entry.state == pb.ENTRY_STATE_IN
    entries.withdraw(event, entry, state)
    if was_in:
        scheduler_of(event).follow_entries()


def _set_paused(event: Event, *, paused: bool) -> None:
    if event.tournament.paused and not paused:
        scheduler_of(event).wait_for_arrivals()
    event.tournament.paused = paused


def _start(event: Event) -> None:
    _set_paused(event, paused=False)
    if event.has_started:
        scheduler_of(event).end_break()
    else:
        lifecycle.start(event)


def _change_deputies(tournament: pb.Tournament, deed: pb.Deed) -> None:
    named = deed.appoint if deed.HasField("appoint") else deed.dismiss
    ids = [deputy.id for deputy in tournament.deputies if deputy.id != named.id]
    if deed.HasField("appoint") and named.id != tournament.organiser.id:
        ids.append(named.id)
    if len(ids) > MAX_DEPUTIES:
        raise too_many(MAX_DEPUTIES, "deputies", reason="too_many_deputies")
    del tournament.deputies[:]
    for player_id in ids:
        tournament.deputies.add(id=player_id)
