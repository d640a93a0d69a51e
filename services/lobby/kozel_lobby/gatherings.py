"""Tables from opening to the end of their match, as the lobby sees them."""

from contextlib import suppress
from datetime import timedelta

from prometheus_client import Histogram
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.internal.v1.table_pb2 import CheckSeatRequest, CreateTableRequest, LocateRequest
from kozel.v1 import lobby_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_MATCH_OVER, ERROR_CODE_TOO_MANY_TABLES
from kozel.v1.lobby_pb2 import Table
from kozel_api.refusal import RefusedError, not_found
from kozel_lobby import player_store, seating, table_store
from kozel_lobby.notices import Notices
from kozel_runtime.credentials import is_table_id
from kozel_runtime.database import Database
from kozel_runtime.tables import Tables

MAX_OPEN_TABLES = 5
GATHERING_LIFE = timedelta(hours=24)
QUEUE_WAIT = Histogram(
    "kozel_queue_wait_seconds",
    "From opening a table for people to the start of its match.",
    buckets=(1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600),
)


class Gatherings:
    def __init__(self, database: Database, tables: Tables, notices: Notices) -> None:
        self._database = database
        self._tables = tables
        self._notices = notices

    async def find(self, table_id: str) -> Table:
        async with self._database.transaction() as db:
            return await _existing(db, table_id)

    async def of_player(self, player_id: str) -> list[Table]:
        async with self._database.transaction() as db:
            tables = await table_store.unfinished_tables_of(db, player_id)
        return [table for table in tables if await self._is_open(table)]

    async def open(self, table: Table, player_id: str) -> Table:
        async with self._database.transaction() as db:
            player = await player_store.lock_player(db, player_id)
            if opened_before := await table_store.find_table(db, table.id):
                return opened_before
            await self._check_free_to_sit(db, player_id)
            seating.sit(table, player, 0)
            await table_store.add_table(db, table)
            await table_store.save_seating(db, table)
        return await self._after_seating(table)

    async def take_seat(self, table_id: str, player_id: str, seat: int) -> Table:
        async with self._database.transaction() as db:
            player = await player_store.lock_player(db, player_id)
            table = await _existing(db, table_id, lock=True)
            is_newcomer = seating.seat_of(table, player_id) is None
            seating.sit(table, player, seat)
            if is_newcomer:
                await self._check_free_to_sit(db, player_id)
            await table_store.save_seating(db, table)
        return await self._after_seating(table)

    async def leave_seat(self, table_id: str, player_id: str) -> None:
        async with self._database.transaction() as db:
            table = await _existing(db, table_id, lock=True)
            seating.check_gathering(table)
            seating.stand(table, [player_id])
            await table_store.save_seating(db, table)
        await self._notices.table_changed(table_id)

    async def finish(self, result: MatchResult) -> None:
        async with self._database.transaction() as db:
            await table_store.set_state(db, result.summary.match_id, lobby_pb2.TABLE_STATE_FINISHED)
        await self._notices.table_changed(result.summary.match_id)

    async def start_the_waiting(self) -> None:
        """Those whose start a crash, an outage or a full server has put off."""
        async with self._database.transaction() as db:
            waiting = await table_store.starting_table_ids(db)
        for table_id in waiting:
            await self._start(table_id)
            await self._notices.table_changed(table_id)

    async def close_the_stale(self) -> None:
        async with self._database.transaction() as db:
            closed = await table_store.delete_gathering_older_than(db, GATHERING_LIFE)
        for table_id in closed:
            await self._notices.table_changed(table_id)

    async def _check_free_to_sit(self, db: AsyncConnection, player_id: str) -> None:
        await self._tables.call(self._tables.stub.CheckSeat, CheckSeatRequest(player_id=player_id), seconds=2)
        tables = await table_store.unfinished_tables_of(db, player_id)
        if (
            len(tables) >= MAX_OPEN_TABLES
            and sum([await self._is_open(table) for table in tables]) >= MAX_OPEN_TABLES
        ):
            message = f"a player may have {MAX_OPEN_TABLES} tables, waiting or left unfinished"
            raise RefusedError(ERROR_CODE_TOO_MANY_TABLES, message)

    async def _is_open(self, table: Table) -> bool:
        """The table service knows that a match is over before its result comes, or after a restore."""
        if table.state == lobby_pb2.TABLE_STATE_PLAYING:
            try:
                await self._tables.call(self._tables.stub.Locate, LocateRequest(table_id=table.id), seconds=2)
            except RefusedError as refusal:
                return refusal.code != ERROR_CODE_MATCH_OVER
        return True

    async def _after_seating(self, table: Table) -> Table:
        if table.state == lobby_pb2.TABLE_STATE_STARTING:
            # The seat is stored whatever comes of this, and the start is tried again until it succeeds.
            with suppress(RefusedError):
                table = await self._start(table.id) or table
        await self._notices.table_changed(table.id)
        return table

    async def _start(self, table_id: str) -> Table | None:
        async with self._database.transaction() as db:
            table = await table_store.find_table(db, table_id, lock=True)
            if table is None or table.state != lobby_pb2.TABLE_STATE_STARTING:
                return table
            request = CreateTableRequest(setup=seating.setup_of(table))
            created = await self._tables.call(self._tables.stub.CreateTable, request, seconds=3)
            if created.busy_player_ids:
                seating.stand(table, created.busy_player_ids)
                await table_store.save_seating(db, table)
            else:
                table.state = lobby_pb2.TABLE_STATE_PLAYING
                await table_store.set_state(db, table_id, table.state)
                if not table.practice:
                    QUEUE_WAIT.observe(await table_store.seconds_since_opening(db, table_id))
            return table


async def _existing(db: AsyncConnection, table_id: str, *, lock: bool = False) -> Table:
    table = await table_store.find_table(db, table_id, lock=lock) if is_table_id(table_id) else None
    if table is None:
        raise not_found("table")
    return table
