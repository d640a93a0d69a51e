"""What a ban, a deletion, a parting and a block do to challenges, and who has come to a table.

Every change of a challenge first looks whether its pairs can meet, so these only have to cause a change.
A league's games follow their tournament.
"""

from datetime import timedelta

from kozel_lobby.arrangements import leagues, store
from kozel_lobby.arrangements.arrangement import Arrangement
from kozel_lobby.arrangements.updater import ArrangementUpdater
from kozel_lobby.people.events import Blocked
from kozel_lobby.storage.outbox import AccountDeleted, Banned, PairParted
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating
from kozel_lobby.tables.events import SeatsChanged
from kozel_lobby.tournaments.events import TournamentChanged


def register(stores: Stores, updater: ArrangementUpdater) -> None:
    async def review(player_id: str) -> None:
        async with stores.connection() as db:
            theirs = await store.of_players(db, [player_id], timedelta())
        for challenge in filter(_is_open_challenge, theirs):
            async with stores.change() as change:
                await updater.advance(change, challenge.id)

    async def review_between(change: Change, event: Blocked) -> None:
        theirs = await store.of_players(change.db, [event.player_id], timedelta())
        for challenge in filter(_is_open_challenge, theirs):
            if event.other_id in challenge.player_ids:
                await updater.advance(change, challenge.id)

    stores.on(TournamentChanged, leagues.follow)
    stores.on(SeatsChanged, _note_who_came)
    stores.on(Blocked, review_between)
    stores.outbox.on(AccountDeleted, lambda gone: review(gone.player_id))
    stores.outbox.on(Banned, lambda gone: review(gone.player_id))
    stores.outbox.on(PairParted, lambda gone: review(gone.by_player_id))


def _is_open_challenge(arrangement: Arrangement) -> bool:
    return arrangement.is_challenge and not arrangement.has_ended


async def _note_who_came(change: Change, event: SeatsChanged) -> None:
    table = event.table
    if table.arrangement_id:
        await store.note_came(change.db, table.arrangement_id, table.id, seating.seated_ids(table))
