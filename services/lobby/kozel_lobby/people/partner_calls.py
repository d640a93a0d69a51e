"""Calling a player whose partner wants to play."""

from collections.abc import Collection

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.call_pb2 import CALL_KIND_PARTNER
from kozel.v1.lobby_pb2 import Table
from kozel.v1.player_pb2 import Player
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call, Text
from kozel_lobby.people import call_words, relationships
from kozel_lobby.people.invitation_calls import TABLE_SECONDS, table_topic
from kozel_lobby.storage.stores import Change

_QUEUE_TOPIC = "partner-in-queue"


async def call_to_queue(change: Change, caller: Player, partner_id: str) -> None:
    await _call(change, caller, partner_id, _QUEUE_TOPIC, call_words.LOOKS_FOR_A_GAME, "/")


async def withdraw_from_queue(db: AsyncConnection, player_ids: Collection[str]) -> None:
    await outbox.withdraw(db, _QUEUE_TOPIC, player_ids)


async def call_to_seat(change: Change, caller: Player, partner_id: str, table: Table) -> None:
    """Calls the partner to a kept seat. The call has its invitation's topic, and is withdrawn with it."""
    await _call(change, caller, partner_id, table_topic(table.id), call_words.KEEPS_A_SEAT, f"/t/{table.id}")


async def _call(change: Change, caller: Player, partner_id: str, topic: str, body: Text, path: str) -> None:
    call = Call(
        CALL_KIND_PARTNER,
        topic,
        call_words.PARTNER_WANTS_TO_PLAY,
        body.format(name=caller.name),
        path,
        seconds_good=TABLE_SECONDS,
        cause=f"partner:{caller.id}",
        seconds_between=TABLE_SECONDS,
    )
    await outbox.place(change, call, await relationships.listeners_among(change.db, caller.id, [partner_id]))
