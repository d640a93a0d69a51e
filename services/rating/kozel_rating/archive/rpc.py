"""The gRPC servicers of the archive: the public one, and the gateway's for match files and previews."""

import asyncio
from functools import partial

from kozel.internal.v1.rating_pb2 import (
    GetRecordRequest,
    GetRecordResponse,
    GetSummaryRequest,
    GetSummaryResponse,
)
from kozel.internal.v1.rating_pb2_grpc import RecordServiceServicer
from kozel.v1 import archive_pb2 as pb
from kozel.v1.archive_pb2_grpc import ArchiveServiceServicer
from kozel.v1.errors_pb2 import ERROR_CODE_RATE_LIMITED
from kozel_api.paging import place_of, token_of
from kozel_api.refusal import RefusedError, bad_request
from kozel_rating.archive.arguments import id_of
from kozel_rating.archive.replay import check_file
from kozel_rating.archive.store import PAGE_SIZE, Archive
from kozel_runtime.rpc.metadata import Context, caller_of, signed_in
from kozel_runtime.workers import Workers

MAX_FILES_AT_ONCE = 4
MAX_PAGE_SIZE = 500


class ArchiveService(ArchiveServiceServicer):
    def __init__(self, archive: Archive, workers: Workers) -> None:
        self._archive = archive
        self._workers = workers
        self._checking = asyncio.Semaphore(MAX_FILES_AT_ONCE)

    async def ListMatches(self, request: pb.ListMatchesRequest, context: Context) -> pb.ListMatchesResponse:
        whose = request.WhichOneof("whose")
        subject_id = id_of(getattr(request, whose), whose) if whose else signed_in(context).player_id
        if request.page_size > MAX_PAGE_SIZE:
            raise bad_request(f"page_size may be up to {MAX_PAGE_SIZE}")
        summaries, before = await self._archive.history(
            subject_id,
            whose == "pair_id",
            caller_of(context).player_id,
            place_of(request.page_token),
            request.page_size or PAGE_SIZE,
        )
        return pb.ListMatchesResponse(matches=summaries, next_page_token=token_of(before))

    async def GetMatch(self, request: pb.GetMatchRequest, context: Context) -> pb.GetMatchResponse:
        archived = await self._archive.find(request.match_id, with_record=not request.without_view)
        view = None
        if not request.without_view:
            caller = caller_of(context)
            view = await archived.replay(self._workers, caller.player_id, caller.address)
        return pb.GetMatchResponse(
            view=view,
            finished_at=archived.summary.finished_at,
            rating_changes=archived.summary.rating_changes,
            voided=archived.summary.voided,
        )

    async def CheckRecord(self, request: pb.CheckRecordRequest, context: Context) -> pb.CheckRecordResponse:
        if self._checking.locked():
            raise RefusedError(
                ERROR_CODE_RATE_LIMITED,
                "other files are being checked: try again in a moment",
                reason="checker_busy",
                wait_seconds=1,
            )
        async with self._checking:
            # A file of 5 MB takes a second or so.
            return await self._workers.run(
                partial(check_file, request.file), caller=caller_of(context).address
            )


class RecordService(RecordServiceServicer):
    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    async def GetRecord(self, request: GetRecordRequest, context: Context) -> GetRecordResponse:
        return GetRecordResponse(record=(await self._archive.find(request.match_id)).record)

    async def GetSummary(self, request: GetSummaryRequest, context: Context) -> GetSummaryResponse:
        archived = await self._archive.find(request.match_id, with_record=False)
        return GetSummaryResponse(summary=archived.summary)
