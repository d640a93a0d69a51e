"""What the lobby asks of the rating service."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from kozel.internal.v1.rating_pb2 import GetRatingsRequest, HideRequest
from kozel.internal.v1.rating_pb2_grpc import LedgerServiceStub
from kozel.v1.archive_pb2 import ListMatchesRequest, ListMatchesResponse
from kozel.v1.archive_pb2_grpc import ArchiveServiceStub
from kozel.v1.rating_pb2 import GetProfileRequest, GetProfileResponse, Rating
from kozel.v1.rating_pb2_grpc import RatingServiceStub
from kozel_api.refusal import RefusedError
from kozel_api.times import timestamp
from kozel_lobby.storage.outbox import AccountDeleted
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.metadata import Caller

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
_MIDDLING_POINTS = 1500


class RatingClient:
    def __init__(self, rating: RpcClient[LedgerServiceStub]) -> None:
        self._rating = rating

    async def ratings(self, subject_ids: Sequence[str], variant: str) -> Sequence[Rating]:
        """None without the rating service."""
        request = GetRatingsRequest(variant=variant, subject_ids=subject_ids)
        with suppress(RefusedError):
            if subject_ids:
                return (await self._rating.call(self._rating.stub.GetRatings, request, seconds=2)).ratings
        return ()

    async def points(self, subject_id: str, variant: str) -> int:
        """Without the rating service, people are still matched and seeded, only less evenly."""
        return next((rating.points for rating in await self.ratings([subject_id], variant)), _MIDDLING_POINTS)

    async def hide(self, subject_ids: Iterable[str], reason: str, until: datetime | None) -> None:
        """Called before the lobby's own commit, so that a failure changes nothing and can be tried again."""
        request = HideRequest(subject_ids=subject_ids, reason=reason, until=timestamp(until))
        await self._rating.call(self._rating.stub.Hide, request, seconds=3)

    async def hide_deleted(self, departure: AccountDeleted) -> None:
        """A guest has counts and rivals too."""
        await self.hide([departure.player_id], "deleted", FOR_GOOD)

    async def profile(self, player_id: str) -> GetProfileResponse:
        """As the player sees it, with private matches counted."""
        get_profile = RatingServiceStub(self._rating.channel).GetProfile
        request = GetProfileRequest(player_id=player_id)
        return await self._rating.call(get_profile, request, caller=Caller(player_id))

    async def match_page(self, player_id: str, page_token: str) -> ListMatchesResponse:
        """Of all the player's matches, private ones too."""
        list_matches = ArchiveServiceStub(self._rating.channel).ListMatches
        request = ListMatchesRequest(page_size=500, page_token=page_token)
        return await self._rating.call(list_matches, request, caller=Caller(player_id))
