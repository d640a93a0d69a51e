"""People as they are shown."""

from collections.abc import Collection

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import roster_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel_lobby.clubs.roster import store
from kozel_lobby.clubs.roster.people import RosterPerson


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
