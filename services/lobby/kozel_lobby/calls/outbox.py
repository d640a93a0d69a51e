"""Placing calls. They are stored by the transaction that causes them, so a crash loses none."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import (
    ARRAY,
    Interval,
    SmallInteger,
    Text,
    bindparam,
    case,
    cast,
    delete,
    exists,
    func,
    select,
    tuple_,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.elements import Case

from kozel.v1.call_pb2 import CallKind
from kozel_lobby.accounts.schema import players
from kozel_lobby.accounts.store import IS_BANNED
from kozel_lobby.calls import preference_store
from kozel_lobby.calls.call import LANGUAGES, Call
from kozel_lobby.calls.schema import call_addresses, call_settings, calls, counted_calls
from kozel_lobby.storage.queries import among_given
from kozel_lobby.storage.stores import Change
from kozel_runtime.stores.statements import Statement

COUNTED_FOR = timedelta(hours=24)
MAX_UNSENT = 50
MAX_TITLE, MAX_BODY = 200, 3000
MAX_SECONDS_GOOD = 7 * 24 * 3600


class CallsPlaced:
    """The event that wakes the delivery job after the commit."""


_COUNTED = select(func.count()).where(
    counted_calls.c.player_id == players.c.id, counted_calls.c.created_at > func.now() - COUNTED_FOR
)
_CAUSE = bindparam("with_cause", type_=Text)
_TOO_SOON = exists().where(
    counted_calls.c.player_id == players.c.id,
    counted_calls.c.cause == _CAUSE,
    counted_calls.c.created_at > func.now() - cast(bindparam("between"), Interval),
)
_REACHABLE = Statement(
    select(
        call_addresses.c.id,
        call_addresses.c.player_id,
        *preference_store.COLUMNS,
        _COUNTED.scalar_subquery().label("counted"),
        func.now().label("now"),
    )
    .select_from(call_addresses.join(players).outerjoin(call_settings))
    .where(among_given(call_addresses.c.player_id), ~call_addresses.c.is_off, ~IS_BANNED, ~_TOO_SOON)
)


def _in_its_language(part: str) -> Case[str]:
    texts = {language: bindparam(f"{part}_{language}", type_=Text) for language in LANGUAGES}
    return case(texts, value=call_addresses.c.language)


_TOPIC = bindparam("about", type_=Text)
_UNSENT = select(func.count()).where(calls.c.address_id == call_addresses.c.id, calls.c.topic != _TOPIC)
_NEW = insert(calls).from_select(
    ["address_id", "topic", "kind", "title", "body", "path", "stale_at"],
    select(
        call_addresses.c.id,
        _TOPIC,
        bindparam("of_kind", type_=SmallInteger),
        _in_its_language("title"),
        _in_its_language("body"),
        bindparam("opens", type_=Text),
        func.now() + cast(bindparam("good_for"), Interval),
    )
    .where(among_given(call_addresses.c.id), ~call_addresses.c.is_off, _UNSENT.scalar_subquery() < MAX_UNSENT)
    .order_by(call_addresses.c.id)
    # An address that is being deleted is passed over. It would otherwise fail the caller's transaction.
    .with_for_update(read=True, key_share=True, skip_locked=True, of=call_addresses),
)
_PLACE = Statement(
    _NEW.on_conflict_do_update(
        index_elements=["address_id", "topic"],
        set_={column.name: _NEW.excluded[column.name] for column in calls.c if not column.primary_key},
    ).returning(calls.c.address_id)
)
_COUNT = Statement(
    insert(counted_calls)
    .from_select(["player_id", "cause"], select(func.unnest(bindparam("ids", type_=ARRAY(Text))), _CAUSE))
    .inline()
)
_ON_TOPIC = select(calls.c.address_id, calls.c.topic).where(calls.c.topic == _TOPIC)
_OF_PLAYERS = calls.c.address_id.in_(
    select(call_addresses.c.id).where(among_given(call_addresses.c.player_id))
)
_WITHDRAW_ALL, _WITHDRAW = (
    # Locked in the order of placing, so that the two never deadlock.
    Statement(
        delete(calls).where(
            tuple_(calls.c.address_id, calls.c.topic).in_(
                which.order_by(calls.c.address_id).with_for_update().correlate(None)
            )
        )
    )
    for which in (_ON_TOPIC, _ON_TOPIC.where(_OF_PLAYERS))
)


async def place(change: Change, call: Call, player_ids: Collection[str]) -> set[str]:
    """Calls those of the players who can be called and want this call now, and returns them."""
    cause = call.cause if call.cause and call.seconds_between and not call.asked_for else None
    owners = await _addresses(change.db, call.kind, player_ids, call.asked_for, cause, call.seconds_between)
    called = {owners[address_id] for address_id in await place_at(change, call, owners)}
    if called and not call.asked_for:
        await _COUNT.run(change.db, ids=list(called), with_cause=call.cause)
    return called


async def place_at(change: Change, call: Call, address_ids: Collection[str]) -> set[str]:
    """Calls addresses, such as a group's, whatever anybody's settings. Returns those that will be called."""
    if not address_ids:
        return set()
    rows = await _PLACE.rows(
        change.db,
        ids=list(address_ids),
        about=call.topic,
        of_kind=call.kind,
        opens=call.path,
        good_for=timedelta(seconds=min(call.seconds_good, MAX_SECONDS_GOOD)),
        **{f"title_{language}": text[:MAX_TITLE] for language, text in call.title._asdict().items()},
        **{f"body_{language}": text[:MAX_BODY] for language, text in call.body._asdict().items()},
    )
    await change.emit(CallsPlaced())
    return {row.address_id for row in rows}


async def withdraw(db: AsyncConnection, topic: str, player_ids: Collection[str] | None = None) -> None:
    """Drops the unsent calls on a topic, to everybody or to some, since they are no longer true."""
    if player_ids is None:
        await _WITHDRAW_ALL.run(db, about=topic)
    elif player_ids:
        await _WITHDRAW.run(db, about=topic, ids=list(player_ids))


async def callable_among(
    db: AsyncConnection, kind: CallKind.ValueType, player_ids: Collection[str], *, asked_for: bool = False
) -> set[str]:
    """Returns those whom `place` would call now."""
    return set((await _addresses(db, kind, player_ids, asked_for)).values())


async def _addresses(
    db: AsyncConnection,
    kind: CallKind.ValueType,
    player_ids: Collection[str],
    asked_for: bool,
    cause: str | None = None,
    seconds_between: float = 0,
) -> dict[str, str]:
    """Returns the addresses to call, each with its player."""
    if not player_ids:
        return {}
    between = timedelta(seconds=seconds_between)
    rows = await _REACHABLE.rows(db, ids=list(player_ids), with_cause=cause, between=between)
    return {
        row.id: row.player_id
        for row in rows
        if preference_store.preferences_from(row).allow(
            kind, asked_for=asked_for, counted=row.counted, now=row.now
        )
    }
