"""What gathering tables do when somebody goes. A tournament sees to its own."""

from kozel_lobby.accounts import store as accounts
from kozel_lobby.people import invitations, pairs
from kozel_lobby.storage.outbox import AccountDeleted, Banned, ClubClosed, LeftClub, PairParted
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import admission, seating, store
from kozel_lobby.tables.matches import stand_up
from kozel_lobby.tables.open_tables import OpenTables


def follow_departures(stores: Stores, open_tables: OpenTables) -> None:
    async def free_seats(departure: AccountDeleted | Banned) -> None:
        await open_tables.leave_all(departure.player_id)

    async def free_club_seats(departure: LeftClub) -> None:
        player_id = departure.player_id
        async with stores.change() as change:
            # A seat that they were taking as they were removed is stored by the time that this has the lock.
            await accounts.lock_players(change.db, player_id)
            for table in await store.lock_gathering_in(change.db, departure.club_id):
                if await admission.is_outsider(change.db, table, player_id):
                    await invitations.drop_for_table(change, table.id, player_id)
                    if player_id in seating.placed_ids(table):
                        await stand_up(change, table, [player_id])

    async def close_club_tables(departure: ClubClosed) -> None:
        async with stores.change() as change:
            for table in await store.lock_gathering_in(change.db, departure.club_id):
                await stand_up(change, table, seating.placed_ids(table))

    async def free_partners_seats(departure: PairParted) -> None:
        async with stores.change() as change:
            pair, _, is_parted = await pairs.get_pair(change.db, departure.pair_id)
            if not is_parted:
                return
            both = [player.id for player in pair.players]
            await accounts.lock_players(change.db, *both)
            for table in await store.lock_gathering_of(change.db, departure.by_player_id):
                awaited = (seating.awaited_partner(table, player_id) for player_id in both)
                kept = [partner.id for partner in awaited if partner and partner.id in both]
                if kept and not table.tournament_id:
                    await stand_up(change, table, kept)

    stores.departures.on(AccountDeleted, free_seats)
    stores.departures.on(Banned, free_seats)
    stores.departures.on(LeftClub, free_club_seats)
    stores.departures.on(ClubClosed, close_club_tables)
    stores.departures.on(PairParted, free_partners_seats)
