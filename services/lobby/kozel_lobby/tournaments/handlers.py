"""What tournaments do when one of their matches ends, and when a player, a pair or a club goes.

Every update of a tournament first looks who has gone, so a departure only has to cause an update.
"""

from kozel_lobby.storage.outbox import AccountDeleted, Banned, ClubClosed, LeftClub, PairParted
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import store as tables
from kozel_lobby.tables.events import MatchEnded
from kozel_lobby.tournaments import store
from kozel_lobby.tournaments.updater import TournamentUpdater


def register(stores: Stores, updater: TournamentUpdater) -> None:
    async def update(player_id: str = "", club_id: str = "") -> None:
        async with stores.transaction() as db:
            ids = await store.unfinished_ids(db, player_id, club_id)
        await updater.advance(ids)

    stores.on(MatchEnded, _keep_result)
    stores.outbox.on(AccountDeleted, lambda gone: update(gone.player_id))
    stores.outbox.on(Banned, lambda gone: update(gone.player_id))
    stores.outbox.on(LeftClub, lambda gone: update(gone.player_id, gone.club_id))
    stores.outbox.on(ClubClosed, lambda gone: update(club_id=gone.club_id))
    stores.outbox.on(PairParted, lambda gone: update(gone.by_player_id))


async def _keep_result(change: Change, event: MatchEnded) -> None:
    # A tournament's lock comes before a table's, so the tournament reads this at its next update.
    if event.table.tournament_id:
        await tables.save_result(change.db, event.summary)
