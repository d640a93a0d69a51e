"""A full table's match: having the table service start it, and hearing how it ended."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.admin_pb2 import EndTableRequest
from kozel.internal.v1.admin_pb2_grpc import AdminServiceStub
from kozel.internal.v1.events_pb2 import MatchResult
from kozel.internal.v1.table_pb2 import CheckSeatRequest, CreateTableRequest, LocateRequest, Setup
from kozel.v1 import lobby_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_MAINTENANCE, ERROR_CODE_MATCH_OVER, ERROR_CODE_SERVER_FULL
from kozel.v1.lobby_pb2 import Table
from kozel.v1.table_pb2 import BOT_REASON_PRACTICE, STOPPER_TOURNAMENT, Seat
from kozel_api.conduct import leavers
from kozel_api.refusal import RefusedError
from kozel_api.times import timestamp
from kozel_lobby import metrics
from kozel_lobby.clubs import calls as club_calls
from kozel_lobby.clubs import ladder
from kozel_lobby.people import invitations, pairs
from kozel_lobby.queue import abandonments
from kozel_lobby.queue import store as queue_store
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating, store
from kozel_lobby.tables.grace import Grace
from kozel_runtime.contracts.table_client import TableClient

_NO_ROOM = (ERROR_CODE_SERVER_FULL, ERROR_CODE_MAINTENANCE)


class Matches:
    def __init__(self, stores: Stores, tables: TableClient, status: QueueStatus, grace: Grace) -> None:
        self._stores = stores
        self._tables = tables
        self._status = status
        self._grace = grace

    async def check_seat(self, player_id: str) -> None:
        """Refuses somebody who is in a match, and everybody while no match can start."""
        await self._tables.call(self._tables.stub.CheckSeat, CheckSeatRequest(player_id=player_id), seconds=2)

    async def is_over(self, table: Table) -> bool:
        """The table service knows it before the result comes, or after a restore."""
        if table.state == lobby_pb2.TABLE_STATE_PLAYING:
            with suppress(RefusedError):
                return not await self._is_live(table.id)
        return table.state == lobby_pb2.TABLE_STATE_FINISHED

    async def start_if_full(self, table: Table) -> Table:
        """The seats are stored whatever comes of this, and the start is tried again until it succeeds."""
        if table.state == lobby_pb2.TABLE_STATE_STARTING:
            with suppress(RefusedError):
                return await self._start(table.id) or table
        return table

    async def start_the_waiting(self) -> None:
        """Those whose start a crash, an outage or a full server has put off."""
        async with self._stores.transaction() as db:
            waiting = await store.starting_table_ids(db)
        for table_id in waiting:
            await self._start(table_id)

    async def end_the_called_off(self) -> None:
        async with self._stores.transaction() as db:
            called_off = await store.sweep_the_called_off(db)
        for table_id, awarded_to in called_off.items():
            # Until its result has come, this is tried again.
            with suppress(RefusedError):
                located = await self._tables.call(
                    self._tables.stub.Locate, LocateRequest(table_id=table_id), seconds=2
                )
                async with self._tables.replica_at(located.address) as owner:
                    await owner.call(
                        AdminServiceStub(owner.channel).EndTable,
                        EndTableRequest(
                            table_id=table_id, stopped_by=STOPPER_TOURNAMENT, awarded_to=awarded_to
                        ),
                        seconds=2,
                    )

    async def finish(self, result: MatchResult) -> None:
        summary = result.summary
        async with self._stores.change() as change:
            table = await store.find_table(change.db, summary.match_id, lock=True)
            if table is None or table.state == lobby_pb2.TABLE_STATE_FINISHED:
                return
            table.state = lobby_pb2.TABLE_STATE_FINISHED
            goats = summary.outcome.goats
            tally = list(table.tally) or [0] * len(summary.score)
            table.tally[:] = [wins + bool(goats and side not in goats) for side, wins in enumerate(tally)]
            await store.save_state(change.db, table)
            if table.club_id:
                await ladder.note_result(change.db, table.club_id, summary)
            was_called_off = table.tournament_id and await store.save_result(change.db, summary)
            if (table.public or table.rated) and not was_called_off:
                await abandonments.note(
                    change.db, table.id, [summary.seats[seat].player.id for seat in leavers(summary)]
                )
            # The start may never have been stored, if the lobby crashed in the middle of it.
            await queue_store.end_check(change.db, table.id)
            tell_of(change, table)

    async def _start(self, table_id: str) -> Table | None:
        async with self._stores.change() as change:
            db = change.db
            table = await store.find_table(db, table_id, lock=True)
            if table is None or table.state != lobby_pb2.TABLE_STATE_STARTING:
                return table
            absent = await self._absent_from(db, table)
            if absent is None:
                return table
            tell_of(change, table)
            await club_calls.tell_the_called(change, table)
            random_seats, ends_at, age = await store.origin_of(db, table_id)
            if absent and random_seats is not None:
                await _return_to_queue(db, table)
                return None
            if absent:
                await stand_up(change, table, absent)
                return table
            request = CreateTableRequest(setup=await _setup_of(db, table, random_seats or [], ends_at))
            try:
                busy = (
                    await self._tables.call(self._tables.stub.CreateTable, request, seconds=3)
                ).busy_player_ids
            except RefusedError as refusal:
                if random_seats is None or refusal.code not in _NO_ROOM:
                    raise
                # By the time that there is room, the four may have gone home.
                await _return_to_queue(db, table)
                return None
            if busy and random_seats is not None:
                await queue_store.fail_check(db, table_id, busy)
                await store.delete_table(db, table_id)
                return None
            if busy:
                await stand_up(change, table, busy)
                return table
            table.state = lobby_pb2.TABLE_STATE_PLAYING
            await store.save_state(db, table)
            await store.give_up_other_seats(db, table)
            await invitations.drop_for_table(change, table_id)
            waits = [age] if random_seats is None else await queue_store.end_check(db, table_id)
            still_queued = await queue_store.queued_among(db, seating.seated_ids(table))
        histogram = metrics.TABLE_WAIT_SECONDS if random_seats is None else metrics.QUEUE_WAIT_SECONDS
        for seconds in () if table.practice else waits:
            histogram.observe(seconds)
        if still_queued:
            # If this is missed, they are found out when they confirm.
            with suppress(RefusedError):
                await self._status.withdraw(still_queued)
        return table

    async def _absent_from(self, db: AsyncConnection, table: Table) -> set[str] | None:
        """Those without whom the match cannot start, or None while they may be on their way back.

        Strangers came to play with people, and nobody should lose a rated match begun without them.
        """
        if table.tournament_id or not (table.public or table.rated):
            return set()
        absent = await self._grace.absent_among(db, seating.seated_ids(table))
        # An earlier try may have started the match, and its answer been lost.
        return set() if absent != set() and await self._is_live(table.id) else absent

    async def _is_live(self, table_id: str) -> bool:
        try:
            await self._tables.call(self._tables.stub.Locate, LocateRequest(table_id=table_id), seconds=2)
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_MATCH_OVER:
                raise
            return False
        return True


def tell_of(change: Change, table: Table) -> None:
    change.news.changed_table_ids.append(table.id)
    change.news.changed_pages.extend(filter(None, [table.club_id]))
    change.news.changed_inboxes.extend(seating.seated_ids(table))


async def save_seating(change: Change, table: Table) -> None:
    """A table at which nobody sits is deleted, unless it is a tournament's."""
    seating.settle_host(table)
    await club_calls.tell_the_called(change, table)
    if table.tournament_id or seating.seated_ids(table):
        await store.save_seating(change.db, table)
    else:
        await invitations.drop_for_table(change, table.id)
        await store.delete_table(change.db, table.id)
    tell_of(change, table)


