"""A ready check that is not plain, as a member and as its table are shown it."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import Table
from kozel.v1.pool_pb2 import GetTablePoolResponse
from kozel.v1.queue_pb2 import ReadyCheck
from kozel_lobby.queue import check_store


async def for_member(db: AsyncConnection, player_id: str) -> ReadyCheck | None:
    members = await check_store.with_player(db, player_id)
    me = next((one for one in members if one.player_id == player_id), None)
    if me is None:
        return None
    awaited = _awaited(members)
    confirmed = me.ready_at_table + sum(bool(one.confirmed_at and not one.declined) for one in members)
    return ReadyCheck(
        id=me.check_id,
        ms_left=_ms_left(awaited if me.confirmed_at else [me]),
        confirmed=min(confirmed, me.seats),
        you_confirmed=bool(me.confirmed_at),
        seats=me.seats,
        variant=me.variant,
        rated=me.rated,
        being_called=sum(one.called for one in awaited),
        will_call=me.will_call,
        from_table_id=me.from_table_id,
    )


async def for_table(db: AsyncConnection, table: Table) -> GetTablePoolResponse:
    awaited = _awaited(await check_store.of_check(db, table.id))
    called_ids = {one.player_id for one in awaited if one.called}
    return GetTablePoolResponse(
        awaited=len(awaited),
        ms_left=_ms_left(awaited),
        called_seats=[seat for seat, place in enumerate(table.places) if place.player.id in called_ids],
    )


def _awaited(members: Sequence[Row[Any]]) -> list[Row[Any]]:
    return [one for one in members if not (one.confirmed_at or one.declined)]


def _ms_left(members: Sequence[Row[Any]]) -> int:
    return max([0, *(round(1000 * one.seconds_left) for one in members)])
