"""Whether many players may be seated, asked with few calls."""

import asyncio
from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_api.refusal import RefusedError
from kozel_lobby.storage.queries import among_given
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.schema import places, tables
from kozel_lobby.tables.store import IS_RUNNING
from kozel_lobby.tables.table_service import TableService
from kozel_runtime.stores.statements import Statement

# The table service runs only matches that the lobby has as started.
_MAY_BE_PLAYING = Statement(
    select(places.c.player_id, places.c.table_id, tables.c.practice)
    .join_from(places, tables)
    .where(among_given(places.c.player_id), IS_RUNNING)
)


async def may_be_playing(db: AsyncConnection, player_ids: Collection[str]) -> set[str]:
    """Returns those with a match against people in play, though they may have left it to a bot."""
    rows = await _MAY_BE_PLAYING.rows(db, ids=list(player_ids)) if player_ids else []
    return {row.player_id for row in rows if not row.practice}


async def seat_refusals(
    stores: Stores, table_service: TableService, player_ids: Collection[str]
) -> dict[str, RefusedError]:
    """Returns what `check_seat` would raise for each of the players that it would refuse.

    A practice match is no obstacle, since it gives way.
    """

    async def refusal_for(player_id: str) -> RefusedError | None:
        try:
            await table_service.check_seat(player_id)
        except RefusedError as refusal:
            return refusal
        return None

    async with stores.connection() as db:
        rows = await _MAY_BE_PLAYING.rows(db, ids=list(player_ids))
    asked = list({row.player_id for row in rows if not row.practice})
    practice_ids = {row.table_id for row in rows if row.practice}
    for_anybody, *for_each = await asyncio.gather(*map(refusal_for, ["", *asked]))
    answers = dict.fromkeys(player_ids, for_anybody) | {
        player_id: refusal
        for player_id, refusal in zip(asked, for_each, strict=True)
        if not (refusal and refusal.error.table_id in practice_ids)
    }
    return {player_id: refusal for player_id, refusal in answers.items() if refusal}
