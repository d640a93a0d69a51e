"""What the lobby asks of the table service, which plays the matches."""

import time
from collections.abc import Sequence
from contextlib import suppress

from kozel.internal.v1.admin_pb2 import EndTableRequest
from kozel.internal.v1.admin_pb2_grpc import AdminServiceStub
from kozel.internal.v1.table_pb2 import (
    CheckSeatRequest,
    CompareTablesRequest,
    CompareTablesResponse,
    CreateTableFromCopyRequest,
    CreateTableRequest,
    LocateRequest,
    Setup,
)
from kozel.v1.errors_pb2 import ERROR_CODE_MATCH_OVER
from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, TABLE_STATE_PLAYING, Table
from kozel.v1.round_pb2 import Round
from kozel.v1.table_pb2 import STOPPER_TOURNAMENT
from kozel_api.refusal import RefusedError
from kozel_lobby.storage.guard import check_outside_transaction
from kozel_runtime.contracts.table_client import TableClient


class TableService:
    def __init__(self, client: TableClient) -> None:
        self._unguarded = client
        self._has_room_until = 0.0

    @property
    def _client(self) -> TableClient:
        check_outside_transaction("the table service")
        return self._unguarded

    async def check_seat(self, player_id: str) -> None:
        """Raises ALREADY_SEATED for a player in a match, or else SERVER_FULL or MAINTENANCE.

        With no player it checks only for room, which the table service may have vouched for already.
        """
        client, asked_at = self._client, time.monotonic()
        if player_id or asked_at >= self._has_room_until:
            answer = await client.call(
                client.stub.CheckSeat, CheckSeatRequest(player_id=player_id), seconds=2
            )
            self._has_room_until = asked_at + answer.room_for_ms / 1000

    async def create_match(self, setup: Setup) -> Sequence[str]:
        """Starts the match, or returns its players who are in another. It is safe to repeat."""
        request = CreateTableRequest(setup=setup)
        return (await self._client.call(self._client.stub.CreateTable, request, seconds=3)).busy_player_ids

    async def create_match_from_copy(self, setup: Setup, rounds: Sequence[Round]) -> Sequence[str]:
        """Does as `create_match`, for a practice match that begins with these rounds."""
        client, request = self._client, CreateTableFromCopyRequest(setup=setup, rounds=rounds)
        return (await client.call(client.stub.CreateTableFromCopy, request, seconds=3)).busy_player_ids

    async def is_live(self, table_id: str) -> bool:
        """Returns whether a match is running at the table."""
        try:
            await self._locate(table_id)
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_MATCH_OVER:
                raise
            return False
        return True

    async def is_over(self, table: Table) -> bool:
        """Returns whether the table's match has ended, even if its result has not come or has been lost."""
        if table.state == TABLE_STATE_PLAYING:
            with suppress(RefusedError):
                return not await self.is_live(table.id)
        return table.state == TABLE_STATE_FINISHED

    async def compare(self, playing_ids: Sequence[str]) -> CompareTablesResponse:
        request = CompareTablesRequest(playing_ids=playing_ids)
        return await self._client.call(self._client.stub.CompareTables, request, seconds=3)

    async def end_for_tournament(self, table_id: str, awarded_to: int | None) -> None:
        """Ends a match whose game a tournament has decided, for the side `awarded_to` or for neither."""
        await self._end(
            EndTableRequest(table_id=table_id, stopped_by=STOPPER_TOURNAMENT, awarded_to=awarded_to)
        )

    async def abandon(self, table_id: str) -> None:
        """Ends a match as abandoned, if it is still running."""
        try:
            await self._end(EndTableRequest(table_id=table_id))
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_MATCH_OVER:
                raise

    async def _end(self, request: EndTableRequest) -> None:
        async with self._client.replica_at(await self._locate(request.table_id)) as owner:
            await owner.call(AdminServiceStub(owner.channel).EndTable, request, seconds=2)

    async def _locate(self, table_id: str) -> str:
        request = LocateRequest(table_id=table_id)
        return (await self._client.call(self._client.stub.Locate, request, seconds=2)).address
