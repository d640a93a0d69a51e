"""Who is whose friend, and who has muted or blocked whom."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, bindparam, delete, exists, func, select, union
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.people_pb2 import REGARD_BLOCKED, REGARD_FRIEND, REGARD_MUTED, REGARD_UNSPECIFIED, Regard
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import too_many
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import player_columns, players
from kozel_lobby.people.schema import regards
from kozel_lobby.storage.queries import among_given
from kozel_runtime.stores.statements import Statement

MAX_OF_A_REGARD = 200

_IS_MINE = regards.c.player_id == bindparam("player")
_REGARDS = Statement(
    select(*player_columns(), regards.c.regard)
    .join_from(regards, players, regards.c.other_id == players.c.id)
    .where(_IS_MINE)
)
_IS_BETWEEN = (_IS_MINE & among_given(regards.c.other_id)) | (
    (regards.c.other_id == bindparam("player")) & among_given(regards.c.player_id)
)
_ANY_BLOCK = Statement(select(exists().where(regards.c.regard == REGARD_BLOCKED, _IS_BETWEEN)))
_NOT_LISTENING = Statement(
    union(
        select(regards.c.player_id).where(
            regards.c.other_id == bindparam("player"), regards.c.regard.in_([REGARD_MUTED, REGARD_BLOCKED])
        ),
        select(regards.c.other_id).where(_IS_MINE, regards.c.regard == REGARD_BLOCKED),
    )
)


async def regards_of(db: AsyncConnection, player_id: str) -> list[tuple[Player, Regard.ValueType]]:
    return [(player_of(*player), regard) for *player, regard in await _REGARDS.rows(db, player=player_id)]


async def regard_for(db: AsyncConnection, player_id: str, other_id: str) -> Regard.ValueType:
    return await db.scalar(select(regards.c.regard).where(_of(player_id, other_id))) or REGARD_UNSPECIFIED


async def are_friends(db: AsyncConnection, one_id: str, other_id: str) -> bool:
    return await regard_for(db, one_id, other_id) == REGARD_FRIEND


async def any_block(db: AsyncConnection, player_id: str, other_ids: Collection[str]) -> bool:
    """Returns whether the player has blocked any of the others, or any of them has blocked the player."""
    return bool(await _ANY_BLOCK.scalar(db, player=player_id, ids=list(other_ids)))


async def listeners_among(db: AsyncConnection, caller_id: str, other_ids: Collection[str]) -> set[str]:
    """Returns those who have neither muted nor blocked the caller, and whom the caller has not blocked."""
    return set(other_ids) - {player_id for (player_id,) in await _NOT_LISTENING.rows(db, player=caller_id)}


async def befriend(db: AsyncConnection, caller_id: str, other_id: str) -> None:
    if await _is_full(db, caller_id, other_id, REGARD_FRIEND):
        raise too_many(MAX_OF_A_REGARD, "friends", reason="too_many_friends")
    if await _is_full(db, other_id, caller_id, REGARD_FRIEND):
        raise too_many(MAX_OF_A_REGARD, "friends", reason="they_have_too_many_friends")
    await _put(db, caller_id, other_id, REGARD_FRIEND)
    await _put(db, other_id, caller_id, REGARD_FRIEND)


async def set_regard(db: AsyncConnection, player_id: str, other_id: str, regard: Regard.ValueType) -> None:
    """Mutes or blocks the other player, or neither. A friendship between them ends for both."""
    await db.execute(delete(regards).where(_of(other_id, player_id), regards.c.regard == REGARD_FRIEND))
    if regard:
        if await _is_full(db, player_id, other_id, regard):
            raise too_many(MAX_OF_A_REGARD, "muted, and as many blocked", reason="too_many_shunned")
        await _put(db, player_id, other_id, regard)
    else:
        await db.execute(delete(regards).where(_of(player_id, other_id)))


async def _is_full(db: AsyncConnection, player_id: str, other_id: str, regard: Regard.ValueType) -> bool:
    others = (
        (regards.c.player_id == player_id) & (regards.c.other_id != other_id) & (regards.c.regard == regard)
    )
    return (await db.execute(select(func.count()).where(others))).scalar_one() >= MAX_OF_A_REGARD


async def _put(db: AsyncConnection, player_id: str, other_id: str, regard: Regard.ValueType) -> None:
    row = insert(regards).values(player_id=player_id, other_id=other_id, regard=regard)
    await db.execute(
        row.on_conflict_do_update(index_elements=["player_id", "other_id"], set_={"regard": regard})
    )


def _of(player_id: str, other_id: str) -> ColumnElement[bool]:
    return (regards.c.player_id == player_id) & (regards.c.other_id == other_id)
