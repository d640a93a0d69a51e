"""What tournaments do when somebody goes."""

from kozel_lobby.stores import Stores
from kozel_lobby.tournaments.director import Director


def follow_departures(stores: Stores, director: Director) -> None:
    pass