async def stand_up(change: Change, table: Table, player_ids: Collection[str]) -> None:
    """Their invitations to the table end, but for those to seats that are still kept."""
    awaited = {player.id for player in seating.kept_for(table)}
    seating.stand(table, player_ids)
    still_awaited = {player.id for player in seating.kept_for(table)}
    for player_id in awaited - still_awaited:
        await invitations.drop_for_table(change, table.id, player_id)
    await invitations.drop_from_table(change, table.id, player_ids, but_to=still_awaited)
    change.news.changed_inboxes.extend(player_ids)
    await save_seating(change, table)


async def _return_to_queue(db: AsyncConnection, table: Table) -> None:
    await queue_store.release(db, seating.seated_ids(table))
    await store.delete_table(db, table.id)


async def _setup_of(
    db: AsyncConnection, table: Table, random_seats: list[int], ends_at: datetime | None
) -> Setup:
    seats = [
        Seat(bot=BOT_REASON_PRACTICE)
        if place.bot
        else Seat(player=place.player, random_partner=seat in random_seats)
        for seat, place in enumerate(table.places)
    ]
    for partners in (seats[0::2], seats[1::2]) if table.rules.pairs else ():
        may_be_pair = not any(seat.bot or seat.player.guest or seat.random_partner for seat in partners)
        if may_be_pair and (pair := await pairs.pair_between(db, *(seat.player.id for seat in partners))):
            for seat in partners:
                seat.pair.id, seat.pair.name = pair.id, pair.name
    return Setup(
        table_id=table.id,
        rules=table.rules,
        clock=table.clock,
        practice=table.practice,
        bot_level=table.bot_level,
        rated=table.rated,
        public=table.public,
        seats=seats,
        tournament_id=table.tournament_id,
        ends_at=timestamp(ends_at),
        scores_wanted=table.public or bool(table.club_id),
    )
