"""Which format a tournament has."""

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play.format import Format
from kozel_lobby.tournaments.play.knockout import Knockout
from kozel_lobby.tournaments.play.round_robin import RoundRobin
from kozel_lobby.tournaments.play.solo.format import SoloRounds
from kozel_lobby.tournaments.play.swiss import Swiss
from kozel_lobby.tournaments.play.winners_stay.format import WinnersStay


def format_of(settings: pb.TournamentSettings) -> Format:
    match settings.format:
        case pb.FORMAT_ROUND_ROBIN:
            return RoundRobin()
        case pb.FORMAT_KNOCKOUT:
            return Knockout()
        case pb.FORMAT_WINNERS_STAY:
            return WinnersStay()
        case _:
            return SoloRounds(settings.partners) if settings.partners else Swiss()


def standings_of(tournament: pb.Tournament) -> list[pb.Placing]:
    return format_of(tournament.settings).standings(tournament)
