"""Who is welcome at a table, and for whom a seat may be kept."""

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel.v1.errors_pb2 import ERROR_CODE_MEMBERS_ONLY
from kozel.v1.lobby_pb2 import Table
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, forbidden
from kozel_lobby.clubs import store as clubs
from kozel_lobby.people import pairs, relationships
from kozel_lobby.tables import seating


async def check_welcome(db: AsyncConnection, table: Table, player_id: str) -> None:
    if await _is_blocked_at(db, table, player_id):
        raise forbidden("a block keeps the caller from this table", reason="table_blocked")
    if await is_outsider(db, table, player_id):
        reason = "" if await clubs.name_of(db, table.club_id) else "club_gone"
        raise RefusedError(ERROR_CODE_MEMBERS_ONLY, "this is for the club's members", reason=reason)


async def check_partner_welcome(db: AsyncConnection, table: Table, partner: Player) -> None:
    if await _is_blocked_at(db, table, partner.id):
        raise forbidden("a block keeps the partner from this table", reason="table_blocked_for_partner")
    if await is_outsider(db, table, partner.id):
        raise RefusedError(
            ERROR_CODE_MEMBERS_ONLY, "the partner is not in the club", reason="partner_not_member"
        )


async def is_outsider(db: AsyncConnection, table: Table, player_id: str) -> bool:
    """The table is a club's, and the player is not in it."""
    return bool(table.club_id) and await clubs.role_of(db, table.club_id, player_id) < ROLE_MEMBER


async def unable_to_come(db: AsyncConnection, table: Table, opener_id: str) -> set[str]:
    """Of the others whose seats are kept, those who would be refused them."""
    awaited = [player.id for player in seating.kept_for(table) if player.id != opener_id]
    unable = await pairs.banned_among(db, awaited) if awaited else set()
    for player_id in awaited:
        is_blocked = table.public and await relationships.any_block(db, opener_id, [player_id])
        if is_blocked or await is_outsider(db, table, player_id):
            unable.add(player_id)
    return unable


async def _is_blocked_at(db: AsyncConnection, table: Table, player_id: str) -> bool:
    return table.public and await relationships.any_block(db, player_id, seating.placed_ids(table))
