"""Members' claims to names on a roster. A member has one at most in a club, changed under the club's lock."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Text, bindparam, delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_MEMBER, ROLE_OFFICER, ClubSettings
from kozel.v1.lobby_pb2 import ClubApplicants
from kozel.v1.roster_pb2 import Claim
from kozel_api.times import timestamp
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.accounts.store import IS_BANNED
from kozel_lobby.clubs.applicants import notify_officers
from kozel_lobby.clubs.roster import store
from kozel_lobby.clubs.roster.people import Roster
from kozel_lobby.clubs.roster.schema import roster_claims
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.storage.queries import among
from kozel_lobby.storage.stores import Change

_claims, _officers = roster_claims.c, members.alias()
# A banned member's claim waits unseen. An older release lets a member leave, and their claim stay.
IS_WAITING = (
    ~_claims.declined
    & (players.c.id == _claims.player_id)
    & ~IS_BANNED
    & (members.c.club_id == _claims.club_id)
    & (members.c.player_id == _claims.player_id)
    & (members.c.role >= ROLE_MEMBER)
)
_FOR_OFFICER = (
    (_officers.c.player_id == bindparam("player", type_=Text))
    & (_officers.c.role >= ROLE_OFFICER)
    & (_officers.c.club_id == _claims.club_id)
)
# A condition on the parameter `player`, for the inbox.
MAY_HAVE_CLAIMS = exists().where(_FOR_OFFICER, ~_claims.declined)


async def claims_in(db: AsyncConnection, club_id: str, roster: Roster, player_id: str) -> list[Claim]:
    """Returns the claims that wait, and the player's own even if it was declined, oldest first."""
    waiting = select(_claims.player_id).where(_claims.club_id == club_id, IS_WAITING).correlate(None)
    rows = await db.execute(
        select(roster_claims, *players.c["name", "name_key", "face"])
        .join_from(roster_claims, players)
        .where(_claims.club_id == club_id, _claims.player_id.in_(waiting) | (_claims.player_id == player_id))
        .order_by(_claims.created_at)
    )
    return [
        Claim(
            claimant=player_of(row.player_id, row.name, row.name_key, row.face),
            person=person.player,
            declined=row.declined,
            at=timestamp(row.created_at),
        )
        for row in rows
        if (person := roster.find(row.person_id))
    ]


async def waiting_for(db: AsyncConnection, officer_id: str) -> list[ClubApplicants]:
    query = (
        select(clubs.c.id, clubs.c.settings, func.count())
        .where(_FOR_OFFICER, IS_WAITING, clubs.c.id == _claims.club_id)
        .group_by(clubs.c.id)
        .order_by(func.min(_claims.created_at))
    )
    return [
        ClubApplicants(club_id=club_id, club_name=ClubSettings.FromString(settings).name, count=count)
        for club_id, settings, count in await db.execute(query, {"player": officer_id})
    ]


async def clubs_claimed_in(db: AsyncConnection, player_id: str) -> list[str]:
    return list(await db.scalars(select(_claims.club_id).where(_claims.player_id == player_id)))


async def make(change: Change, club_id: str, player_id: str, person_id: str) -> None:
    anew = {"person_id": person_id, "declined": False, "created_at": func.now()}
    row = insert(roster_claims).values(club_id=club_id, player_id=player_id, **anew)
    await change.db.execute(row.on_conflict_do_update(index_elements=["club_id", "player_id"], set_=anew))
    await note_change(change, club_id)


async def withdraw(change: Change, club_id: str, player_id: str) -> None:
    await _delete(change, club_id, _claims.player_id == player_id)


async def drop_for(change: Change, club_id: str, person_ids: Collection[str]) -> None:
    await _delete(change, club_id, among(_claims.person_id, person_ids))


async def decline(change: Change, club_id: str, player_id: str) -> None:
    await _decline(change, club_id, _claims.player_id == player_id)


async def settle(change: Change, club_id: str, person_ids: Collection[str], owner_id: str) -> None:
    """Ends the claims to a name that now has an owner. The owner's is met, and the rest are declined."""
    to_them = among(_claims.person_id, person_ids)
    await _delete(change, club_id, to_them & (_claims.player_id == owner_id))
    await _decline(change, club_id, to_them)


async def note_change(change: Change, club_id: str) -> None:
    await store.raise_version(change.db, club_id)
    change.notice.changed_pages.append(club_id)
    await notify_officers(change, club_id)


async def _delete(change: Change, club_id: str, which: ColumnElement[bool]) -> None:
    if (await change.db.execute(delete(roster_claims).where(_claims.club_id == club_id, which))).rowcount:
        await note_change(change, club_id)


async def _decline(change: Change, club_id: str, which: ColumnElement[bool]) -> None:
    rows = update(roster_claims).where(_claims.club_id == club_id, which).values(declined=True)
    if (await change.db.execute(rows)).rowcount:
        await note_change(change, club_id)
