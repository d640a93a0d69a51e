"""The public gRPC servicer of leaderboards and profiles."""

from kozel.v1 import rating_pb2 as pb
from kozel.v1.rating_pb2_grpc import RatingServiceServicer
from kozel_api.paging import place_of, token_of
from kozel_api.refusal import bad_request
from kozel_rating.archive.arguments import id_of, variant_of
from kozel_rating.ratings.leaderboards import MAX_LEADERS, leaderboard_page
from kozel_rating.stats.profiles import profile_of
from kozel_runtime.rpc.metadata import Context, caller_of
from kozel_runtime.stores.postgres import Database


class RatingService(RatingServiceServicer):
    def __init__(self, database: Database) -> None:
        self._database = database

    async def GetLeaderboard(
        self, request: pb.GetLeaderboardRequest, context: Context
    ) -> pb.GetLeaderboardResponse:
        variant, offset = variant_of(request.variant), place_of(request.page_token, below=MAX_LEADERS)
        async with self._database.transaction() as db:
            leaders, next_offset = await leaderboard_page(db, variant, request.pairs, offset or 0)
        return pb.GetLeaderboardResponse(leaders=leaders, next_page_token=token_of(next_offset))

    async def GetProfile(self, request: pb.GetProfileRequest, context: Context) -> pb.GetProfileResponse:
        who = request.WhichOneof("who")
        if who is None:
            raise bad_request("give a player_id or a pair_id")
        subject_id = id_of(getattr(request, who), who)
        async with self._database.transaction() as db:
            return await profile_of(db, subject_id, who == "pair_id", caller_of(context).player_id)
