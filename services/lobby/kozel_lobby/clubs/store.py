from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, and_, bindparam, delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import club_pb2 as pb
from kozel_api.refusal import not_found
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import player_columns, players
from kozel_lobby.accounts.store import IS_BANNED
from kozel_lobby.clubs.roles import LONG_BAN, Role, check_role
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.name_search import patterns_of
from kozel_lobby.storage.queries import among
from kozel_runtime.stores.statements import Statement

MAX_LISTED = 50

_CLUB, _PLAYER = bindparam("club", type_=Text), bindparam("player", type_=Text)
_CLUBS = select(*clubs.c["id", "settings", "size", "emblem"], members.c.role).outerjoin_from(
    clubs, members, (members.c.club_id == clubs.c.id) & (members.c.player_id == _PLAYER)
)
_THE_CLUB = Statement(_CLUBS.where(clubs.c.id == _CLUB))
_LOCK = Statement(select(clubs.c.id).where(clubs.c.id == _CLUB).with_for_update(key_share=True))
_CODE = Statement(select(clubs.c.code).where(clubs.c.id == _CLUB))
_MEMBERS = Statement(
    select(*player_columns(), members.c.role)
    .join_from(members, players)
    .where(members.c.club_id == _CLUB, members.c.role >= bindparam("least"))
    .order_by(members.c.role.desc(), members.c.created_at, members.c.player_id)
)


class Successor(NamedTuple):
    id: str
    role: Role
    is_banned: bool


async def get_club(db: AsyncConnection, club_id: str, reader_id: str, *, lock: bool = False) -> pb.Club:
    """Returns the club with the reader's role. Members change only under its lock. Raises NOT_FOUND."""
    checked_id(club_id, "club")
    if lock:
        await lock_club(db, club_id)
    if row := await _THE_CLUB.first(db, club=club_id, player=reader_id):
        return _club_of(row)
    raise not_found("club", reason="club_gone")


async def lock_club(db: AsyncConnection, club_id: str) -> None:
    await _LOCK.run(db, club=club_id)


async def clubs_of(db: AsyncConnection, player_id: str) -> list[pb.Club]:
    theirs = members.alias()
    ids = select(theirs.c.club_id).where(theirs.c.player_id == player_id, theirs.c.role >= pb.ROLE_APPLICANT)
    return await _find(db, clubs.c.id.in_(ids), player_id)


async def largest_clubs(db: AsyncConnection, search: str, reader_id: str) -> list[pb.Club]:
    name, folded = clubs.c.folded_name, search.casefold()
    # A name may be only signs, such as an emoji.
    has_words = [*map(name.regexp_match, patterns_of(folded))] or [name.contains(folded, autoescape=True)]
    return await _find(db, and_(clubs.c.listed, *has_words), reader_id)


async def name_of(db: AsyncConnection, club_id: str) -> str:
    stored = await db.scalar(select(clubs.c.settings).where(clubs.c.id == club_id)) if club_id else None
    return pb.ClubSettings.FromString(stored or b"").name


async def code_of(db: AsyncConnection, club_id: str) -> str:
    return await _CODE.scalar(db, club=club_id) or ""


async def add_club(db: AsyncConnection, club_id: str, settings: pb.ClubSettings, code: str) -> bool:
    """Stores a new club. Returns False if it is there already."""
    row = insert(clubs).values(id=club_id, code=code, size=0, **_columns(settings)).on_conflict_do_nothing()
    return await db.scalar(row.returning(clubs.c.id)) is not None


async def save_settings(db: AsyncConnection, club_id: str, settings: pb.ClubSettings) -> None:
    await set_columns(db, club_id, **_columns(settings))


async def set_columns(db: AsyncConnection, club_id: str, **values: object) -> None:
    await db.execute(update(clubs).where(clubs.c.id == club_id).values(values))


async def delete_club(db: AsyncConnection, club_id: str) -> None:
    await db.execute(delete(clubs).where(clubs.c.id == club_id))


async def role_of(db: AsyncConnection, club_id: str, player_id: str) -> Role:
    return await db.scalar(select(members.c.role).where(_is(club_id, player_id))) or pb.ROLE_UNSPECIFIED


