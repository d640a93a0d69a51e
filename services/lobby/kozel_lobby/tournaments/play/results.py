"""How a game is decided: at its table, or by a no-show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kozel.v1 import table_pb2
from kozel.v1 import tournament_pb2 as pb
from kozel.v1.archive_pb2 import MatchSummary
from kozel_lobby.tournaments.play import lineups
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import NOBODY, clear_result
from kozel_lobby.tournaments.play.lifecycle import scheduler_of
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
    tournament, scheduler = event.tournament, scheduler_of(event)
    if late_by > _OUTAGE_SECONDS:
        scheduler.allow_for_outage()
        if tournament.check_in_open and tournament.HasField("starts_at") and not tournament.paused:
            event.pause_by_itself()
    scheduler.drop_no_shows({one: status.missing for one, status in tables.items()})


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
    scheduler_of(event).wait_for_arrivals()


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
