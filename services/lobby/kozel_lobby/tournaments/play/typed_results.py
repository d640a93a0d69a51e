"""Results that an organiser types, corrects or erases."""

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_NO_WINNER, ERROR_CODE_TOO_EARLY
from kozel_api.refusal import RefusedError, bad_request, not_found
from kozel_api.rules import rules_from_proto
from kozel_engine import margin
from kozel_lobby.tournaments.play import entries, knockout, rounds
from kozel_lobby.tournaments.play.event import NOBODY, Event, is_played_in, is_untouched, too_late

MAX_SCORE = 9999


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
        ahead = margin(rules_from_proto(event.settings.rules), result.score, 0)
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
    before = pb.Game.FromString(game.SerializeToString()) if game.decision else None
    game.decision, game.winner = pb.DECISION_TYPED, result.winner
    game.score[:] = result.score if game.entries == result.entries else result.score[::-1]
    for number in game.entries:
        # One that was taken for a no-show was evidently here.
        if event.entry(number).state == pb.ENTRY_STATE_ABSENT and (game.score or number == game.winner):
            entries.admit(event, event.entry(number))
    if alters_bracket and event.tournament.rounds[result.round - 1].state == pb.ROUND_STATE_DONE:
        _mend_bracket(event, result.round)
    elif result.round == len(event.tournament.rounds) - 1 and event.settings.format != pb.FORMAT_KNOCKOUT:
        rounds.field_has_changed(event)
    return before


def reopen(event: Event, named: pb.TypedResult) -> pb.Game:
    """Returns the game as it was."""
    game, tournament = _game_of(event, named), event.tournament
    before = pb.Game.FromString(game.SerializeToString())
    if not all(map(is_untouched, tournament.rounds[named.round :])):
        raise too_late("a later round has been played in")
    if game.decision:
        del tournament.rounds[named.round :]
        tournament.state, event.round.state = pb.TOURNAMENT_STATE_RUNNING, pb.ROUND_STATE_PLAYING
        game.CopyFrom(pb.Game(entries=before.entries, for_third_place=before.for_third_place))
        for number in game.entries:
            entries.admit(event, event.entry(number))
        rounds.wait_for_arrivals(event)
    return before


def _mend_bracket(event: Event, number: int) -> None:
    """After a winner in round `number` has changed."""
    corrected, *later = event.tournament.rounds[number - 1 :]
    if all(map(is_untouched, later)):
        rounds.pair_again(event, keeping=number)
        return
    games, due = later[0].games, knockout.round_after(corrected.games)
    changed = [
        place for place, game in enumerate(games) if place >= len(due) or game.entries != due[place].entries
    ]
    if later[0].state == pb.ROUND_STATE_DONE or any(is_played_in(games[place]) for place in changed):
        raise too_late("a game that follows from this result has been played in")
    del games[len(due) :]
    games.extend(due[len(games) :])
    for place in (place for place in changed if place < len(due)):
        games[place].CopyFrom(due[place])
    rounds.wait_for_arrivals(event)


def _game_of(event: Event, result: pb.TypedResult) -> pb.Game:
    if 1 <= result.round <= len(event.tournament.rounds) and NOBODY not in result.entries:
        for game in event.tournament.rounds[result.round - 1].games:
            if sorted(game.entries) == sorted(result.entries):
                return game
    raise not_found("game: the round may have been paired again")
