"""The delivery job's statements. Each commits by itself, so none holds a lock while it waits for another."""

from collections import Counter
from collections.abc import Collection
from dataclasses import fields
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import (
    ARRAY,
    Float,
    Interval,
    Text,
    all_,
    any_,
    bindparam,
    cast,
    delete,
    func,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.calls.channel import SEND_SECONDS, Message
from kozel_lobby.calls.schema import call_addresses, calls
from kozel_lobby.storage.queries import among, seconds_since
from kozel_runtime.stores.statements import Statement

# It outlasts a send, which leaves time to record the outcome.
LEASE = timedelta(seconds=SEND_SECONDS + 8)
_STALE_AT_ONCE = 1000

_IS_FRESH = calls.c.stale_at > func.now()
_IS_FREE = call_addresses.c.free_at <= func.now()
DUE_CALLS = select(calls.c.number).join(call_addresses).where(_IS_FRESH, _IS_FREE, ~call_addresses.c.is_off)
STALE_CALLS = select(calls.c.number).where(~_IS_FRESH)

_waiting = (
    select(calls.c.address_id, func.min(calls.c.stale_at).label("stale_at"))
    .where(_IS_FRESH)
    .group_by(calls.c.address_id)
    .subquery()
)
_chosen = (
    select(call_addresses.c.id)
    .join(_waiting, _waiting.c.address_id == call_addresses.c.id)
    .where(
        _IS_FREE,
        call_addresses.c.channel == any_(bindparam("channels", type_=ARRAY(Text))),
        call_addresses.c.provider != all_(bindparam("busy", type_=ARRAY(Text))),
    )
    # The most urgent go first, so that a call to a held seat does not wait for a whole club's invitations.
    .order_by(_waiting.c.stale_at)
    .limit(bindparam("most"))
    .with_for_update(key_share=True, skip_locked=True, of=call_addresses)
    .cte("chosen")
)
_leased = (
    update(call_addresses)
    .where(call_addresses.c.id == _chosen.c.id)
    .values(free_at=func.now() + LEASE)
    .returning(*call_addresses.c["id", "channel", "provider", "target", "details", "player_id", "language"])
    .returning(call_addresses.c.free_at)
    .cte("leased")
)
_oldest = (
    select(
        *calls.c["address_id", "number", "topic", "kind", "title", "body", "path", "failures"],
        cast(func.extract("epoch", calls.c.stale_at - func.now()), Float).label("seconds_left"),
        seconds_since(calls.c.created_at).label("seconds_waited"),
    )
    .where(calls.c.address_id == _leased.c.id, _IS_FRESH)
    .order_by(calls.c.number)
    .limit(1)
    .lateral()
)
_LEASE = Statement(select(_leased, _oldest).select_from(_leased.join(_oldest, true())))
_IS_THAT_CALL = (calls.c.address_id == bindparam("address")) & (calls.c.number == bindparam("call"))
_DELETE = Statement(delete(calls).where(_IS_THAT_CALL))
_NOTE_FAILURE = Statement(update(calls).where(_IS_THAT_CALL).values(failures=bindparam("failed")))
_RELEASE = Statement(
    update(call_addresses)
    .where(call_addresses.c.id == bindparam("address"), call_addresses.c.free_at == bindparam("until"))
    .values(free_at=func.now() + cast(bindparam("pause"), Interval))
)


class Lease(NamedTuple):
    """The right to send one call. Until it ends, no other replica sends to that address."""

    message: Message
    channel: str
    provider: str
    number: int
    failures: int
    seconds_waited: float
    until: datetime


async def lease_due(
    db: AsyncConnection, channels: Collection[str], busy_providers: Collection[str], most: int
) -> list[Lease]:
    """Leases free addresses that have calls, each with its oldest."""
    return [
        Lease(
            Message(**{field.name: getattr(row, field.name) for field in fields(Message)}),
            *(row.channel, row.provider, row.number, row.failures, row.seconds_waited, row.free_at),
        )
        for row in await _LEASE.rows(db, channels=list(channels), busy=list(busy_providers), most=most)
    ]


async def delete_call(db: AsyncConnection, lease: Lease) -> None:
    """Deletes the leased call, but not one that has replaced it meanwhile."""
    await _DELETE.run(db, address=lease.message.address_id, call=lease.number)


async def note_failure(db: AsyncConnection, lease: Lease) -> None:
    await _NOTE_FAILURE.run(
        db, address=lease.message.address_id, call=lease.number, failed=lease.failures + 1
    )


async def release(db: AsyncConnection, lease: Lease, pause_seconds: float) -> None:
    """Ends the lease, unless it has passed to another replica."""
    pause = timedelta(seconds=pause_seconds)
    await _RELEASE.run(db, address=lease.message.address_id, until=lease.until, pause=pause)


async def delete_stale(db: AsyncConnection) -> Counter[str]:
    """Returns how many calls of each channel it has deleted."""
    key = calls.c["address_id", "topic"]
    stale = select(*key).where(~_IS_FRESH).limit(_STALE_AT_ONCE).with_for_update(skip_locked=True)
    deletion = delete(calls).where(
        tuple_(*key).in_(stale.correlate(None)), calls.c.address_id == call_addresses.c.id
    )
    return Counter(await db.scalars(deletion.returning(call_addresses.c.channel)))


async def mark_channels(db: AsyncConnection, on: Collection[str]) -> None:
    """Marks the addresses of every other channel as off, and these channels' as on."""
    is_off = ~among(call_addresses.c.channel, on)
    await db.execute(update(call_addresses).where(call_addresses.c.is_off != is_off).values(is_off=is_off))
