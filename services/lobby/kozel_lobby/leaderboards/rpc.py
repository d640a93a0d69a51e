import asyncio

from kozel.v1 import leaderboard_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED
from kozel.v1.leaderboard_pb2_grpc import LeaderboardServiceServicer
from kozel.v1.rating_pb2 import Leader
from kozel_api.paging import place_of, token_of
from kozel_api.refusal import RefusedError, bad_request, too_many
from kozel_lobby.accounts.names import LONGEST_TITLE
from kozel_lobby.accounts.texts import clean_line
from kozel_lobby.clubs import store as clubs
from kozel_lobby.leaderboards import store
from kozel_lobby.storage.name_search import patterns_of
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Context, caller_of

PAGE_SIZE, MAX_LEADERS = 50, 1000
# As many as the rating service takes in one call. No club has more: 1,000 members are in 10,000 pairs.
MAX_FOUND = 20_000
# A search reads every name and a whole leaderboard, and needs no session. It must leave room for play.
MAX_AT_ONCE = 2


class LeaderboardService(LeaderboardServiceServicer):
    def __init__(self, stores: Stores, rating: RatingClient) -> None:
        self._stores = stores
        self._rating = rating
        self._searching = asyncio.Semaphore(MAX_AT_ONCE)

    async def FindLeaders(self, request: pb.FindLeadersRequest, context: Context) -> pb.FindLeadersResponse:
        start = place_of(request.page_token, below=MAX_LEADERS) or 0
        end = min(start + PAGE_SIZE, MAX_LEADERS)
        if self._searching.locked():
            message = "others are searching: try again in a moment"
            raise RefusedError(ERROR_CODE_RATE_LIMITED, message, wait_seconds=1)
        async with self._searching:
            leaders = await self._leaders(request, caller_of(context).player_id, end + 1)
        has_more = len(leaders) > end and end < MAX_LEADERS
        return pb.FindLeadersResponse(
            leaders=leaders[start:end], next_page_token=token_of(end if has_more else None)
        )

    async def _leaders(self, request: pb.FindLeadersRequest, reader_id: str, wanted: int) -> list[Leader]:
        """Returns the leaders who match, best first. It may leave out those after the first `wanted`."""
        search, club_id = clean_line(request.search, LONGEST_TITLE), request.club_id
        if not search and not club_id:
            raise bad_request("give a search or a club_id")
        patterns = patterns_of(search)
        async with self._stores.connection() as db:
            if club_id:
                await clubs.check_member(db, club_id, reader_id)
            if search and not patterns:
                return []
            found = await store.subject_ids(
                db, of_pairs=request.pairs, club_id=club_id, patterns=patterns, most=MAX_FOUND + 1
            )
            if len(found) > MAX_FOUND:
                raise too_many(MAX_FOUND, "names found by a search", reason="search_too_wide")
            # A place in the club counts those whom the search leaves out.
            in_club = found
            if club_id and patterns:
                in_club = await store.subject_ids(
                    db, of_pairs=request.pairs, club_id=club_id, patterns=(), most=MAX_FOUND
                )
        if not club_id:
            return await self._rating.leaders(found, request.variant, request.pairs, wanted)
        most = len(in_club) if patterns else wanted
        leaders = await self._rating.leaders(in_club, request.variant, request.pairs, most)
        for place, leader in enumerate(leaders, 1):
            leader.club_rank = place
        named = set(found)
        return [leader for leader in leaders if (leader.player.id or leader.pair.id) in named]
