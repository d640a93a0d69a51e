from collections.abc import Collection, Sequence

from sqlalchemy import Text, bindparam, cast, delete, exists, func, select, true, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel_api.refusal import not_found
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.accounts.store import IS_DELETED
from kozel_lobby.clubs.roster.people import Record, Roster
from kozel_lobby.clubs.roster.schema import roster_people, unpaired_people
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.storage.ids import is_id
from kozel_lobby.storage.queries import among, among_many, many
from kozel_runtime.stores.statements import Statement

_people = roster_people.c
_IS_THEIRS = (members.c.club_id == _people.club_id) & (members.c.player_id == _people.player_id)
_RECORDS = Statement(
    select(roster_people, *players.c["name", "name_key", "face"], members.c.role)
    .outerjoin_from(roster_people, players)
    .outerjoin(members, _IS_THEIRS)
    .where(_people.club_id == bindparam("club", type_=Text))
    .order_by(_people.number)
)
_CLUBS = Statement(select(_people.club_id).where(among_many(_people.id)).distinct())
# This makes an id of the form that `new_id` gives.
_NEW_ID = func.translate(func.left(func.md5(cast(func.gen_random_uuid(), Text)), 16), "0189", "wxyz")


async def people_of(db: AsyncConnection, club_id: str) -> Roster:
    return Roster(
        Record(
            row.id,
            tuple(row.names),
            player_of(row.player_id, row.name, row.name_key, row.face) if row.player_id else None,
            (row.role or 0) >= ROLE_MEMBER,
            row.merged_into or "",
            row.typed_in or "",
            row.removed,
        )
        for row in await _RECORDS.rows(db, club=club_id)
    )


async def club_of(db: AsyncConnection, person_id: str) -> str:
    """Returns the id of the club whose roster has the person. Raises NOT_FOUND."""
    query = select(_people.club_id).where(_people.id == person_id)
    club_id: str | None = await db.scalar(query) if is_id(person_id) else None
    if club_id is None:
        raise not_found("person on the roster", reason="person_gone")
    return club_id


async def clubs_of(db: AsyncConnection, person_ids: Collection[str]) -> list[str]:
    return [row.club_id for row in await _CLUBS.rows(db, ids=many(person_ids))] if person_ids else []


async def clubs_with(db: AsyncConnection, player_id: str) -> Sequence[str]:
    query = select(_people.club_id).where(_people.player_id == player_id).order_by(_people.club_id)
    return (await db.scalars(query)).all()


async def enrol_members(db: AsyncConnection, club_id: str = "") -> None:
    """Gives a record to each member who has none, in one club or in all."""
    missing = (
        select(_NEW_ID, members.c.club_id, members.c.player_id)
        .where(members.c.role >= ROLE_MEMBER, ~exists().where(_IS_THEIRS))
        .where(members.c.club_id == club_id if club_id else true())
    )
    rows = insert(roster_people).from_select(["id", "club_id", "player_id"], missing)
    await db.execute(rows.on_conflict_do_nothing())


async def add(db: AsyncConnection, club_id: str, records: Collection[Record]) -> None:
    rows = [
        {"id": one.id, "club_id": club_id, "names": list(one.names), "typed_in": one.typed_in or None}
        for one in records
    ]
    await db.execute(insert(roster_people).values(rows))


async def update_records(db: AsyncConnection, ids: Collection[str], **values: object) -> None:
    await db.execute(update(roster_people).where(among(_people.id, ids)).values(values))


async def raise_version(db: AsyncConnection, club_id: str) -> None:
    await db.execute(
        update(clubs).where(clubs.c.id == club_id).values(roster_version=clubs.c.roster_version + 1)
    )


async def deleted_accounts(db: AsyncConnection) -> Sequence[str]:
    query = select(players.c.id).join_from(roster_people, players).where(IS_DELETED)
    return (await db.scalars(query.distinct())).all()


async def unpaired_in(db: AsyncConnection, tournament_id: str) -> Sequence[str]:
    query = select(unpaired_people.c.person_id).where(unpaired_people.c.tournament_id == tournament_id)
    return (await db.scalars(query)).all()


async def set_unpaired(db: AsyncConnection, tournament_id: str, person_ids: Collection[str]) -> None:
    await db.execute(delete(unpaired_people).where(unpaired_people.c.tournament_id == tournament_id))
    if rows := [{"tournament_id": tournament_id, "person_id": one} for one in person_ids]:
        await db.execute(insert(unpaired_people).values(rows))
