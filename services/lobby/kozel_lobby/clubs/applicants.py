"""Requests to join, in the inboxes of those who can answer them."""

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_APPLICANT, ROLE_OFFICER, ClubSettings
from kozel.v1.lobby_pb2 import ClubApplicants
from kozel_lobby.accounts.schema import players
from kozel_lobby.accounts.store import IS_BANNED
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.clubs.store import member_ids
from kozel_lobby.storage.stores import Change

_officers = members.alias()
_WAITING = (
    select(clubs.c.id, clubs.c.settings, func.count())
    .join_from(_officers, clubs)
    .join(members, members.c.club_id == clubs.c.id)
    .join(players, players.c.id == members.c.player_id)
    .where(_officers.c.player_id == bindparam("officer"), _officers.c.role >= ROLE_OFFICER)
    .where(members.c.role == ROLE_APPLICANT, ~IS_BANNED)
    .group_by(clubs.c.id)
    .order_by(func.min(members.c.created_at))
)


async def applicants_for(db: AsyncConnection, player_id: str) -> list[ClubApplicants]:
    return [
        ClubApplicants(club_id=club_id, club_name=ClubSettings.FromString(settings).name, count=count)
        for club_id, settings, count in await db.execute(_WAITING, {"officer": player_id})
    ]


async def notify_officers(change: Change, club_id: str) -> None:
    change.notice.changed_inboxes.extend(await member_ids(change.db, club_id, ROLE_OFFICER))
