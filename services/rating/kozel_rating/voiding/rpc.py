"""The internal gRPC servicer by which the lobby has matches voided."""

from kozel.internal.v1 import voiding_pb2 as pb
from kozel.internal.v1.voiding_pb2_grpc import VoidedMatchServiceServicer
from kozel_rating.archive.arguments import id_of, ids_of
from kozel_rating.voiding import steps
from kozel_rating.voiding.choosing import find_matches
from kozel_runtime.rpc.metadata import Context
from kozel_runtime.stores.postgres import Database


class VoidedMatchService(VoidedMatchServiceServicer):
    def __init__(self, database: Database) -> None:
        self._database = database

    async def FindMatches(self, request: pb.FindMatchesRequest, context: Context) -> pb.FindMatchesResponse:
        async with self._database.transaction() as db:
            return await find_matches(db, request.choice, request.up_to)

    async def ApplyVoiding(
        self, request: pb.ApplyVoidingRequest, context: Context
    ) -> pb.ApplyVoidingResponse:
        voiding_id, match_ids = id_of(request.voiding_id, "voiding_id"), ids_of(request.match_ids)
        # The lobby stops asking once it has the effect, so a failover must not lose that.
        async with self._database.transaction(replicated=True) as db:
            effect = await steps.ask(
                db, voiding_id, match_ids, undo=request.undo, of_partners=request.of_partners
            )
        return pb.ApplyVoidingResponse(effect=effect)
