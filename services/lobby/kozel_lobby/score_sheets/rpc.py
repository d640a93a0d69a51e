from kozel.v1 import score_sheet_pb2 as pb
from kozel.v1.score_sheet_pb2_grpc import ScoreSheetServiceServicer
from kozel_api.refusal import bad_request
from kozel_lobby.score_sheets import codes, store, table_actions, table_games
from kozel_lobby.score_sheets.codes import MAX_TABLES, RealTable
from kozel_lobby.storage import requests
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import organisers
from kozel_lobby.tournaments.pages import TournamentPages
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_runtime.rpc.metadata import Context, signed_in

# Changes are counted by code, since a whole hall has one address. A replaced code starts a new count.
SHEET_CHANGES = RateLimit("changes of a score sheet", 60, 60)
CODE_LISTS = RateLimit("lists of table codes", 120, 600)


class ScoreSheetService(ScoreSheetServiceServicer):
    def __init__(
        self, stores: Stores, updater: TournamentUpdater, pages: TournamentPages, ids: RequestIds
    ) -> None:
        self._stores = stores
        self._updater = updater
        self._pages = pages
        self._ids = ids

    async def ListTableCodes(
        self, request: pb.ListTableCodesRequest, context: Context
    ) -> pb.ListTableCodesResponse:
        player_id = signed_in(context).player_id
        if request.tables > MAX_TABLES:
            raise bad_request(f"a tournament has at most {MAX_TABLES} tables")
        await self._stores.rate_limits.spend(CODE_LISTS, player_id)
        async with self._stores.transaction() as db:
            tournament = await organisers.organised_by(db, request.tournament_id, player_id)
            if not tournament.settings.in_person:
                raise bad_request("only an in-person tournament has table codes", reason="codes_in_person")
            replace = request.replace and await requests.spend(
                db, self._ids.of("table codes", player_id, request.request_id)
            )
            key = await store.make_key(db, tournament.id, replace=replace)
        numbers = range(1, (request.tables or table_games.tables_needed(tournament)) + 1)
        return pb.ListTableCodesResponse(
            tournament_name=tournament.settings.name,
            codes=[RealTable(tournament.id, number).code(key) for number in numbers],
        )

    async def GetTableSheet(
        self, request: pb.GetTableSheetRequest, context: Context
    ) -> pb.GetTableSheetResponse:
        table = await self._table_opened_by(request.code)
        return pb.GetTableSheetResponse(table=await self._shown(table, request.device, request.game_id))

    async def SaveTableSheet(
        self, request: pb.SaveTableSheetRequest, context: Context
    ) -> pb.SaveTableSheetResponse:
        table = await self._table_to_change(request.code)
        async with self._updater.changing(table.tournament_id) as (_, event):
            table_actions.save(event, table.number, request)
        return pb.SaveTableSheetResponse(table=await self._shown(table, request.device, request.game_id))

    async def AnswerTableSheet(
        self, request: pb.AnswerTableSheetRequest, context: Context
    ) -> pb.AnswerTableSheetResponse:
        table = await self._table_to_change(request.code)
        async with self._updater.changing(table.tournament_id) as (_, event):
            table_actions.answer(event, table.number, request)
        return pb.AnswerTableSheetResponse(table=await self._shown(table, request.device, request.game_id))

    async def _table_opened_by(self, code: str) -> RealTable:
        table = codes.table_named_by(code)
        async with self._stores.connection() as db:
            codes.check(code, await store.key_of(db, table.tournament_id))
        return table

    async def _table_to_change(self, code: str) -> RealTable:
        table = await self._table_opened_by(code)
        # Redis is given a hash of the code.
        await self._stores.rate_limits.spend(SHEET_CHANGES, self._ids.of("table sheet", "", code))
        return table

    async def _shown(self, table: RealTable, device: str, game_id: str) -> pb.SheetTable:
        page = await self._pages.of(table.tournament_id, "")
        return table_games.shown_at(page.tournament, table.number, device, game_id)
