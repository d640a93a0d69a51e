"""What clubs do when their tables change, a member is banned or leaves, or a club closes."""

from kozel.v1 import club_pb2 as pb
from kozel_lobby.accounts import store as accounts
from kozel_lobby.clubs import applicants, calls, club_tables, ladder_store, membership, store
from kozel_lobby.clubs.roster import claims
from kozel_lobby.people import invitations
from kozel_lobby.storage.outbox import Banned, ClubClosed, LeftClub
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating
from kozel_lobby.tables import store as tables
from kozel_lobby.tables.events import MatchesEnded, MatchStarted, SeatsChanged
from kozel_lobby.tables.seat_changes import stand_up


def register(stores: Stores) -> None:
    async def follow_ban(ban: Banned) -> None:
        async with stores.change() as change:
            await accounts.lock_players(change.db, ban.player_id)
            is_gone = await store.has_long_ban(change.db, ban.player_id)
            claimed_in = await claims.clubs_claimed_in(change.db, ban.player_id)
            for club_id in sorted(club.id for club in await store.clubs_of(change.db, ban.player_id)):
                club = await store.get_club(change.db, club_id, ban.player_id, lock=True)
                if club.id in claimed_in:
                    await claims.note_change(change, club.id)
                if club.your_role == pb.ROLE_APPLICANT:
                    await applicants.notify_officers(change, club.id)
                elif club.your_role == pb.ROLE_OWNER and is_gone:
                    await _hand_over(change, club, ban.player_id)

    async def free_club_seats(event: LeftClub) -> None:
        player_id = event.player_id
        async with stores.change() as change:
            # A seat that they were taking as they were removed is stored by the time that this has the lock.
            await accounts.lock_players(change.db, player_id)
            for table in await tables.lock_gathering_in(change.db, event.club_id):
                if not await club_tables.is_member(change.db, table.club_id, player_id):
                    await invitations.drop_for_table(change, table.id, player_id)
                    await calls.withdraw(change.db, table, [player_id])
                    if player_id in seating.placed_ids(table):
                        await stand_up(change, table, [player_id])

    async def close_club_tables(event: ClubClosed) -> None:
        async with stores.change() as change:
            for table in await tables.lock_gathering_in(change.db, event.club_id):
                await calls.withdraw(change.db, table)
                await stand_up(change, table, seating.placed_ids(table))

    stores.outbox.on(Banned, follow_ban)
    stores.outbox.on(LeftClub, free_club_seats)
    stores.outbox.on(ClubClosed, close_club_tables)
    stores.on(SeatsChanged, _refresh_call)
    stores.on(MatchStarted, _refresh_call)
    stores.on(MatchesEnded, _add_to_ladders)


async def _refresh_call(change: Change, event: SeatsChanged | MatchStarted) -> None:
    await calls.follow_seats(change, event.table)


async def _add_to_ladders(change: Change, event: MatchesEnded) -> None:
    for club_id in sorted({match.table.club_id for match in event.matches if match.table.club_id}):
        summaries = [match.summary for match in event.matches if match.table.club_id == club_id]
        await ladder_store.note_results(change.db, club_id, summaries)


async def _hand_over(change: Change, club: pb.Club, owner_id: str) -> None:
    successor = await store.find_successor(change.db, club.id)
    if successor and not successor.is_banned:
        await membership.give_role(change, club, owner_id, pb.ROLE_OWNER, pb.ROLE_OFFICER)
        await membership.give_role(change, club, successor.id, successor.role, pb.ROLE_OWNER)
