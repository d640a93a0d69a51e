"""The public gRPC servicer of progress. It alone decides who is given whose accuracy."""

from collections.abc import Collection

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import progress_pb2 as pb
from kozel.v1.progress_pb2_grpc import ProgressServiceServicer
from kozel_api.paging import page_of, place_of
from kozel_rating.archive.arguments import id_of
from kozel_rating.archive.hidden import deleted_among
from kozel_rating.archive.store import Archive
from kozel_rating.progress import store
from kozel_rating.progress.summary import match_accuracy, progress_over
from kozel_runtime.rpc.metadata import Context, caller_of, signed_in
from kozel_runtime.stores.postgres import Database

PAGE_SIZE = 500
_PUBLIC = pb.ACCURACY_SCOPE_PUBLIC


class ProgressService(ProgressServiceServicer):
    def __init__(self, database: Database, archive: Archive) -> None:
        self._database = database
        self._archive = archive

    async def GetProgress(self, request: pb.GetProgressRequest, context: Context) -> pb.GetProgressResponse:
        player_id = (
            id_of(request.player_id, "player_id") if request.player_id else signed_in(context).player_id
        )
        async with self._database.connection() as db:
            shown = await store.is_shown(db, player_id)
            if request.as_shown or player_id != caller_of(context).player_id:
                progress = await _progress(db, player_id, [_PUBLIC]) if shown else None
                return pb.GetProgressResponse(shown=shown, progress=progress)
            unreviewed = await store.unreviewed(db, player_id)
            return pb.GetProgressResponse(
                shown=shown,
                progress=await _progress(db, player_id, [_PUBLIC, pb.ACCURACY_SCOPE_PRIVATE]),
                practice=await _progress(db, player_id, [pb.ACCURACY_SCOPE_PRACTICE]),
                unreviewed=len(unreviewed),
                unreviewed_match_id=next(iter(unreviewed), ""),
            )

    async def GetMatchAccuracy(
        self, request: pb.GetMatchAccuracyRequest, context: Context
    ) -> pb.GetMatchAccuracyResponse:
        # It raises NOT_FOUND.
        await self._archive.find(request.match_id, with_record=False)
        answer, reader_id = pb.GetMatchAccuracyResponse(), caller_of(context).player_id
        async with self._database.connection() as db:
            for player_id, played, shows in await store.in_match(db, request.match_id):
                accuracy = match_accuracy(played, shows=shows)
                if accuracy.shown or player_id == reader_id:
                    answer.accuracies.append(accuracy)
        return answer

    async def ListAccuracies(
        self, request: pb.ListAccuraciesRequest, context: Context
    ) -> pb.ListAccuraciesResponse:
        player_id, before = signed_in(context).player_id, place_of(request.page_token)
        async with self._database.connection() as db:
            found = await store.latest(db, player_id, pb.AccuracyScope.values(), PAGE_SIZE + 1, before)
            shows = await store.is_shown(db, player_id)
        page, token = page_of(found, PAGE_SIZE)
        accuracies = (match_accuracy(played, shows=shows) for played in page)
        return pb.ListAccuraciesResponse(accuracies=accuracies, next_page_token=token)

    async def ShowProgress(
        self, request: pb.ShowProgressRequest, context: Context
    ) -> pb.ShowProgressResponse:
        player_id = signed_in(context).player_id
        async with self._database.transaction() as db:
            await store.set_shown(db, player_id, request.shown)
        return pb.ShowProgressResponse()


async def _progress(db: AsyncConnection, player_id: str, scopes: Collection[int]) -> pb.Progress | None:
    matches = list((await store.latest(db, player_id, scopes)).values())[::-1]
    return progress_over(matches, await deleted_among(db, {played.partner_id for played in matches}))
