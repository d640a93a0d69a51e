"""Frees seats when a player goes or a pair parts, and shows a waiting player's new face.

A tournament sees to its own seats.
"""

from functools import partial

from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.events import FaceChosen, GuestLeftBehind
from kozel_lobby.people import pairs
from kozel_lobby.storage.outbox import AccountDeleted, Banned, PairParted
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating, store
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.seat_changes import announce_table, stand_up


def register(stores: Stores, open_tables: OpenTables) -> None:
    async def free_seats(event: AccountDeleted | Banned) -> None:
        await open_tables.leave_all(event.player_id)

    async def free_guests_seats(change: Change, event: GuestLeftBehind) -> None:
        change.after_commit.append(partial(open_tables.leave_all, event.player_id))

    async def free_partners_seats(event: PairParted) -> None:
        async with stores.change() as change:
            pair, _, is_parted = await pairs.get_pair(change.db, event.pair_id)
            if not is_parted:
                return
            both = [player.id for player in pair.players]
            await accounts.lock_players(change.db, *both)
            for table in await store.lock_gathering_of(change.db, event.by_player_id):
                awaited = (seating.awaited_partner(table, player_id) for player_id in both)
                kept = [partner.id for partner in awaited if partner and partner.id in both]
                if kept and not table.tournament_id:
                    await stand_up(change, table, kept)

    async def show_face(change: Change, event: FaceChosen) -> None:
        for table in await store.lock_gathering_of(change.db, event.player_id):
            await store.raise_revision(change.db, table)
            announce_table(change, table, [])

    stores.on(FaceChosen, show_face)
    stores.on(GuestLeftBehind, free_guests_seats)
    stores.outbox.on(AccountDeleted, free_seats)
    stores.outbox.on(Banned, free_seats)
    stores.outbox.on(PairParted, free_partners_seats)
