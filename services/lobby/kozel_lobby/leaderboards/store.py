"""Finds the ids of those who may be on a leaderboard."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel_lobby.accounts.schema import players
from kozel_lobby.clubs.schema import members
from kozel_lobby.people.schema import pairs

_FIRST, _SECOND = players.alias(), players.alias()


async def subject_ids(
    db: AsyncConnection, *, of_pairs: bool, club_id: str, patterns: Sequence[str], most: int
) -> list[str]:
    """Returns the accounts or standing pairs that are in the club, if any, and match every pattern."""
    if of_pairs:
        query = select(pairs.c.id).where(~pairs.c.parted)
        people = [pairs.c.first_id, pairs.c.second_id]
        if patterns:
            names = func.concat_ws(" ", pairs.c.name, _FIRST.c.name, _SECOND.c.name)
            query = query.where(_FIRST.c.id == pairs.c.first_id, _SECOND.c.id == pairs.c.second_id)
            query = query.where(*(names.regexp_match(pattern) for pattern in patterns))
    else:
        query = select(players.c.id).where(players.c.name_key.is_not(None))
        query = query.where(*(players.c.name.regexp_match(pattern) for pattern in patterns))
        people = [players.c.id]
    if club_id:
        in_club = select(members.c.player_id).where(
            members.c.club_id == club_id, members.c.role >= ROLE_MEMBER
        )
        query = query.where(*(person.in_(in_club) for person in people))
    return list(await db.scalars(query.limit(most)))
