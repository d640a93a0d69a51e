"""What gathering tables do when somebody goes."""

from kozel_lobby.departures import AccountDeleted, Banned
from kozel_lobby.stores import Stores
from kozel_lobby.tables.gatherings import Gatherings


def follow_departures(stores: Stores, gatherings: Gatherings) -> None:
    async def free_seats(departure: AccountDeleted | Banned) -> None:
        await gatherings.leave_all(departure.player_id)

    stores.departures.on(AccountDeleted, free_seats)
    stores.departures.on(Banned, free_seats)
