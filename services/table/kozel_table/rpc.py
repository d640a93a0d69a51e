"""The gRPC methods that the other services call."""

from collections.abc import AsyncIterator

from kozel.internal.v1 import table_pb2 as pb
from kozel.internal.v1.table_pb2_grpc import TableServiceServicer
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_SEATED
from kozel_api.faults import refusing_faults
from kozel_api.refusal import RefusedError, bad_request
from kozel_api.rules import rules_from_proto
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.rpc.metadata import Context
from kozel_table.gateway_streams import GatewayStreams
from kozel_table.play.effects import Claim
from kozel_table.replica import Replica
from kozel_table.store import CONSUMERS, ROOM_HOLDS_MS, Store

_PLENTY_OF_TABLES = 200


class TableService(TableServiceServicer):
    def __init__(self, replica: Replica, streams: GatewayStreams, store: Store) -> None:
        self._replica = replica
        self._streams = streams
        self._store = store

    async def CreateTable(self, request: pb.CreateTableRequest, context: Context) -> pb.CreateTableResponse:
        _check_setup(request.setup)
        return pb.CreateTableResponse(busy_player_ids=await self._replica.create(request.setup))

    async def CreateTableFromCopy(
        self, request: pb.CreateTableFromCopyRequest, context: Context
    ) -> pb.CreateTableFromCopyResponse:
        _check_setup(request.setup)
        if not request.setup.practice:
            raise bad_request("only a practice match begins with copied rounds")
        busy = await self._replica.create(request.setup, request.rounds)
        return pb.CreateTableFromCopyResponse(busy_player_ids=busy)

    async def CheckSeat(self, request: pb.CheckSeatRequest, context: Context) -> pb.CheckSeatResponse:
        claim = await self._store.claim_of(request.player_id)
        if claim and claim[1] is Claim.HELD:
            raise RefusedError(ERROR_CODE_ALREADY_SEATED, "the player is in another match", table_id=claim[0])
        has_plenty = await self._store.check_room() >= _PLENTY_OF_TABLES
        return pb.CheckSeatResponse(room_for_ms=ROOM_HOLDS_MS if has_plenty else 0)

    async def Locate(self, request: pb.LocateRequest, context: Context) -> pb.LocateResponse:
        return pb.LocateResponse(address=await self._replica.locate(request.table_id))

    async def Link(
        self, request_iterator: AsyncIterator[pb.LinkRequest], context: Context
    ) -> AsyncIterator[pb.LinkResponse]:
        async for response in self._streams.serve(request_iterator):
            yield response

    async def PlayForBot(self, request: pb.PlayForBotRequest, context: Context) -> pb.PlayForBotResponse:
        effects = await self._replica.run_and_store(
            request.table_id,
            lambda table, now: table.play_for_bot(request.seat, request.command, now, as_hint=request.hint),
        )
        return pb.PlayForBotResponse(answer=effects.answer)

    async def ConfirmResult(
        self, request: pb.ConfirmResultRequest, context: Context
    ) -> pb.ConfirmResultResponse:
        if request.consumer not in CONSUMERS:
            raise bad_request(f"the consumers are {' and '.join(CONSUMERS)}")
        await self._store.confirm([request.match_id, *request.more_match_ids], request.consumer)
        return pb.ConfirmResultResponse(confirmed_all=True)

    async def CheckIn(self, request: pb.CheckInRequest, context: Context) -> pb.CheckInResponse:
        await self._store.check_in(lobby_is_down=request.lobby_is_down)
        return pb.CheckInResponse()

    async def CompareTables(
        self, request: pb.CompareTablesRequest, context: Context
    ) -> pb.CompareTablesResponse:
        missing, others = await self._store.compare(request.playing_ids)
        return pb.CompareTablesResponse(missing_ids=missing, other_live_ids=others)


def _check_setup(setup: pb.Setup) -> None:
    with refusing_faults():
        rules = rules_from_proto(setup.rules)
    if not is_table_id(setup.table_id) or len(setup.seats) != rules.players:
        raise bad_request("a table needs an id, and a seat for each player of its rules")
