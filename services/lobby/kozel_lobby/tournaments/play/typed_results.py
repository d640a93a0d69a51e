"""Results that an organiser types, corrects or erases."""

from copy import deepcopy

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_NO_WINNER, ERROR_CODE_TOO_EARLY
from kozel_api.refusal import RefusedError, bad_request, not_found, too_late
from kozel_api.rules import rules_from_proto
from kozel_engine import margin
from kozel_lobby.tournaments.play import entries, rated
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import (
    NOBODY,
    counts,
    entries_of,
    has_own_result,
    has_own_results,
    is_forfeit,
    side_in,
)
from kozel_lobby.tournaments.play.lifecycle import scheduler_of
from kozel_lobby.tournaments.play.winners_stay.line import place_of

MAX_SCORE = 9999


def type_in(event: Event, line: pb.LogLine) -> None:
    """Sets a game's result, and adds to the line the winner, the old result and any round paired again."""
    result, scheduler = line.deed.result, scheduler_of(event)
    game = game_of(event, result)
    rated.check_not_in_play(event, game)
    if (
        len(result.score) not in (0, 2)
        or max(result.score, default=0) > MAX_SCORE
        or result.winner not in (NOBODY, *result.entries)
    ):
        raise bad_request(
            f"a result has two scores up to {MAX_SCORE} or none, and its winner is one of the two"
        )
    if result.score and not result.winner:
        ahead = margin(rules_from_proto(event.settings.rules), result.score, 0)
        if not ahead:
            raise RefusedError(ERROR_CODE_NO_WINNER, "the scores are equal: name the winner")
        result.winner = result.entries[ahead < 0]
    if event.tournament.rounds[result.round - 1].state == pb.ROUND_STATE_PAIRED:
        if not event.settings.in_person:
            raise RefusedError(ERROR_CODE_TOO_EARLY, "the round has not started", reason="round_not_started")
        scheduler.end_break()
    score = list(result.score if game.entries == result.entries else result.score[::-1])
    if game.decision and (result.winner, score) == (game.winner, [] if is_forfeit(game) else game.score):
        # A form saved as it opened must not turn a played result into a typed one.
        return
    before, absent = deepcopy(game), _absent_from(event, result.round, game)
    if counts(before):
        line.before.CopyFrom(before)
    game.decision, game.winner = pb.DECISION_TYPED, result.winner
    game.overruled_winner, game.erased = NOBODY, False
    game.score[:] = score
    # One that was taken for a no-show was evidently here.
    back = [
        entries.admit(event, entry)
        for entry in absent
        if game.score or game.entries[side_in(game, entry.number)] == game.winner
    ]
    line.paired_again = scheduler.follow_result(result.round, game, before, has_readmitted=bool(back))


def reopen(event: Event, named: pb.TypedResult) -> pb.Game:
    """Erases a game's result and the rounds after it, and returns the game as it was. Raises TOO_LATE."""
    game, tournament = game_of(event, named), event.tournament
    before, absent = deepcopy(game), _absent_from(event, named.round, game)
    if has_own_results(tournament.rounds[named.round :]):
        raise too_late("a later round has a result", reason="later_round_played")
    if game.decision:
        scheduler_of(event).erase_result(named.round, game, absent)
    return before


def _absent_from(event: Event, number: int, game: pb.Game) -> list[pb.Entry]:
    """Returns the entries that are out only because they missed this game, of round `number`."""
    if game.decision != pb.DECISION_FORFEIT or not game.table_id or game.started:
        return []
    later = [
        one for round_ in event.tournament.rounds[number:] for one in round_.games if has_own_result(one)
    ]
    return [
        entry
        for entry in map(event.entry, entries_of(game))
        if entry.state == pb.ENTRY_STATE_ABSENT
        and not event.gone.lapse_of(entry.pair)
        and not any(entry.number in entries_of(one) for one in later)
    ]


def game_of(event: Event, result: pb.TypedResult) -> pb.Game:
    if 1 <= result.round <= len(event.tournament.rounds) and NOBODY not in result.entries:
        games = event.tournament.rounds[result.round - 1].games
        named = games[result.game - 1 : result.game] if result.game else games
        found = [game for game in named if sorted(game.entries) == sorted(result.entries)]
        if len(found) > 1:
            raise bad_request("these two have met more than once in the round: give `game`")
        if found:
            if event.is_winners_stay:
                # For the log, in which the entries alone would not say which game it was.
                result.game = place_of(event, found[0])
            return found[0]
    raise not_found("game: the round may have been paired again", reason="game_paired_again")
