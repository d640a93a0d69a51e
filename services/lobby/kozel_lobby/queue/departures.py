"""What the queue does when somebody goes."""

from kozel_lobby.departures import AccountDeleted, Banned, PairParted
from kozel_lobby.queue.waiting import Waiting
from kozel_lobby.stores import Stores


def follow_departures(stores: Stores, waiting: Waiting) -> None:
    async def withdraw_player(departure: AccountDeleted | Banned) -> None:
        await waiting.withdraw([departure.player_id])

    async def withdraw_pair(departure: PairParted) -> None:
        await waiting.withdraw([departure.by_player_id], pair_id=departure.pair_id)

    stores.departures.on(AccountDeleted, withdraw_player)
    stores.departures.on(Banned, withdraw_player)
    stores.departures.on(PairParted, withdraw_pair)
