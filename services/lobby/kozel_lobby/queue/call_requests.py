"""A player's requests to be called, from the queue or from a table."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from sqlalchemy import func
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.call_pb2 import CALL_KIND_ENOUGH_PLAYERS
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_ALLOWED, ERROR_CODE_NOT_JOINED
from kozel.v1.queue_pb2 import CallRequest
from kozel_api.refusal import RefusedError, bad_request, forbidden
from kozel_lobby.calls import outbox
from kozel_lobby.queue import store
from kozel_lobby.queue.store import QueueEntry
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import seat_waits, seating
from kozel_lobby.tables import store as tables
from kozel_lobby.tables.seat_changes import save_seating

MAX_SECONDS = 12 * 3600


async def reachable_among(db: AsyncConnection, player_ids: Collection[str]) -> set[str]:
    return await outbox.callable_among(db, CALL_KIND_ENOUGH_PLAYERS, player_ids, asked_for=True)


async def put(change: Change, player_id: str, table_id: str, seconds: int) -> None:
    """Stores a request, or with no seconds ends one. The caller holds the queue's lock."""
    db = change.db
    if seconds > MAX_SECONDS:
        raise bad_request(f"seconds is at most {MAX_SECONDS}")
    values = {
        "call_until": func.now() + timedelta(seconds=seconds) if seconds else None,
        "idle": False,
        "unanswered": 0,
    }
    if table_id:
        table = await tables.get_table(db, table_id, lock=True)
        seating.check_gathering(table)
        if (seat := seating.seat_of(table, player_id)) is None:
            raise _not_waiting()
        if table.tournament_id:
            raise forbidden("a tournament calls its players itself", reason="tournament_seats")
        table.places[seat].will_be_called = bool(seconds)
        await seat_waits.put(db, table_id, player_id, **values)
        await save_seating(change, table)
    elif await store.queued_among(db, [player_id]):
        await store.update_entries(db, [player_id], **values)
    elif seconds:
        raise _not_waiting()
    if seconds and not await reachable_among(db, [player_id]):
        raise RefusedError(ERROR_CODE_NOT_ALLOWED, "no call would reach the caller", reason="not_callable")


async def in_queue(db: AsyncConnection, me: QueueEntry) -> CallRequest | None:
    if me.call_until is None:
        return None
    seconds_left = (me.call_until - datetime.now(UTC)).total_seconds()
    return _shown("", seconds_left, me.idle, bool(await reachable_among(db, [me.player_id])))


async def at_tables(db: AsyncConnection, player_id: str) -> list[CallRequest]:
    rows = await seat_waits.call_requests_of(db, player_id)
    is_reachable = bool(rows and await reachable_among(db, [player_id]))
    return [_shown(table_id, seconds_left, is_idle, is_reachable) for table_id, seconds_left, is_idle in rows]


def _shown(table_id: str, seconds_left: float, is_idle: bool, is_reachable: bool) -> CallRequest:
    return CallRequest(
        table_id=table_id, seconds_left=max(int(seconds_left), 0), reachable=is_reachable, idle=is_idle
    )


def _not_waiting() -> RefusedError:
    return RefusedError(ERROR_CODE_NOT_JOINED, "the caller is not waiting there", reason="not_waiting")
