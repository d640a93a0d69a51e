"""A tournament as it is shown. It is stored with ids, and names and faces are looked up on reading."""

from collections.abc import Iterable

from google.protobuf.message import Message
from sqlalchemy import null, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel.v1.player_pb2 import Player
from kozel.v1.tournament_pb2 import TournamentSettings
from kozel_api.people import players_and_pairs_in
from kozel_lobby.accounts.faces import given_face
from kozel_lobby.accounts.schema import players
from kozel_lobby.clubs.roster.views import fill_in_people
from kozel_lobby.clubs.store import known_among
from kozel_lobby.people.schema import pairs
from kozel_lobby.storage.queries import among_many, many
from kozel_runtime.stores.statements import Statement

_NAMES = Statement(
    union_all(
        select(*players.c["id", "name", "face"]).where(among_many(players.c.id)),
        select(*pairs.c["id", "name"], null()).where(among_many(pairs.c.id)),
    )
)


async def hide_clubs(db: AsyncConnection, shown: Iterable[TournamentSettings], reader_id: str) -> None:
    """Clears `club_id` for an outsider of a club that admits by link, since the id leads to its page."""
    of_clubs = [settings for settings in shown if settings.club_id]
    known = await known_among(db, {settings.club_id for settings in of_clubs}, reader_id, ROLE_MEMBER)
    for settings in of_clubs:
        if settings.club_id not in known:
            settings.club_id = ""


async def fill_in_names(db: AsyncConnection, messages: Iterable[Message]) -> None:
    everybody = [one for message in messages for one in players_and_pairs_in(message)]
    await fill_in_people(db, [one for one in everybody if isinstance(one, Player) and one.person_id])
    nameless = [one for one in everybody if one.id]
    found = {row.id: row for row in await _NAMES.rows(db, ids=many(one.id for one in nameless))}
    for one in nameless:
        one.name = found[one.id].name
        if isinstance(one, Player) and one.name:
            one.face = found[one.id].face or given_face(one.id, one.name)
