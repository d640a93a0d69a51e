"""A roster's people as they are shown, and its counts for the club's page."""

from collections.abc import Collection

from sqlalchemy import Text, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import roster_pb2 as pb
from kozel.v1.club_pb2 import RosterSummary
from kozel.v1.player_pb2 import Player
from kozel_lobby.clubs.roster import store
from kozel_lobby.clubs.roster.claims import IS_WAITING
from kozel_lobby.clubs.roster.people import RosterPerson
from kozel_lobby.clubs.roster.schema import roster_claims, roster_people
from kozel_lobby.clubs.schema import clubs
from kozel_runtime.stores.statements import Statement

_CLUB, _people = bindparam("club", type_=Text), roster_people.c
_COUNTS = (
    select(func.count()).where(_people.club_id == _CLUB, _people.merged_into.is_(None), ~_people.removed),
    select(func.count()).where(roster_claims.c.club_id == _CLUB, IS_WAITING),
)
_SUMMARY = Statement(
    select(clubs.c.roster_version, *(count.scalar_subquery() for count in _COUNTS)).where(clubs.c.id == _CLUB)
)


def shown(person: RosterPerson, evenings: int = 0) -> pb.RosterPerson:
    return pb.RosterPerson(
        player=person.player,
        account_name=person.account.name if person.account else "",
        is_member=person.is_member,
        evenings=evenings,
        parts=(
            Player(person_id=record.id, name=record.name, id=record.account.id if record.account else "")
            for record in person.records[1:]
        ),
    )


async def fill_in_people(db: AsyncConnection, players: Collection[Player]) -> None:
    """Gives each player the name and the `person_id` that they go by now, and never an account's id."""
    for club_id in await store.clubs_of(db, {player.person_id for player in players}):
        roster = await store.people_of(db, club_id)
        for player in players:
            if person := roster.find(player.person_id):
                player.person_id, player.name = person.id, person.name


async def summary_of(db: AsyncConnection, club_id: str) -> RosterSummary:
    version, people, claims = await _SUMMARY.first(db, club=club_id) or (0, 0, 0)
    return RosterSummary(version=version, person_count=people, claim_count=claims)
