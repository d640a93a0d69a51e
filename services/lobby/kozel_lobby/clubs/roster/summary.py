"""What a club's page says of its roster."""

from sqlalchemy import Text, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import RosterSummary
from kozel_lobby.clubs.roster.claims import WAITS
from kozel_lobby.clubs.roster.schema import roster_claims, roster_people
from kozel_lobby.clubs.schema import clubs
from kozel_runtime.stores.statements import Statement

_CLUB, _people = bindparam("club", type_=Text), roster_people.c
_COUNTS = (
    select(func.count()).where(_people.club_id == _CLUB, _people.merged_into.is_(None), ~_people.removed),
    select(func.count()).where(roster_claims.c.club_id == _CLUB, WAITS),
)
_SUMMARY = Statement(
    select(clubs.c.roster_version, *(count.scalar_subquery() for count in _COUNTS)).where(clubs.c.id == _CLUB)
)


async def summary_of(db: AsyncConnection, club_id: str) -> RosterSummary:
    version, people, claims = await _SUMMARY.first(db, club=club_id) or (0, 0, 0)
    return RosterSummary(version=version, person_count=people, claim_count=claims)
