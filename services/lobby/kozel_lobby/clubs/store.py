from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, and_, bindparam, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import club_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_MEMBERS_ONLY
from kozel_api.refusal import RefusedError, forbidden, not_found
from kozel_api.times import timestamp
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.accounts.store import IS_BANNED
from kozel_lobby.clubs.roles import Role
from kozel_lobby.clubs.schema import announcements, clubs, members
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.name_search import patterns_of
from kozel_runtime.stores.statements import Statement

MAX_LISTED, MAX_ANNOUNCEMENTS = 50, 20

_CLUB, _PLAYER = bindparam("club", type_=Text), bindparam("player", type_=Text)
_CLUBS = select(*clubs.c["id", "settings", "size", "emblem"], members.c.role).outerjoin_from(
    clubs, members, (members.c.club_id == clubs.c.id) & (members.c.player_id == _PLAYER)
)
_THE_CLUB = Statement(_CLUBS.where(clubs.c.id == _CLUB))
_LOCK = Statement(select(clubs.c.id).where(clubs.c.id == _CLUB).with_for_update(key_share=True))
_CODE = Statement(select(clubs.c.code).where(clubs.c.id == _CLUB))
_MEMBERS = Statement(
    select(*players.c["id", "name", "name_key", "face"], members.c.role)
    .join_from(members, players)
    .where(members.c.club_id == _CLUB, members.c.role >= bindparam("least"))
    .order_by(members.c.role.desc(), members.c.created_at, members.c.player_id)
)
_ANNOUNCEMENTS = Statement(
    select(announcements, *players.c["name", "name_key", "face"])
    .join_from(announcements, players)
    .where(announcements.c.club_id == _CLUB)
    .order_by(announcements.c.created_at.desc())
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
    await db.execute(update(clubs).where(clubs.c.id == club_id).values(_columns(settings)))


async def save_code(db: AsyncConnection, club_id: str, code: str) -> None:
    await db.execute(update(clubs).where(clubs.c.id == club_id).values(code=code))


async def save_emblem(db: AsyncConnection, club_id: str, emblem: int) -> None:
    await db.execute(update(clubs).where(clubs.c.id == club_id).values(emblem=emblem))


async def delete_club(db: AsyncConnection, club_id: str) -> None:
    await db.execute(delete(clubs).where(clubs.c.id == club_id))


async def role_of(db: AsyncConnection, club_id: str, player_id: str) -> Role:
    return await db.scalar(select(members.c.role).where(_is(club_id, player_id))) or pb.ROLE_UNSPECIFIED


async def check_member(
    db: AsyncConnection, club_id: str, player_id: str, least: Role = pb.ROLE_MEMBER
) -> None:
    role = await role_of(db, checked_id(club_id, "club"), player_id)
    if role < pb.ROLE_MEMBER:
        raise RefusedError(ERROR_CODE_MEMBERS_ONLY, "this is for the club's members")
    if role < least:
        raise forbidden("this is for the club's officers", reason="not_officer")


async def set_role(db: AsyncConnection, club_id: str, player_id: str, role: Role) -> None:
    if role:
        row = insert(members).values(club_id=club_id, player_id=player_id, role=role)
        await db.execute(
            row.on_conflict_do_update(index_elements=["club_id", "player_id"], set_={"role": role})
        )
    else:
        await db.execute(delete(members).where(_is(club_id, player_id)))
    size = select(func.count()).where(members.c.club_id == club_id, members.c.role >= pb.ROLE_MEMBER)
    await db.execute(update(clubs).where(clubs.c.id == club_id).values(size=size.scalar_subquery()))


async def members_of(db: AsyncConnection, club_id: str, least: Role = pb.ROLE_MEMBER) -> list[pb.Member]:
    """Returns the members by falling role, and within a role the longest-standing first."""
    rows = await _MEMBERS.rows(db, club=club_id, least=least)
    return [pb.Member(player=player_of(*player), role=role) for *player, role in rows]


async def find_successor(db: AsyncConnection, club_id: str) -> Successor | None:
    """Returns the longest-standing officer, or else member; a banned one only if all are."""
    query = (
        select(members.c.player_id, members.c.role, IS_BANNED)
        .join_from(members, players)
        .where(members.c.club_id == club_id, members.c.role.in_([pb.ROLE_MEMBER, pb.ROLE_OFFICER]))
        .order_by(IS_BANNED, members.c.role.desc(), members.c.created_at)
    )
    row = (await db.execute(query.limit(1))).first()
    return Successor(*row) if row else None


async def is_banned_for(db: AsyncConnection, player_id: str, longer_than: timedelta) -> bool:
    lasts = players.c.banned_until > func.now() + longer_than
    return bool(await db.scalar(select(lasts).where(players.c.id == player_id)))


async def announce(db: AsyncConnection, club_id: str, announcement: pb.Announcement) -> bool:
    """Stores an announcement. Returns False if it is there already."""
    row = insert(announcements).values(
        id=announcement.id, club_id=club_id, author_id=announcement.author.id, text=announcement.text
    )
    is_new = await db.scalar(row.on_conflict_do_nothing().returning(announcements.c.id)) is not None
    newest_first = (
        select(announcements.c.id)
        .where(announcements.c.club_id == club_id)
        .order_by(announcements.c.created_at.desc())
    )
    await db.execute(
        delete(announcements).where(
            announcements.c.id.in_(newest_first.offset(MAX_ANNOUNCEMENTS).correlate(None))
        )
    )
    return is_new


async def delete_announcement(db: AsyncConnection, club_id: str, announcement_id: str) -> None:
    is_it = announcements.c.id == checked_id(announcement_id, "announcement")
    await db.execute(delete(announcements).where(announcements.c.club_id == club_id, is_it))


async def announcements_of(db: AsyncConnection, club_id: str) -> list[pb.Announcement]:
    return [
        pb.Announcement(
            id=row.id,
            author=player_of(row.author_id, row.name, row.name_key, row.face),
            text=row.text,
            at=timestamp(row.created_at),
        )
        for row in await _ANNOUNCEMENTS.rows(db, club=club_id)
    ]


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
