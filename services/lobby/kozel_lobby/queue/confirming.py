"""Confirming a ready check. Confirmations that come together share one transaction."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_SEATED
from kozel.v1.lobby_pb2 import Table
from kozel_api.refusal import RefusedError
from kozel_lobby.accounts import store as accounts
from kozel_lobby.calls import outbox
from kozel_lobby.queue import check_store, store
from kozel_lobby.queue.call_words import topic_of
from kozel_lobby.queue.seat_checks import seat_refusals
from kozel_lobby.queue.status import LARGE_BATCH, drop
from kozel_lobby.queue.store import QueueEntry
from kozel_lobby.storage.batches import Batcher
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating
from kozel_lobby.tables.matches import Matches
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.seat_store import add_table
from kozel_lobby.tables.settings import standard_table
from kozel_lobby.tables.table_service import TableService


class _Confirmation(NamedTuple):
    player_id: str
    check_id: str


class QueueConfirmations:
    def __init__(self, stores: Stores, matches: Matches, table_service: TableService) -> None:
        self._stores = stores
        self._matches = matches
        self._table_service = table_service
        self._batcher: Batcher[_Confirmation, Table | None] = Batcher(self._confirm_all)

    async def confirm(self, player_id: str, check_id: str) -> None:
        """Confirms a ready check, and starts the match if the player is the fourth of a plain one."""
        if table := await self._batcher.submit(_Confirmation(player_id, check_id)):
            await self._matches.start_if_full(table)

    async def _confirm_all(self, given: Sequence[_Confirmation]) -> list[Table | RefusedError | None]:
        """Stores the confirmations. The new table of a completed check is returned to one of its players."""
        player_ids = {one.player_id for one in given}
        with suppress(RefusedError):
            await self._stores.presence.note(player_ids)
        seated = await self._seated_elsewhere(given)
        async with self._stores.change() as change:
            db = change.db
            await store.lock(db)
            linked = await store.entries_linked_to(db, player_ids)
            awaited = {(one.player_id, one.check_id) for one in linked if not one.confirmed}
            refusals = {one: refusal for one, refusal in seated.items() if one in awaited}
            await drop(change, linked, [one.player_id for one in refusals])
            broken = {one.check_id for one in refusals}
            accepted = {one for one in given if one in awaited and one.check_id not in broken}
            await store.confirm(db, [one.player_id for one in accepted])

            plain = {(one.player_id, one.check_id) for one in linked}
            refusals |= await _confirm_others(change, [one for one in given if one not in plain], seated)

            fours = _by_check(linked, {one.check_id for one in accepted})
            still_open = {check_id for _, check_id in awaited - accepted}
            full = {check_id: four for check_id, four in fours.items() if check_id not in still_open}
            new_tables = await _add_tables(db, full)
            # The players of a full check hear of its match's start, or of its failure.
            if len(accepted) < LARGE_BATCH:
                for check_id in fours.keys() & still_open:
                    change.notice.changed_inboxes.extend(one.player_id for one in fours[check_id])
        return [new_tables.pop(one.check_id, None) if one in accepted else refusals.get(one) for one in given]

    async def _seated_elsewhere(self, given: Sequence[_Confirmation]) -> dict[_Confirmation, RefusedError]:
        # A player in this check's own match has repeated a request. Any other refusal is left to the start.
        refusals = await seat_refusals(self._stores, self._table_service, {one.player_id for one in given})
        return {
            one: refusal
            for one in given
            if (refusal := refusals.get(one.player_id))
            and refusal.code == ERROR_CODE_ALREADY_SEATED
            and refusal.error.table_id != one.check_id
        }


async def _confirm_others(
    change: Change, given: Sequence[_Confirmation], seated: dict[_Confirmation, RefusedError]
) -> dict[_Confirmation, RefusedError]:
    """Stores confirmations of checks that are not plain, which the next pass acts on. Returns refusals."""
    confirmed = await check_store.confirm(change.db, [one for one in given if one not in seated])
    for member in confirmed:
        if member.called:
            await outbox.withdraw(change.db, topic_of(member.check_id), [member.player_id])
    if len(confirmed) < LARGE_BATCH:
        change.notice.changed_inboxes.extend(
            await check_store.member_ids(change.db, {member.check_id for member in confirmed})
        )
    return {one: seated[one] for one in given if one in seated and await check_store.decline(change.db, *one)}


def _by_check(entries: Sequence[QueueEntry], check_ids: Collection[str]) -> dict[str, list[QueueEntry]]:
    """Returns the players of each of these ready checks, by seat."""
    fours = defaultdict(list)
    for one in sorted(entries, key=lambda one: one.seat or 0):
        if one.check_id and one.check_id in check_ids:
            fours[one.check_id].append(one)
    return fours


async def _add_tables(db: AsyncConnection, fours: dict[str, list[QueueEntry]]) -> dict[str, Table]:
    if not fours:
        return {}
    players = await accounts.find_players(db, [one.player_id for four in fours.values() for one in four])
    added = {}
    for table_id, four in fours.items():
        added[table_id] = table = standard_table(table_id, four[0].variant, rated=four[0].rated)
        for seat, one in enumerate(four):
            seating.sit(table, players[one.player_id], seat)
        random_seats = [seat for seat, one in enumerate(four) if not one.pair_id]
        await add_table(db, table, Origin.QUEUE, random_seats=random_seats)
    return added
