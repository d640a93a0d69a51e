from collections.abc import Callable

from kozel.v1 import lobby_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_PRACTICE_OFF
from kozel.v1.plan_pb2 import Evening
from kozel_api.refusal import RefusedError
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.tables.hall import HallView
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.play_on import PlayOn
from kozel_lobby.tables.settings import DEFAULT_CLOCK, PRESETS, empty_table
from kozel_lobby.tables.views import TableViews
from kozel_runtime.rpc.metadata import Context, caller_of, signed_in


class LobbyService:
    """The methods of LobbyService, except GetInbox."""

    def __init__(
        self,
        open_tables: OpenTables,
        play_on: PlayOn,
        views: TableViews,
        hall: HallView,
        ids: RequestIds,
        *,
        practice_tables: bool,
        evening: Callable[[], Evening | None],
    ) -> None:
        self._open_tables = open_tables
        self._play_on = play_on
        self._views = views
        self._hall = hall
        self._ids = ids
        self._practice_tables = practice_tables
        self._evening = evening

    async def GetSite(self, request: pb.GetSiteRequest, context: Context) -> pb.GetSiteResponse:
        return pb.GetSiteResponse(
            practice_tables=self._practice_tables,
            presets=PRESETS,
            default_clock=DEFAULT_CLOCK,
            evening=self._evening(),
        )

    async def OpenTable(self, request: pb.OpenTableRequest, context: Context) -> pb.OpenTableResponse:
        caller = signed_in(context)
        self._check_practice(request.practice)
        table = empty_table(self._ids.of_table(caller.player_id, request.request_id), request)
        table = await self._open_tables.open(table, caller.player_id, request.pair_id)
        return pb.OpenTableResponse(table=await self._views.show(table, caller))

    async def GetTable(self, request: pb.GetTableRequest, context: Context) -> pb.GetTableResponse:
        caller = caller_of(context)
        table = await self._open_tables.find(request.table_id, caller.player_id)
        return pb.GetTableResponse(table=await self._views.show(table, caller))

    async def TakeSeat(self, request: pb.TakeSeatRequest, context: Context) -> pb.TakeSeatResponse:
        caller = signed_in(context)
        table = await self._open_tables.take_seat(
            request.table_id, caller.player_id, request.seat, pair_id=request.pair_id
        )
        return pb.TakeSeatResponse(table=await self._views.show(table, caller))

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
        return pb.ListMyTablesResponse(tables=await self._views.show_all(tables, caller))

    async def PlayAgain(self, request: pb.PlayAgainRequest, context: Context) -> pb.PlayAgainResponse:
        caller = signed_in(context)
        finished = await self._open_tables.find(request.table_id)
        self._check_practice(finished.practice)
        table = await self._open_tables.play_again(finished, caller.player_id)
        return pb.PlayAgainResponse(table=await self._views.show(table, caller))

    async def PlayOn(self, request: pb.PlayOnRequest, context: Context) -> pb.PlayOnResponse:
        caller = signed_in(context)
        self._check_practice(is_practice=True)
        table_id = self._ids.of_table(caller.player_id, request.request_id, purpose="play-on")
        table = await self._play_on.start(table_id, caller.player_id, request)
        return pb.PlayOnResponse(table=await self._views.show(table, caller))

    async def GetHall(self, request: pb.GetHallRequest, context: Context) -> pb.GetHallResponse:
        return pb.GetHallResponse(hall=await self._hall.get())

    def _check_practice(self, is_practice: bool) -> None:
        if is_practice and not self._practice_tables:
            raise RefusedError(ERROR_CODE_PRACTICE_OFF, "this site has no practice tables")
