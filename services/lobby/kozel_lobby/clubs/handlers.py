"""What a ban does to a club. A deleted account leaves its clubs as it is erased."""

from datetime import timedelta

from kozel.v1 import club_pb2 as pb
from kozel_lobby.accounts import store as accounts
from kozel_lobby.clubs import applicants, membership, store
from kozel_lobby.storage.outbox import Banned
from kozel_lobby.storage.stores import Change, Stores

# A club waits this long for a banned owner.
LONGEST_ABSENCE = timedelta(days=30)


def follow_departures(stores: Stores) -> None:
    async def on_ban(ban: Banned) -> None:
        async with stores.change() as change:
            await accounts.lock_players(change.db, ban.player_id)
            is_gone = await store.is_banned_for(change.db, ban.player_id, LONGEST_ABSENCE)
            for club_id in sorted(club.id for club in await store.clubs_of(change.db, ban.player_id)):
                club = await store.get_club(change.db, club_id, ban.player_id, lock=True)
                if club.your_role == pb.ROLE_APPLICANT:
                    await applicants.tell_officers(change, club.id)
                elif club.your_role == pb.ROLE_OWNER and is_gone:
                    await _hand_over(change, club, ban.player_id)

    stores.departures.on(Banned, on_ban)


async def _hand_over(change: Change, club: pb.Club, owner_id: str) -> None:
    heir = await store.find_heir(change.db, club.id)
    if heir and not heir.is_banned:
        await membership.give_role(change, club, owner_id, pb.ROLE_OWNER, pb.ROLE_OFFICER)
        await membership.give_role(change, club, heir.id, heir.role, pb.ROLE_OWNER)
