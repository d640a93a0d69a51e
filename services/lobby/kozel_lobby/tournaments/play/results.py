"""How a game is decided: at its table, or by a no-show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kozel.v1 import table_pb2
from kozel.v1 import tournament_pb2 as pb
from kozel.v1.archive_pb2 import MatchSummary
from kozel_lobby.tournaments.play import lineups, rounds
from kozel_lobby.tournaments.play.event import NOBODY, Event, clear_result, is_untouched, seconds_of, side_of
from kozel_lobby.tournaments.play.winners_stay import arrivals
from kozel_lobby.tournaments.play.winners_stay.line import place_of

# An advance that comes later than this shows that the lobby was down.
_OUTAGE_SECONDS = 10
_DECISIONS = {
    table_pb2.ENDING_PLAYED_OUT: pb.DECISION_PLAYED,
    table_pb2.ENDING_RESIGNED: pb.DECISION_RESIGNED,
    table_pb2.ENDING_ON_TIME: pb.DECISION_ON_TIME,
}


class TableStatus(NamedTuple):
    started: bool
    # The seats at which nobody has sat down.
    missing: set[int]
    score: Sequence[int]
    summary: MatchSummary | None
    # The server has lost its match.
    lost: bool = False


def read_tables(event: Event, tables: Mapping[str, TableStatus], late_by: float = 0) -> None:
    """Takes in the tables' scores and results, and forfeits no-shows. A decided game is left alone."""
    stopped = []
    for game in event.open_games():
        if status := tables.get(game.table_id):
            game.started = status.started
            game.score[:] = status.score
            if status.lost or (
                status.summary and status.summary.outcome.stopped_by == table_pb2.STOPPER_OPERATOR
            ):
                stopped.append(game)
            elif status.summary:
                _take_summary(game, status.summary)
    if stopped:
        _call_again(event, stopped, tables)
    if late_by > _OUTAGE_SECONDS:
        _allow_for_outage(event)
    if event.settings.round_days:
        # Nobody forfeits for not coming, and an arrangement closes its own table.
        return
    if event.is_winners_stay and event.is_running:
        arrivals.drop_the_missing(event, {one: status.missing for one, status in tables.items()})
        return
    if event.tournament.paused or not any(game.table_id and not game.started for game in event.open_games()):
        return
    arrive_by = seconds_of(event.round.arrive_by)
    if event.has_run_out(event.round.arrive_by, 60 * event.settings.no_show_minutes):
        _forfeit_the_missing(event, tables)
    elif seconds_of(event.round.arrive_by) > arrive_by and _has_lost_its_time(event):
        rounds.wait_for_arrivals(event)


def _call_again(event: Event, games: Sequence[pb.Game], tables: Mapping[str, TableStatus]) -> None:
    """Gives new tables, and the full time, to games whose matches were lost, or stopped by an operator."""
    number = len(event.tournament.rounds)
    for game in games:
        was_lost = tables[game.table_id].lost
        clear_result(game)
        for entry in game.entries:
            lineups.give_up_rounds(event.entry(entry), after=number - 1)
        place = place_of(event, game) if event.is_winners_stay else 0
        named = pb.TypedResult(round=number, entries=game.entries, game=place)
        event.log.append(event.line(pb.Deed(reopen=named)))
        event.log[-1].match_lost = was_lost
    if event.settings.round_minutes:
        event.round.ends_at.CopyFrom(event.after(60 * event.settings.round_minutes))
    rounds.wait_for_arrivals(event)


def _has_lost_its_time(event: Event) -> bool:
    """Returns whether under half of the round's time is left.

    A new limit unseats everybody, which a brief outage is not worth.
    """
    half_way = event.after(30 * event.settings.round_minutes)
    return event.round.HasField("ends_at") and seconds_of(event.round.ends_at) < seconds_of(half_way)


def _allow_for_outage(event: Event) -> None:
    tournament = event.tournament
    if event.is_winners_stay:
        rounds.wait_for_arrivals(event)
    elif event.open_games() and not (event.settings.in_person or event.settings.round_days):
        event.round.arrive_by.CopyFrom(event.after(60 * event.settings.no_show_minutes))
        if _has_lost_its_time(event):
            rounds.wait_for_arrivals(event)
    if tournament.check_in_open and tournament.HasField("starts_at") and not tournament.paused:
        event.pause_by_itself()


def _forfeit_the_missing(event: Event, tables: Mapping[str, TableStatus]) -> None:
    missing = [
        (game, tables[game.table_id].missing) for game in event.open_games() if game.table_id in tables
    ]
    no_pair_came = all({seat % 2 for seat in seats} == {0, 1} for _, seats in missing)
    if missing and is_untouched(event.round) and no_pair_came:
        # When no pair at all has come, the fault is more likely ours, or they are all on a break.
        event.pause_by_itself()
        return
    for game, seats in missing:
        # Somebody who entered alone is out only for their own empty seat.
        at_seats = {(seat % 2, side_of(game, seat % 2)[seat // 2 if game.partners else 0]) for seat in seats}
        for _, number in sorted(at_seats):
            event.entry(number).state = pb.ENTRY_STATE_ABSENT
            event.log.append(event.line(pb.Deed(withdraw=number)))


def _take_summary(game: pb.Game, summary: MatchSummary) -> None:
    """Decides the game by its match. Bots may finish for one partner, but win nothing for two."""
    gone = {side for side in (0, 1) if all(seat.bot for seat in summary.seats[side::2])}
    decision = _DECISIONS.get(summary.outcome.ending)
    losers = gone or set(summary.outcome.goats if decision else (0, 1))
    game.decision = decision if decision and losers == set(summary.outcome.goats) else pb.DECISION_FORFEIT
    game.winner = next((game.entries[side] for side in (0, 1) if side not in losers), NOBODY)
    game.score[:] = summary.score
    if len(summary.outcome.goats) == 1 and game.decision == pb.DECISION_FORFEIT:
        game.overruled_winner = game.entries[1 - summary.outcome.goats[0]]
