"""How a game is decided: at its table, by a no-show, or by an organiser's word."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kozel.v1 import table_pb2
from kozel.v1 import tournament_pb2 as pb
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.errors_pb2 import ERROR_CODE_NO_WINNER, ERROR_CODE_TOO_EARLY
from kozel_api.refusal import RefusedError, bad_request, not_found
from kozel_api.rules import rules_from_proto
from kozel_engine import lead
from kozel_lobby.tournaments.play import rounds
from kozel_lobby.tournaments.play.event import NOBODY, Event, is_untouched, seconds_of, too_late

MAX_SCORE = 9999
# An advance that comes later than this shows that the site was down.
_OUTAGE_SECONDS = 10
_DECISIONS = {
    table_pb2.ENDING_PLAYED_OUT: pb.DECISION_PLAYED,
    table_pb2.ENDING_RESIGNED: pb.DECISION_RESIGNED,
    table_pb2.ENDING_ON_TIME: pb.DECISION_ON_TIME,
}


class TableNews(NamedTuple):
    started: bool
    # The sides of which somebody has not sat down.
    missing: set[int]
    score: Sequence[int]
    summary: MatchSummary | None


def hear(event: Event, tables: Mapping[str, TableNews], late_by: float = 0) -> None:
    """A game that is decided is never looked at again, so a result heard twice does nothing."""
    if event.open_games() and late_by > _OUTAGE_SECONDS:
        rounds.wait_for_arrivals(event)
    for game in event.open_games():
        if news := tables.get(game.table_id):
            game.started = news.started
            game.score[:] = news.score
            if news.summary:
                _take_summary(game, news.summary)
            elif (
                news.missing
                and not event.tournament.paused
                and event.now >= seconds_of(event.round.arrive_by)
            ):
                for side in sorted(news.missing):
                    event.entry(game.entries[side]).state = pb.ENTRY_STATE_ABSENT
                    event.log.append(pb.LogLine(deed=pb.Deed(withdraw=game.entries[side])))


def type_in(event: Event, result: pb.TypedResult) -> pb.Game | None:
    """Returns the game as it was, if it had a result. The winner is filled into `result`."""
    game = _game_of(event, result)
    if (
        len(result.score) not in (0, 2)
        or max(result.score, default=0) > MAX_SCORE
        or result.winner not in (NOBODY, *result.entries)
    ):
        raise bad_request(
            f"a result has two scores up to {MAX_SCORE} or none, and its winner is one of the two"
        )
    if result.score and not result.winner:
        ahead = lead(rules_from_proto(event.settings.rules), result.score, 0)
        if not ahead:
            raise RefusedError(ERROR_CODE_NO_WINNER, "the scores are equal: name the winner")
        result.winner = result.entries[ahead < 0]
    if event.tournament.rounds[result.round - 1].state == pb.ROUND_STATE_PAIRED:
        if not event.settings.in_person:
            raise RefusedError(ERROR_CODE_TOO_EARLY, "the round has not started")
        rounds.begin_round(event)
    alters_bracket = (
        event.settings.format == pb.FORMAT_KNOCKOUT and game.decision and game.winner != result.winner
    )
    later = event.tournament.rounds[result.round :]
    if alters_bracket and not all(map(is_untouched, later)):
        raise too_late("the next round has been played on from this result")
    before = pb.Game.FromString(game.SerializeToString()) if game.decision else None
    game.decision, game.winner = pb.DECISION_TYPED, result.winner
    game.score[:] = result.score if game.entries == result.entries else result.score[::-1]
    if alters_bracket and event.tournament.rounds[result.round - 1].state == pb.ROUND_STATE_DONE:
        rounds.pair_again(event, keeping=result.round)
    return before


def _game_of(event: Event, result: pb.TypedResult) -> pb.Game:
    if 1 <= result.round <= len(event.tournament.rounds) and NOBODY not in result.entries:
        for game in event.tournament.rounds[result.round - 1].games:
            if sorted(game.entries) == sorted(result.entries):
                return game
    raise not_found("game: the round may have been paired again")


def _take_summary(game: pb.Game, summary: MatchSummary) -> None:
    """Bots may finish a match for one partner, but win none for a pair that has gone."""
    gone = {side for side in (0, 1) if all(seat.bot for seat in summary.seats[side::2])}
    decision = _DECISIONS.get(summary.outcome.ending)
    losers = gone or set(summary.outcome.goats if decision else (0, 1))
    game.decision = decision if decision and losers == set(summary.outcome.goats) else pb.DECISION_FORFEIT
    game.winner = next((game.entries[side] for side in (0, 1) if side not in losers), NOBODY)
    game.score[:] = summary.score
