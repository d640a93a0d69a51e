"""A real table's score sheet lasts only as long as its game is undecided and has the same people."""

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.games import entries_of, games_of


def drop_outdated(tournament: pb.Tournament) -> None:
    for game in games_of(tournament) if tournament.settings.in_person else ():
        if game.HasField("sheet") and (game.decision or game.sheet.entries != entries_of(game)):
            game.ClearField("sheet")
            if game.decision not in (pb.DECISION_TYPED, pb.DECISION_VOID):
                # It was the running score. A game that was cut short keeps it, for its result to be typed.
                game.ClearField("score")