async def check_member(
    db: AsyncConnection, club_id: str, player_id: str, least: Role = pb.ROLE_MEMBER
) -> None:
    check_role(await role_of(db, checked_id(club_id, "club"), player_id), least)


async def lock_as_officer(db: AsyncConnection, club_id: str, player_id: str) -> pb.Club:
    """Returns the club under its lock. Raises a refusal unless the player is one of its officers."""
    club = await get_club(db, club_id, player_id, lock=True)
    check_role(club.your_role, pb.ROLE_OFFICER)
    return club


async def member_ids(db: AsyncConnection, club_id: str, least: Role = pb.ROLE_MEMBER) -> list[str]:
    query = select(members.c.player_id).where(members.c.club_id == club_id, members.c.role >= least)
    return list(await db.scalars(query))


async def known_among(
    db: AsyncConnection, club_ids: Collection[str], player_id: str, least: Role
) -> set[str]:
    """Returns the clubs that the player may know of: listed ones, and those where they have such a role."""
    is_theirs = exists().where(
        members.c.club_id == clubs.c.id, members.c.player_id == player_id, members.c.role >= least
    )
    query = select(clubs.c.id).where(among(clubs.c.id, club_ids), clubs.c.listed | is_theirs)
    return set(await db.scalars(query)) if club_ids else set()


async def set_role(db: AsyncConnection, club_id: str, player_id: str, role: Role) -> None:
    if role:
        row = insert(members).values(club_id=club_id, player_id=player_id, role=role)
        await db.execute(
            row.on_conflict_do_update(index_elements=["club_id", "player_id"], set_={"role": role})
        )
    else:
        await db.execute(delete(members).where(_is(club_id, player_id)))
    size = select(func.count()).where(members.c.club_id == club_id, members.c.role >= pb.ROLE_MEMBER)
    await set_columns(db, club_id, size=size.scalar_subquery())


async def members_of(db: AsyncConnection, club_id: str, least: Role = pb.ROLE_MEMBER) -> list[pb.Member]:
    """Returns the members by falling role, and within a role the longest-standing first."""
    rows = await _MEMBERS.rows(db, club=club_id, least=least)
    return [pb.Member(player=player_of(*player), role=role) for *player, role in rows]


async def find_successor(db: AsyncConnection, club_id: str) -> Successor | None:
    """Returns the longest-standing officer, or else member. It is a banned one only if all are banned."""
    query = (
        select(members.c.player_id, members.c.role, IS_BANNED)
        .join_from(members, players)
        .where(members.c.club_id == club_id, members.c.role.in_([pb.ROLE_MEMBER, pb.ROLE_OFFICER]))
        .order_by(IS_BANNED, members.c.role.desc(), members.c.created_at)
    )
    row = (await db.execute(query.limit(1))).first()
    return Successor(*row) if row else None


async def has_long_ban(db: AsyncConnection, player_id: str) -> bool:
    lasts = players.c.banned_until > func.now() + LONG_BAN
    return bool(await db.scalar(select(lasts).where(players.c.id == player_id)))


def _is(club_id: str, player_id: str) -> ColumnElement[bool]:
    return (members.c.club_id == club_id) & (members.c.player_id == player_id)


def _columns(settings: pb.ClubSettings) -> dict[str, object]:
    return {
        "settings": settings.SerializeToString(),
        "folded_name": settings.name.casefold(),
        "listed": settings.admission != pb.ADMISSION_BY_LINK,
    }


async def _find(db: AsyncConnection, which: ColumnElement[bool], reader_id: str) -> list[pb.Club]:
    largest = _CLUBS.where(which).order_by(clubs.c.size.desc()).limit(MAX_LISTED)
    return [_club_of(row) for row in await db.execute(largest, {"player": reader_id})]


def _club_of(row: Any) -> pb.Club:
    settings = pb.ClubSettings.FromString(row.settings)
    return pb.Club(id=row.id, settings=settings, member_count=row.size, your_role=row.role, emblem=row.emblem)
