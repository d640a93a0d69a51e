"""Joining the queue, and leaving it. Joins that come together share one transaction."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import errors_pb2 as errors
from kozel.v1 import queue_pb2 as pb
from kozel_api.refusal import RefusedError
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.person import Person
from kozel_lobby.people import pairs, partner_calls
from kozel_lobby.queue import abandonments, store
from kozel_lobby.queue.seat_checks import seat_refusals
from kozel_lobby.queue.status import LARGE_BATCH, drop, open_checks
from kozel_lobby.queue.store import Newcomers, QueueEntry, Search
from kozel_lobby.storage import requests
from kozel_lobby.storage.batches import Batcher
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables.settings import standard_rules
from kozel_lobby.tables.table_service import TableService

JOINS = RateLimit("joins and leaves of the queue", 60, 60)


class _Join(NamedTuple):
    search: Search
    request_id: str


class _Players(NamedTuple):
    """What decides whether the players of a batch may join, by their ids."""

    people: Mapping[str, Person]
    # How long each must still wait, for having abandoned matches.
    seconds_to_wait: Mapping[str, int]
    seat_refusals: Mapping[str, RefusedError]


class QueueJoins:
    def __init__(
        self,
        stores: Stores,
        table_service: TableService,
        rating: RatingClient,
        ids: RequestIds,
        time_scale: float,
    ) -> None:
        self._stores = stores
        self._table_service = table_service
        self._rating = rating
        self._ids = ids
        self._scale = time_scale
        self._batcher: Batcher[_Join, None] = Batcher(self._join_all)

    async def join(self, player_id: str, request: pb.JoinQueueRequest) -> None:
        variant = standard_rules(request.variant or "kozel").variant
        request_id = self._ids.of("queue", player_id, request.request_id)
        await self._stores.rate_limits.spend(JOINS, player_id)
        party: tuple[str, ...] = (player_id,)
        if request.pair_id:
            async with self._stores.connection() as db:
                pair = (await pairs.get_pair(db, request.pair_id)).pair
            party += tuple(one.id for one in pair.players if one.id != player_id)
        accept_casual = request.rated and request.accept_casual
        search = Search(
            party, request.pair_id or None, variant, request.rated, request.any_game, accept_casual
        )
        await self._batcher.submit(_Join(search, request_id))

    async def leave(self, player_id: str, request_id: str) -> None:
        await self._stores.rate_limits.spend(JOINS, player_id)
        async with self._stores.change() as change:
            await store.lock(change.db)
            await requests.spend(change.db, self._ids.of("queue", player_id, request_id))
            if await requests.spend(change.db, self._ids.of("unqueue", player_id, request_id)):
                await drop(change, await store.entries_linked_to(change.db, [player_id]), [player_id])

    async def _join_all(self, joins: Sequence[_Join]) -> list[RefusedError | None]:
        searches = [join.search for join in joins]
        player_ids = {player_id for search in searches for player_id in search.party}
        refusals, points, online = await asyncio.gather(
            seat_refusals(self._stores, self._table_service, player_ids),
            self._points_of(searches),
            self._online(searches),
        )
        outcomes: list[RefusedError | None] = []
        async with self._stores.change() as change:
            db = change.db
            await store.lock(db)
            spent = await requests.spent_among(db, [join.request_id for join in joins])
            players = _Players(
                await accounts.find_people(db, player_ids), await self._waits(db, player_ids), refusals
            )
            queued, newcomers = set(await store.queued_among(db, player_ids)), Newcomers(points, online)
            handled: set[str] = set()
            is_large_batch = len(joins) >= LARGE_BATCH
            for search, request_id in joins:
                try:
                    if request_id not in spent and request_id not in handled:
                        await _check_may_join(db, search, players)
                        if queued.isdisjoint(search.party) or await _replace_earlier(
                            change, search, newcomers
                        ):
                            newcomers.add(search)
                            queued.update(search.party)
                            for partner_id in set(search.party[1:]) - online:
                                caller = players.people[search.party[0]].player
                                await partner_calls.call_to_queue(change, caller, partner_id)
                            # The caller has the answer, so their hint is only for their other tabs.
                            change.notice.changed_inboxes.extend(
                                search.party[1:] if is_large_batch else search.party
                            )
                        handled.add(request_id)
                    outcomes.append(None)
                except RefusedError as refusal:
                    outcomes.append(refusal)
            await newcomers.store(db)
            await requests.spend_all(db, handled)
        return outcomes

    async def _points_of(self, searches: Sequence[Search]) -> dict[tuple[str, str], int]:
        """Returns points by variant and by player or pair."""
        subjects = defaultdict(set)
        for search in searches:
            subjects[search.variant].add(search.subject_id)
        found = await asyncio.gather(
            *(self._rating.points_of(list(ids), variant) for variant, ids in subjects.items())
        )
        return {
            (variant, subject_id): points
            for variant, by_subject in zip(subjects, found, strict=True)
            for subject_id, points in by_subject.items()
        }

    async def _online(self, searches: Sequence[Search]) -> set[str]:
        """Notes that the callers are online, and returns them with those of their partners who are."""
        callers = {search.party[0] for search in searches}
        await self._stores.presence.note(callers)
        partners = {partner for search in searches for partner in search.party[1:]}
        return callers | await self._stores.presence.online(partners)

    async def _waits(self, db: AsyncConnection, player_ids: set[str]) -> dict[str, int]:
        return {
            player_id: ceil(abandonments.wait_left(seconds_ago, self._scale))
            for player_id, seconds_ago in (await abandonments.seconds_since_each(db, player_ids)).items()
        }


async def _check_may_join(db: AsyncConnection, search: Search, players: _Players) -> None:
    """Raises a refusal if the caller or their partner may not join."""
    me = players.people.get(search.party[0])
    if me is None or not me.name:
        raise RefusedError(errors.ERROR_CODE_NOT_SIGNED_IN, "the account is deleted")
    me.check_not_banned()
    if search.rated:
        me.check_account()
    if wait := players.seconds_to_wait.get(me.id):
        message = "this player has left several matches, and must wait"
        raise RefusedError(errors.ERROR_CODE_LEFT_TOO_OFTEN, message, wait_seconds=wait)
    if search.pair_id:
        partner = await pairs.playing_partner(db, search.pair_id, me.id)
        if wait := players.seconds_to_wait.get(partner.id):
            raise _partner_busy(reason="partner_must_wait", wait_seconds=wait)
    for player_id in search.party:
        if refusal := players.seat_refusals.get(player_id):
            is_partners = player_id != me.id and refusal.code == errors.ERROR_CODE_ALREADY_SEATED
            raise _partner_busy(reason="partner_playing") if is_partners else refusal


async def _replace_earlier(change: Change, search: Search, newcomers: Newcomers) -> bool:
    """Takes the party out of their earlier searches, or returns False if the caller's is to stay."""
    # An earlier search may be in this same batch, and not stored yet.
    await newcomers.store(change.db)
    linked = await store.entries_linked_to(change.db, search.party)
    if not _replaces(search, linked):
        return False
    await drop(change, linked, search.party)
    return True


def _replaces(search: Search, linked: Sequence[QueueEntry]) -> bool:
    """Says whether the search takes the place of the party's entries. Raises PARTNER_BUSY."""
    for one in linked:
        theirs = Search(search.party, one.pair_id, one.variant, one.rated, one.any_game, one.accept_casual)
        is_same = theirs == search and not one.playing_at
        is_starting = one.check_id and one.check_id not in open_checks(linked)
        if one.player_id == search.party[0] and (is_same or is_starting):
            return False
    for partner in (one for one in linked if one.player_id in search.party[1:]):
        if partner.check_id:
            raise _partner_busy(reason="partner_confirming")
        if partner.pair_id not in (None, search.pair_id):
            raise _partner_busy(reason="partner_in_other_pair")
    return True


def _partner_busy(*, reason: str, wait_seconds: int = 0) -> RefusedError:
    return RefusedError(
        errors.ERROR_CODE_PARTNER_BUSY,
        "the partner cannot play just now",
        reason=reason,
        wait_seconds=wait_seconds,
    )
