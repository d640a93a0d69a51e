"""A place in the queue: how it is shown, and how it is lost."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from cachetools import TTLCache
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import QueueLength
from kozel.v1.queue_pb2 import WAIT_NOTE_KIND_PARTNER_LEFT, QueuePlace, ReadyCheck
from kozel_api.refusal import RefusedError
from kozel_lobby.people import pairs, partner_calls, relationships
from kozel_lobby.queue import call_requests, check_views, store
from kozel_lobby.queue.counts import PoolCounts, count_to_proto, small_game_offer
from kozel_lobby.queue.pool.census import Census
from kozel_lobby.queue.pool.model import games_of
from kozel_lobby.queue.pool.small_games import OFFER_AFTER_SECONDS
from kozel_lobby.queue.store import QueueEntry
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import notes
from kozel_lobby.tables.notes import Note

# A batch this large sends only the hints that somebody must act on, since each costs its reader two calls.
LARGE_BATCH = 5
_SHORT_QUEUE = 100


class QueueStatus:
    def __init__(self, stores: Stores, counts: PoolCounts, time_scale: float) -> None:
        self._stores = stores
        self._counts = counts
        self._scale = time_scale
        self._lengths: TTLCache[None, list[QueueLength]] = TTLCache(maxsize=1, ttl=1)

    async def place_of(self, player_id: str) -> QueuePlace | None:
        async with self._stores.connection() as db:
            row = await store.place_row(db, player_id)
        return await self.shown(row) if row else None

    async def shown(self, row: Sequence[Any]) -> QueuePlace:
        """Returns the place for a row of `store.PLACE`."""
        me, (confirmations, is_member) = QueueEntry(*row[:-2]), row[-2:]
        async with self._stores.connection() as db:
            place = await _place_of(db, me, confirmations, await self._queue_lengths(db, me))
            if is_member and not me.check_id and (check := await check_views.for_member(db, me.player_id)):
                place.ready_check.CopyFrom(check)
        if not place.HasField("ready_check"):
            with suppress(RefusedError):
                self._add_others(place, me, await self._counts.census())
        return place

    def _add_others(self, place: QueuePlace, me: QueueEntry, census: Census) -> None:
        games = games_of(me.variant, me.rated, me.any_game, me.accept_casual)
        party = [player.id for player in place.pair.players] or [me.player_id]
        place.others.CopyFrom(count_to_proto(census.others(games, party)))
        may_be_offered = me.waited >= OFFER_AFTER_SECONDS * self._scale and not me.small_game_declined
        if may_be_offered and not me.playing_at:
            offer = small_game_offer(census, me.player_id, me.small_game_at is not None)
            if offer:
                place.small_game.CopyFrom(offer)

    async def _queue_lengths(self, db: AsyncConnection, me: QueueEntry) -> list[QueueLength]:
        """Returns the queues' lengths. They may be a second old in a long queue or a ready check."""
        lengths = self._lengths.get(None)
        if lengths is None or (not me.check_id and sum(one.players for one in lengths) <= _SHORT_QUEUE):
            lengths = self._lengths[None] = await store.lengths(db)
        return lengths

    async def withdraw(self, player_ids: Collection[str], *, pair_id: str | None = None) -> None:
        """Takes the players out of the queue; with a `pair_id`, only if they wait as that pair."""
        async with self._stores.change() as change:
            await store.lock(change.db)
            linked = await store.entries_linked_to(change.db, player_ids)
            going = [
                one.player_id
                for one in linked
                if one.player_id in player_ids and pair_id in (None, one.pair_id)
            ]
            await drop(change, linked, going)


def open_checks(linked: Sequence[QueueEntry]) -> set[str]:
    """Returns the ready checks that somebody has yet to confirm. The others cannot be called off."""
    return {one.check_id for one in linked if one.check_id and not one.confirmed}


async def drop(change: Change, linked: Sequence[QueueEntry], player_ids: Collection[str]) -> None:
    """Removes the players and their partners. Others in a ready check with them keep their places."""
    unsettled = {None, *open_checks(linked)}
    named = [one for one in linked if one.player_id in player_ids and one.check_id in unsettled]
    parties = {one.party_id for one in named}
    broken = {one.check_id for one in named if one.check_id}
    going = {one.player_id for one in linked if one.party_id in parties}
    staying = {one.player_id for one in linked if one.check_id in broken} - going
    await store.remove(change.db, going)
    await store.release(change.db, staying)
    paired = [one for one in linked if one.pair_id and one.player_id in going]
    await partner_calls.withdraw_from_queue(change.db, [one.player_id for one in paired])
    change.notice.changed_inboxes.extend(going | staying)
    # A partner who has closed the page would otherwise wait for a call that cannot come.
    partner_ids = [one.player_id for one in paired if one.call_until and one.player_id not in player_ids]
    await notes.add(change, [Note(partner_id, WAIT_NOTE_KIND_PARTNER_LEFT) for partner_id in partner_ids])


async def _place_of(
    db: AsyncConnection, me: QueueEntry, confirmations: int, lengths: Sequence[QueueLength]
) -> QueuePlace:
    counted = sum(
        length.players for length in lengths if (length.variant, length.rated) == (me.variant, me.rated)
    )
    pair = (await pairs.get_pair(db, me.pair_id)).pair if me.pair_id else None
    # Only friends see each other online, so a partner who is not one is counted whether online or not.
    partner_offline = bool(
        pair
        and not (me.online or me.idle or me.playing_at)
        and await relationships.are_friends(db, *(player.id for player in pair.players))
    )
    is_counted = me.online and not me.check_id
    together = 4 if me.check_id else 2 if me.pair_id else 1
    place = QueuePlace(
        variant=me.variant,
        rated=me.rated,
        pair=pair,
        waited_seconds=int(max(me.waited, 0)),
        waiting=counted + (0 if is_counted else together - partner_offline),
        partner_offline=partner_offline,
        started_by_partner=me.started_by not in (None, me.player_id),
        any_game=me.any_game,
        accept_casual=me.accept_casual,
        call=await call_requests.in_queue(db, me),
        playing_table_id=me.playing_at or "",
    )
    if me.check_id:
        place.ready_check.CopyFrom(
            ReadyCheck(
                id=me.check_id,
                ms_left=max(0, round(-1000 * (me.overdue or 0))),
                confirmed=confirmations,
                you_confirmed=me.confirmed,
                seats=4,
                variant=me.variant,
                rated=me.rated,
            )
        )
    return place
