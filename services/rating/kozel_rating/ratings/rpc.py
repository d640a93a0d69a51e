"""The internal gRPC servicer, by which the lobby and `kozel admin` read, hide and recompute ratings."""

from collections.abc import Awaitable, Callable, Collection, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1 import rating_pb2 as pb
from kozel.internal.v1.rating_pb2_grpc import LedgerServiceServicer
from kozel_api.refusal import bad_request
from kozel_rating.archive.arguments import MAX_SUBJECTS, ids_of, time_of, variant_of
from kozel_rating.archive.hidden import DELETED, hide, unhide
from kozel_rating.ratings.leaderboards import leaders_among
from kozel_rating.ratings.recompute import recompute
from kozel_rating.ratings.store import ratings_of
from kozel_runtime.rpc.metadata import Context
from kozel_runtime.stores.postgres import Database

MAX_REASON = 100

# Deletes what a feature keeps about these deleted players. `main` lists them.
ErasureStep = Callable[[AsyncConnection, Collection[str]], Awaitable[None]]


class LedgerService(LedgerServiceServicer):
    def __init__(self, database: Database, erasure_steps: Sequence[ErasureStep]) -> None:
        self._database = database
        self._erasure_steps = erasure_steps

    async def GetRatings(self, request: pb.GetRatingsRequest, context: Context) -> pb.GetRatingsResponse:
        variant, subject_ids = variant_of(request.variant), ids_of(request.subject_ids)
        async with self._database.transaction() as db:
            return pb.GetRatingsResponse(ratings=await ratings_of(db, variant, subject_ids))

    async def GetLeaders(self, request: pb.GetLeadersRequest, context: Context) -> pb.GetLeadersResponse:
        variant, subject_ids = variant_of(request.variant), ids_of(request.subject_ids)
        if not subject_ids:
            return pb.GetLeadersResponse()
        most = min(request.most, MAX_SUBJECTS)
        async with self._database.transaction() as db:
            leaders = await leaders_among(db, variant, request.pairs, subject_ids, most)
        return pb.GetLeadersResponse(leaders=leaders)

    async def Hide(self, request: pb.HideRequest, context: Context) -> pb.HideResponse:
        if not (0 < len(request.reason) <= MAX_REASON and request.reason.isprintable()):
            raise bad_request(f"reason must be 1 to {MAX_REASON} printable characters")
        until = time_of(request.until, "until") if request.HasField("until") else None
        subject_ids = ids_of(request.subject_ids)
        async with self._database.transaction() as db:
            if until:
                await hide(db, subject_ids, request.reason, until)
                for erase in self._erasure_steps if request.reason == DELETED else ():
                    await erase(db, subject_ids)
            else:
                await unhide(db, subject_ids, request.reason)
        return pb.HideResponse()

    async def Recompute(self, request: pb.RecomputeRequest, context: Context) -> pb.RecomputeResponse:
        return await recompute(self._database)
