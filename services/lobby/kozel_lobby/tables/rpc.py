import time
from contextlib import suppress

from pydantic import SecretStr

from kozel.v1 import lobby_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_PRACTICE_OFF
from kozel.v1.lobby_pb2_grpc import LobbyServiceServicer
from kozel_api.refusal import RefusedError
from kozel_lobby.clubs import calls as club_calls
from kozel_lobby.clubs.applicants import applicants_for
from kozel_lobby.clubs.club_tables import hide_unlisted_clubs
from kozel_lobby.moderation import unread
from kozel_lobby.people import invitations
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.hall import HallView
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.seating import seat_of
from kozel_lobby.tables.settings import DEFAULT_CLOCK, PRESETS, empty_table
from kozel_lobby.tournaments import store as tournaments
from kozel_runtime.contracts.credentials import Tickets
from kozel_runtime.rpc.metadata import Caller, Context, caller_of, signed_in


class LobbyService(LobbyServiceServicer):
    def __init__(
        self,
        stores: Stores,
        open_tables: OpenTables,
        status: QueueStatus,
        secret: SecretStr,
        *,
        practice_tables: bool,
    ) -> None:
        self._stores = stores
        self._open_tables = open_tables
        self._status = status
        self._hall = HallView(stores)
        self._ids = RequestIds(secret)
        self._tickets = Tickets(secret)
        self._practice_tables = practice_tables

    async def GetSite(self, request: pb.GetSiteRequest, context: Context) -> pb.GetSiteResponse:
        return pb.GetSiteResponse(
            practice_tables=self._practice_tables, presets=PRESETS, default_clock=DEFAULT_CLOCK
        )

    async def OpenTable(self, request: pb.OpenTableRequest, context: Context) -> pb.OpenTableResponse:
        caller = signed_in(context)
        self._check_practice(request.practice)
        table = empty_table(self._ids.of_table(caller.player_id, request.request_id), request)
        return pb.OpenTableResponse(
            table=await self._shown(
                await self._open_tables.open(table, caller.player_id, request.pair_id), caller
            )
        )

    async def GetTable(self, request: pb.GetTableRequest, context: Context) -> pb.GetTableResponse:
        caller = caller_of(context)
        table = await self._open_tables.find(request.table_id, caller.player_id)
        return pb.GetTableResponse(table=await self._shown(table, caller))

    async def TakeSeat(self, request: pb.TakeSeatRequest, context: Context) -> pb.TakeSeatResponse:
        caller = signed_in(context)
        table = await self._open_tables.take_seat(
            request.table_id, caller.player_id, request.seat, pair_id=request.pair_id
        )
        return pb.TakeSeatResponse(table=await self._shown(table, caller))

    async def LeaveSeat(self, request: pb.LeaveSeatRequest, context: Context) -> pb.LeaveSeatResponse:
        await self._open_tables.leave_seat(request.table_id, signed_in(context).player_id)
        return pb.LeaveSeatResponse()

    async def FreeSeat(self, request: pb.FreeSeatRequest, context: Context) -> pb.FreeSeatResponse:
        await self._open_tables.free_seat(request.table_id, signed_in(context).player_id, request.player_id)
        return pb.FreeSeatResponse()

    async def ListMyTables(
        self, request: pb.ListMyTablesRequest, context: Context
    ) -> pb.ListMyTablesResponse:
        caller = signed_in(context)
        tables = await self._open_tables.of_player(caller.player_id)
        return pb.ListMyTablesResponse(tables=await self._all_shown(tables, caller))

    async def PlayAgain(self, request: pb.PlayAgainRequest, context: Context) -> pb.PlayAgainResponse:
        caller = signed_in(context)
        self._check_practice((await self._open_tables.find(request.table_id)).practice)
        table = await self._open_tables.play_again(request.table_id, caller.player_id)
        return pb.PlayAgainResponse(table=await self._shown(table, caller))

    async def GetHall(self, request: pb.GetHallRequest, context: Context) -> pb.GetHallResponse:
        return pb.GetHallResponse(hall=await self._hall.get())

    async def GetInbox(self, request: pb.GetInboxRequest, context: Context) -> pb.GetInboxResponse:
        caller = signed_in(context)
        with suppress(RefusedError):
            await self._stores.presence.note([caller.player_id])
        # Before the tables, so that a match which starts meanwhile is in one or the other.
        place = await self._status.place_of(caller.player_id)
        tables = await self._open_tables.of_player(caller.player_id)
        if place and any(table.id == place.ready_check.id for table in tables):
            place = None
        shown = await self._all_shown(tables, caller)
        async with self._stores.transaction() as db:
            return pb.GetInboxResponse(
                queue=place,
                invitations=await invitations.sent_to(db, caller.player_id),
                tables=shown,
                tournament_calls=await tournaments.calls_for(db, caller.player_id),
                club_calls=await club_calls.calls_for(db, caller.player_id),
                club_applicants=await applicants_for(db, caller.player_id),
                has_sanctions=await unread.any_unread(db, caller.player_id),
            )

    def _check_practice(self, is_practice: bool) -> None:
        if is_practice and not self._practice_tables:
            raise RefusedError(ERROR_CODE_PRACTICE_OFF, "this site has no practice tables")

    async def _shown(self, table: pb.Table, caller: Caller) -> pb.Table:
        return (await self._all_shown([table], caller))[0]

    async def _all_shown(self, tables: list[pb.Table], caller: Caller) -> list[pb.Table]:
        if any(table.club_id for table in tables):
            async with self._stores.transaction() as db:
                await hide_unlisted_clubs(db, tables, caller.player_id)
        for table in tables:
            seat = seat_of(table, caller.player_id)
            if seat is not None:
                table.your_seat = seat
                if table.state == pb.TABLE_STATE_PLAYING:
                    table.ticket = self._tickets.issue(
                        table.id, seat, caller.player_id, caller.session, time.time()
                    )
        return tables
