import time

from pydantic import SecretStr

from kozel.v1 import lobby_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_PRACTICE_OFF
from kozel.v1.lobby_pb2_grpc import LobbyServiceServicer
from kozel_api.refusal import RefusedError, bad_request
from kozel_lobby.gatherings import Gatherings
from kozel_lobby.ids import table_id_for
from kozel_lobby.seating import seat_of
from kozel_lobby.table_settings import DEFAULT_CLOCK, PRESETS, empty_table
from kozel_runtime.credentials import Tickets
from kozel_runtime.rpc_metadata import Caller, Context, caller_of, signed_in

_LONGEST_REQUEST_ID = 64


class LobbyService(LobbyServiceServicer):
    def __init__(self, gatherings: Gatherings, secret: SecretStr, *, practice_tables: bool) -> None:
        self._gatherings = gatherings
        self._secret = secret
        self._tickets = Tickets(secret)
        self._practice_tables = practice_tables

    async def GetSite(self, request: pb.GetSiteRequest, context: Context) -> pb.GetSiteResponse:
        return pb.GetSiteResponse(
            practice_tables=self._practice_tables, presets=PRESETS, default_clock=DEFAULT_CLOCK
        )

    async def OpenTable(self, request: pb.OpenTableRequest, context: Context) -> pb.OpenTableResponse:
        caller = signed_in(context)
        if request.practice and not self._practice_tables:
            raise RefusedError(ERROR_CODE_PRACTICE_OFF, "this site has no practice tables")
        if len(request.request_id) > _LONGEST_REQUEST_ID:
            raise bad_request(f"request_id has at most {_LONGEST_REQUEST_ID} characters")
        table = empty_table(table_id_for(self._secret, caller.player_id, request.request_id), request)
        return pb.OpenTableResponse(
            table=self._shown(await self._gatherings.open(table, caller.player_id), caller)
        )

    async def GetTable(self, request: pb.GetTableRequest, context: Context) -> pb.GetTableResponse:
        return pb.GetTableResponse(
            table=self._shown(await self._gatherings.find(request.table_id), caller_of(context))
        )

    async def TakeSeat(self, request: pb.TakeSeatRequest, context: Context) -> pb.TakeSeatResponse:
        caller = signed_in(context)
        table = await self._gatherings.take_seat(request.table_id, caller.player_id, request.seat)
        return pb.TakeSeatResponse(table=self._shown(table, caller))

    async def LeaveSeat(self, request: pb.LeaveSeatRequest, context: Context) -> pb.LeaveSeatResponse:
        await self._gatherings.leave_seat(request.table_id, signed_in(context).player_id)
        return pb.LeaveSeatResponse()

    async def ListMyTables(
        self, request: pb.ListMyTablesRequest, context: Context
    ) -> pb.ListMyTablesResponse:
        caller = signed_in(context)
        tables = await self._gatherings.of_player(caller.player_id)
        return pb.ListMyTablesResponse(tables=(self._shown(table, caller) for table in tables))

    def _shown(self, table: pb.Table, caller: Caller) -> pb.Table:
        seat = seat_of(table, caller.player_id)
        if seat is not None:
            table.your_seat = seat
            if table.state == pb.TABLE_STATE_PLAYING:
                table.ticket = self._tickets.issue(
                    table.id, seat, caller.player_id, caller.session, time.time()
                )
        return table
