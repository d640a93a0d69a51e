"""What tournaments do when somebody goes.

Every change to a tournament first looks who has gone, so all that is needed here is to make one.
"""

from kozel_lobby.storage.outbox import AccountDeleted, Banned, ClubClosed, LeftClub, PairParted
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import store
from kozel_lobby.tournaments.updater import TournamentUpdater


def follow_departures(stores: Stores, updater: TournamentUpdater) -> None:
    async def look_again(player_id: str = "", club_id: str = "") -> None:
        async with stores.transaction() as db:
            ids = await store.unfinished_ids(db, player_id, club_id)
        await updater.advance(ids)

    stores.departures.on(AccountDeleted, lambda gone: look_again(gone.player_id))
    stores.departures.on(Banned, lambda gone: look_again(gone.player_id))
    stores.departures.on(LeftClub, lambda gone: look_again(gone.player_id, gone.club_id))
    stores.departures.on(ClubClosed, lambda gone: look_again(club_id=gone.club_id))
    stores.departures.on(PairParted, lambda gone: look_again(gone.by_player_id))
