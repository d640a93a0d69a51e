"""Joining and leaving a club. The caller holds the club's lock."""

from kozel.v1 import club_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_HAND_OVER_FIRST
from kozel_api.refusal import RefusedError, too_many
from kozel_lobby.clubs import applicants, store
from kozel_lobby.clubs.roles import Role
from kozel_lobby.clubs.roster.editing import follow_membership
from kozel_lobby.storage.outbox import ClubClosed, LeftClub
from kozel_lobby.storage.stores import Change

MAX_CLUBS, MAX_MEMBERS, MAX_APPLICANTS = 10, 1000, 200


async def join(change: Change, club: pb.Club, player_id: str, role: Role) -> None:
    """Makes the player a member or an applicant. The caller holds the player's lock too. Raises TOO_MANY."""
    if not club.your_role and len(await store.clubs_of(change.db, player_id)) >= MAX_CLUBS:
        raise too_many(MAX_CLUBS, "clubs a player", reason="too_many_clubs")
    if (
        role == pb.ROLE_APPLICANT
        and len(await store.members_of(change.db, club.id, role)) >= club.member_count + MAX_APPLICANTS
    ):
        raise too_many(MAX_APPLICANTS, "applicants to a club", reason="too_many_applicants")
    await give_role(change, club, player_id, club.your_role, role)


async def give_role(change: Change, club: pb.Club, player_id: str, was: Role, role: Role) -> None:
    if was < pb.ROLE_MEMBER <= role and club.member_count >= MAX_MEMBERS:
        raise too_many(MAX_MEMBERS, "members a club", reason="club_full")
    await store.set_role(change.db, club.id, player_id, role)
    if (was >= pb.ROLE_MEMBER) != (is_member := role >= pb.ROLE_MEMBER):
        await follow_membership(change, club.id, player_id, is_member=is_member)
    change.notice.changed_pages.append(club.id)
    change.notice.changed_inboxes.append(player_id)
    if pb.ROLE_APPLICANT in (was, role):
        await applicants.notify_officers(change, club.id)
    if role < pb.ROLE_MEMBER <= was:
        change.outbox.append(LeftClub(player_id, club.id))


async def leave(change: Change, club: pb.Club, player_id: str, *, may_choose_successor: bool = False) -> None:
    """Takes the player out, and closes a club that has no other member. Raises HAND_OVER_FIRST."""
    if club.your_role == pb.ROLE_OWNER:
        successor = await store.find_successor(change.db, club.id)
        if successor is None:
            change.notice.changed_inboxes.append(player_id)
            await store.delete_club(change.db, club.id)
            change.notice.changed_pages.append(club.id)
            change.outbox.append(ClubClosed(club.id))
            return
        if not may_choose_successor:
            raise RefusedError(ERROR_CODE_HAND_OVER_FIRST, "the owner first makes another member the owner")
        await give_role(change, club, successor.id, successor.role, pb.ROLE_OWNER)
    if club.your_role >= pb.ROLE_APPLICANT:
        await give_role(change, club, player_id, club.your_role, pb.ROLE_UNSPECIFIED)


async def leave_all(change: Change, player_id: str) -> None:
    """Takes the player out of every club, handing those that they own to `store.find_successor`."""
    for club_id in sorted(club.id for club in await store.clubs_of(change.db, player_id)):
        await leave(
            change,
            await store.get_club(change.db, club_id, player_id, lock=True),
            player_id,
            may_choose_successor=True,
        )
