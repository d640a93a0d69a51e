"""What the queue does when somebody goes."""

from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.storage.outbox import AccountDeleted, Banned, PairParted
from kozel_lobby.storage.stores import Stores


def follow_departures(stores: Stores, status: QueueStatus) -> None:
    async def withdraw_player(departure: AccountDeleted | Banned) -> None:
        await status.withdraw([departure.player_id])

    async def withdraw_pair(departure: PairParted) -> None:
        await status.withdraw([departure.by_player_id], pair_id=departure.pair_id)

    stores.departures.on(AccountDeleted, withdraw_player)
    stores.departures.on(Banned, withdraw_player)
    stores.departures.on(PairParted, withdraw_pair)
