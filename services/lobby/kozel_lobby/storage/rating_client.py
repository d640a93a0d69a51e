"""What the lobby asks of the rating service."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from google.protobuf.message import Message

from kozel.internal.v1.puzzle_export_pb2 import ExportPuzzlesRequest, ExportPuzzlesResponse
from kozel.internal.v1.puzzle_export_pb2_grpc import PuzzleExportServiceStub
from kozel.internal.v1.rating_pb2 import GetLeadersRequest, GetRatingsRequest, GetSummaryRequest, HideRequest
from kozel.internal.v1.rating_pb2_grpc import LedgerServiceStub, RecordServiceStub
from kozel.internal.v1.voiding_pb2 import (
    ApplyVoidingRequest,
    FindMatchesRequest,
    FindMatchesResponse,
    VoidingEffect,
)
from kozel.internal.v1.voiding_pb2_grpc import VoidedMatchServiceStub
from kozel.v1.archive_pb2 import GetMatchRequest, ListMatchesRequest, ListMatchesResponse, MatchSummary
from kozel.v1.archive_pb2_grpc import ArchiveServiceStub
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_FOUND
from kozel.v1.fair_play_pb2_grpc import FairPlayServiceStub
from kozel.v1.progress_pb2 import GetProgressRequest, ListAccuraciesRequest, ListAccuraciesResponse
from kozel.v1.progress_pb2_grpc import ProgressServiceStub
from kozel.v1.rating_pb2 import GetProfileRequest, GetProfileResponse, Leader, Rating
from kozel.v1.rating_pb2_grpc import RatingServiceStub
from kozel.v1.table_pb2 import TableView
from kozel.v1.voiding_pb2 import MatchChoice
from kozel_api.refusal import RefusedError
from kozel_api.times import timestamp
from kozel_lobby.storage.guard import check_outside_transaction
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.metadata import Caller

Answer = TypeVar("Answer", bound=Message)

FOREVER = datetime(9000, 1, 1, tzinfo=UTC)
_DEFAULT_POINTS = 1500


class Hiding(NamedTuple):
    """Players or pairs, and until when they are hidden. None shows them again."""

    subject_ids: frozenset[str]
    until: datetime | None


class RatingClient:
    def __init__(self, client: RpcClient[LedgerServiceStub]) -> None:
        self._unguarded = client

    @property
    def _client(self) -> RpcClient[LedgerServiceStub]:
        check_outside_transaction("the rating service")
        return self._unguarded

    async def ratings(self, subject_ids: Sequence[str], variant: str) -> Sequence[Rating]:
        """Returns the subjects' ratings in order, or none if the rating service is unavailable."""
        request = GetRatingsRequest(variant=variant, subject_ids=subject_ids)
        with suppress(RefusedError):
            if subject_ids:
                return (await self._client.call(self._client.stub.GetRatings, request, seconds=2)).ratings
        return ()

    async def points(self, subject_id: str, variant: str) -> int:
        """Returns the subject's points, or a default, so that matching and seeding go on in an outage."""
        return (await self.points_of([subject_id], variant))[subject_id]

    async def points_of(self, subject_ids: Sequence[str], variant: str) -> dict[str, int]:
        found = [rating.points for rating in await self.ratings(subject_ids, variant)]
        return dict(zip(subject_ids, found or [_DEFAULT_POINTS] * len(subject_ids), strict=True))

    async def leaders(self, subject_ids: Sequence[str], variant: str, pairs: bool, most: int) -> list[Leader]:
        """Returns the best of the subjects, with their places on the leaderboard."""
        request = GetLeadersRequest(variant=variant, pairs=pairs, subject_ids=subject_ids, most=most)
        return list((await self._client.call(self._client.stub.GetLeaders, request)).leaders)

    async def hide(self, subject_ids: Iterable[str], reason: str, until: datetime | None) -> None:
        """Keeps the subjects off the leaderboards for this reason, or withdraws it if `until` is None."""
        request = HideRequest(subject_ids=subject_ids, reason=reason, until=timestamp(until))
        await self._client.call(self._client.stub.Hide, request, seconds=3)

    async def sync_hiding(self, reason: str, read: Callable[[], Awaitable[Hiding]]) -> None:
        """Sends what `read` finds in the database, until a read after the call finds the same.

        No lock orders these calls, so an older one may arrive last. The read after it shows that.
        """
        sent = None
        while (wanted := await read()) != sent:
            await self.hide(wanted.subject_ids, reason, wanted.until)
            sent = wanted

    async def find_matches(self, choice: MatchChoice, up_to: int = 0) -> FindMatchesResponse:
        find = VoidedMatchServiceStub(self._client.channel).FindMatches
        return await self._client.call(find, FindMatchesRequest(choice=choice, up_to=up_to), seconds=4)

    async def apply_voiding(
        self, voiding_id: str, match_ids: Sequence[str], *, undo: bool, of_partners: bool
    ) -> VoidingEffect | None:
        """Asks for matches to be voided, or to count again. Returns None until that is done."""
        apply = VoidedMatchServiceStub(self._client.channel).ApplyVoiding
        request = ApplyVoidingRequest(
            voiding_id=voiding_id, match_ids=match_ids, undo=undo, of_partners=of_partners
        )
        response = await self._client.call(apply, request)
        return response.effect if response.HasField("effect") else None

    async def profile(self, player_id: str) -> GetProfileResponse:
        """Returns the profile as its player sees it, with private matches counted."""
        get_profile = RatingServiceStub(self._client.channel).GetProfile
        request = GetProfileRequest(player_id=player_id)
        return await self._client.call(get_profile, request, caller=Caller(player_id))

    async def puzzles(self, player_id: str) -> ExportPuzzlesResponse:
        export = PuzzleExportServiceStub(self._client.channel).ExportPuzzles
        return await self._client.call(export, ExportPuzzlesRequest(player_id=player_id))

    async def fair_play(self, request: Message, kind: type[Answer], moderator_id: str) -> Answer:
        """Passes a moderator's request on to the method of FairPlayService that returns `kind`."""
        method = getattr(FairPlayServiceStub(self._client.channel), kind.__name__.removesuffix("Response"))
        answer: Answer = await self._client.call(method, request, caller=Caller(moderator_id))
        return answer

    async def shows_progress(self, player_id: str) -> bool:
        get_progress = ProgressServiceStub(self._client.channel).GetProgress
        return (await self._client.call(get_progress, GetProgressRequest(player_id=player_id))).shown

    async def accuracy_page(self, player_id: str, page_token: str) -> ListAccuraciesResponse:
        list_accuracies = ProgressServiceStub(self._client.channel).ListAccuracies
        request = ListAccuraciesRequest(page_token=page_token)
        return await self._client.call(list_accuracies, request, caller=Caller(player_id))

    async def summary(self, match_id: str) -> MatchSummary | None:
        """Returns how an archived match ended, or None if the archive does not have it."""
        get_summary = RecordServiceStub(self._client.channel).GetSummary
        try:
            return (await self._client.call(get_summary, GetSummaryRequest(match_id=match_id))).summary
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_NOT_FOUND:
                raise
            return None

    async def replay(self, match_id: str) -> TableView:
        """Returns an archived match with every hand open. Raises NOT_FOUND."""
        get_match = ArchiveServiceStub(self._client.channel).GetMatch
        return (await self._client.call(get_match, GetMatchRequest(match_id=match_id), seconds=3)).view

    async def match_page(self, player_id: str, page_token: str) -> ListMatchesResponse:
        """Returns a page of the player's matches, private ones included."""
        list_matches = ArchiveServiceStub(self._client.channel).ListMatches
        request = ListMatchesRequest(page_size=500, page_token=page_token)
        return await self._client.call(list_matches, request, caller=Caller(player_id))
