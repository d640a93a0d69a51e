import zlib
from collections.abc import Collection
from datetime import UTC
from typing import Any

from sqlalchemy import ARRAY, ColumnElement, Row, Text, func, insert, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.voiding_pb2 import FindMatchesResponse
from kozel.v1 import voiding_pb2 as pb
from kozel.v1.moderation_pb2 import VoidMatchesRequest
from kozel_api.times import timestamp
from kozel_lobby.accounts import store as accounts
from kozel_lobby.moderation.schema import voidings
from kozel_lobby.storage.queries import among

MAX_LISTED = 50
UNDER_WAY = select(voidings.c.id).where(
    voidings.c.state.in_([pb.VOIDING_STATE_VOIDING, pb.VOIDING_STATE_UNDOING])
)
_LOCK = zlib.crc32(b"kozel/lobby/voidings")
_WITHOUT_MATCHES = select(
    *(column for column in voidings.c if column is not voidings.c.match_ids),
    func.cardinality(voidings.c.match_ids).label("matches"),
)


async def lock(db: AsyncConnection) -> None:
    """Has moderators' decisions made one at a time, so that each sees the ones before."""
    await db.execute(select(func.pg_advisory_xact_lock(_LOCK)))


async def add(
    db: AsyncConnection,
    voiding_id: str,
    moderator_id: str,
    request: VoidMatchesRequest,
    found: FindMatchesResponse,
) -> None:
    choice = request.choice
    player_id, partner_id = case_of(choice.player_id, choice.partner_id)
    await db.execute(
        insert(voidings).values(
            id=voiding_id,
            state=pb.VOIDING_STATE_VOIDING,
            player_id=player_id,
            partner_id=partner_id,
            opponent_ids=list(found.opponent_ids),
            match_ids=list(found.match_ids),
            seated_ids=list(found.player_ids),
            first_match_at=found.first_match_at.ToDatetime(UTC),
            last_match_at=found.last_match_at.ToDatetime(UTC),
            moderator_id=moderator_id,
            reason=request.reason,
        )
    )


def case_of(player_id: str, partner_id: str) -> tuple[str, str]:
    """Returns the ids as they are stored: two partners in order, or a player with none."""
    return (partner_id, player_id) if "" < partner_id < player_id else (player_id, partner_id)


async def move_on(db: AsyncConnection, voiding_id: str, was: int, state: int) -> bool:
    """Changes the state, or returns False if somebody else has."""
    moving = update(voidings).filter_by(id=voiding_id, state=was).values(state=state)
    return await db.scalar(moving.returning(voidings.c.id)) is not None


async def note_told(db: AsyncConnection, voiding_id: str, told: int, gained: int) -> None:
    await db.execute(update(voidings).filter_by(id=voiding_id).values(others_told=told, others_gained=gained))


async def count_voided(db: AsyncConnection, match_ids: Collection[str]) -> int:
    """Counts the matches that a voiding has, be it done or under way."""
    query = select(voidings.c.match_ids).where(
        voidings.c.state.in_([pb.VOIDING_STATE_VOIDING, pb.VOIDING_STATE_VOIDED]),
        voidings.c.match_ids.op("&&")(literal(list(match_ids), ARRAY(Text))),
    )
    return len({one for ids in await db.scalars(query) for one in ids}.intersection(match_ids))


async def count_under_way(db: AsyncConnection) -> int:
    return len((await db.execute(UNDER_WAY)).all())


async def under_way(db: AsyncConnection) -> list[Row[*tuple[Any, ...]]]:
    return list(await db.execute(UNDER_WAY.with_only_columns(voidings).order_by(voidings.c.created_at)))


async def find(db: AsyncConnection, ids: Collection[str], reader_id: str) -> dict[str, pb.Voiding]:
    return {one.id: one for one in await _find(db, among(voidings.c.id, ids), reader_id)}


async def fill_in(db: AsyncConnection, bare: Collection[pb.Voiding], reader_id: str) -> None:
    """Completes voidings that have only their ids."""
    found = await find(db, {one.id for one in bare}, reader_id)
    for one in bare:
        one.CopyFrom(found[one.id])


async def of_case(db: AsyncConnection, player_id: str, partner_id: str, reader_id: str) -> list[pb.Voiding]:
    first, second = case_of(player_id, partner_id)
    return await _find(db, (voidings.c.player_id == first) & (voidings.c.partner_id == second), reader_id)


async def _find(db: AsyncConnection, which: ColumnElement[bool], reader_id: str) -> list[pb.Voiding]:
    query = _WITHOUT_MATCHES.where(which).order_by(voidings.c.created_at.desc()).limit(MAX_LISTED)
    rows = (await db.execute(query)).all()
    named = await accounts.find_players(
        db,
        {one for row in rows for one in (row.player_id, row.partner_id, row.moderator_id, *row.opponent_ids)},
    )
    return [
        pb.Voiding(
            id=row.id,
            state=row.state,
            player=named[row.player_id],
            partner=named.get(row.partner_id),
            opponents=[named[one] for one in row.opponent_ids],
            matches=row.matches,
            first_match_at=timestamp(row.first_match_at),
            last_match_at=timestamp(row.last_match_at),
            moderator=named[row.moderator_id],
            at=timestamp(row.created_at),
            others_told=row.others_told,
            others_gained=row.others_gained,
            own_case=reader_id in row.seated_ids,
        )
        for row in rows
    ]
