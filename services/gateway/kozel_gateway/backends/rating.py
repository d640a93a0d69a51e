"""What the gateway itself asks the rating service: match files, summaries and puzzles."""

import asyncio

from kozel.internal.v1.rating_pb2 import GetRecordRequest, GetSummaryRequest
from kozel.internal.v1.rating_pb2_grpc import RecordServiceStub
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_FOUND
from kozel.v1.puzzle_pb2 import GetPuzzleRequest, Puzzle
from kozel.v1.puzzle_pb2_grpc import PuzzleServiceStub
from kozel_api.refusal import RefusedError
from kozel_gateway.backends.call_queue import CallQueue
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.settings import CallsRating

# A player may ask the moment that the last tile is down, a little before the result is archived.
_RETRY_SECONDS = (0.1, 0.3, 0.6)


class RatingClient(RpcClient[RecordServiceStub]):
    def __init__(self, settings: CallsRating) -> None:
        super().__init__("rating", settings.rating_target, RecordServiceStub, settings)
        self.queue = CallQueue(self.name)

    async def summary(self, match_id: str) -> MatchSummary:
        async with self.queue.turn():
            return (await self.call(self.stub.GetSummary, GetSummaryRequest(match_id=match_id))).summary

    async def puzzle(self, puzzle_id: str) -> Puzzle:
        get_puzzle = PuzzleServiceStub(self.channel).GetPuzzle
        async with self.queue.turn():
            return (await self.call(get_puzzle, GetPuzzleRequest(puzzle_id=puzzle_id))).puzzle

    async def record(self, match_id: str) -> str:
        """Returns a match's file, without names. Raises NOT_FOUND if it is not archived within a second."""
        waits = iter(_RETRY_SECONDS)
        while True:
            try:
                async with self.queue.turn():
                    return (await self.call(self.stub.GetRecord, GetRecordRequest(match_id=match_id))).record
            except RefusedError as refusal:
                if refusal.code != ERROR_CODE_NOT_FOUND or not (wait := next(waits, 0)):
                    raise
            await asyncio.sleep(wait)
