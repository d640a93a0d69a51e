"""What is different in a rated tournament.

Its matches are rated as any others, by how they end at the table. A match that was stopped counts for
nothing, so whoever could stop one could spare a side its loss. Nothing here stops one.
"""

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_BAD_RULES, ERROR_CODE_NOT_STANDARD, ERROR_CODE_TOO_EARLY
from kozel.v1.lobby_pb2 import Table
from kozel_api.refusal import RefusedError
from kozel_lobby.tables.settings import is_standard
from kozel_lobby.tournaments.play.event import Event

# With less, a deal or two would move ratings as far as a whole match does.
LEAST_ROUND_MINUTES = 20


def check_settings(settings: pb.TournamentSettings) -> None:
    if not settings.rated:
        return
    if settings.in_person:
        message = "rated is only for an online tournament"
        raise RefusedError(ERROR_CODE_BAD_RULES, message, setting="rated", reason="rated_is_online")
    if not is_standard(Table(rules=settings.rules, clock=settings.clock)):
        message = "a rated tournament has standard rules and the default clock"
        raise RefusedError(ERROR_CODE_NOT_STANDARD, message)
    if 0 < settings.round_minutes < LEAST_ROUND_MINUTES:
        message = f"round_minutes must be 0, or {LEAST_ROUND_MINUTES} or more, in a rated tournament"
        raise RefusedError(ERROR_CODE_BAD_RULES, message, setting="round_minutes", reason="rated_round_short")


def is_in_play(event: Event, game: pb.Game) -> bool:
    """Returns whether the game is a rated match under way, which only its table decides."""
    return event.settings.rated and game.started and not game.decision


def check_not_in_play(event: Event, game: pb.Game) -> None:
    if is_in_play(event, game):
        message = "a rated match is played to its end: correct its result afterwards"
        raise RefusedError(ERROR_CODE_TOO_EARLY, message, reason="rated_match_in_play")
