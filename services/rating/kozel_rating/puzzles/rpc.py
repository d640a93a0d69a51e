"""The gRPC servicers of puzzles: the public one, and the lobby's for exports."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.puzzle_export_pb2 import ExportPuzzlesRequest, ExportPuzzlesResponse
from kozel.internal.v1.puzzle_export_pb2_grpc import PuzzleExportServiceServicer
from kozel.v1 import puzzle_pb2 as pb
from kozel.v1.puzzle_pb2_grpc import PuzzleServiceServicer
from kozel.v1.review_pb2 import Theme
from kozel_api.puzzles import option_of
from kozel_api.refusal import bad_request, not_found
from kozel_rating import metrics
from kozel_rating.archive.arguments import id_of
from kozel_rating.puzzles import personal_data, solvers, store
from kozel_rating.puzzles.level import level_for
from kozel_rating.puzzles.shipped import ShippedPuzzles
from kozel_rating.puzzles.views import question_of, solution_of
from kozel_runtime.rpc.metadata import Context, caller_of
from kozel_runtime.stores.postgres import Database

MAX_SKIPPED = 50
MAX_REQUEST_ID = 64
_DEVICE_KEY = re.compile(r"[A-Za-z0-9]{24,64}")
_PUZZLE_ID = re.compile(r"[a-z2-7]{10}")


class PuzzleService(PuzzleServiceServicer):
    def __init__(self, database: Database, zone: ZoneInfo) -> None:
        self._database = database
        self._shipped = ShippedPuzzles(database)
        self._zone = zone

    async def GetPuzzle(self, request: pb.GetPuzzleRequest, context: Context) -> pb.GetPuzzleResponse:
        if request.theme not in Theme.values():
            raise bad_request("theme is not a Theme")
        if len(request.skipped_ids) > MAX_SKIPPED or not all(map(_PUZZLE_ID.fullmatch, request.skipped_ids)):
            raise bad_request(f"skipped_ids may have up to {MAX_SKIPPED} ids of puzzles")
        today = datetime.now(self._zone).date()
        await self._shipped.load_once()
        async with self._database.transaction() as db:
            solver_id = await _solver_id(db, context, request.device_key)
            solver = await solvers.solver_of(db, solver_id)
            if request.HasField("puzzle_id"):
                puzzle_id = _puzzle_id(request.puzzle_id)
            elif request.daily:
                puzzle_id = await store.choose_daily(db, today)
            else:
                level = level_for(solver, is_beginner=request.beginner)
                puzzle_id = await store.choose_next(
                    db, solver_id, level, request.theme, list(request.skipped_ids)
                )
            found = await store.find(db, puzzle_id)
            first = await solvers.first_attempt(db, solver_id, puzzle_id)
        return pb.GetPuzzleResponse(
            puzzle=question_of(*found), solver=solver, first_attempt=first, is_daily=found.day == today
        )

    async def AttemptPuzzle(
        self, request: pb.AttemptPuzzleRequest, context: Context
    ) -> pb.AttemptPuzzleResponse:
        caller, puzzle_id = caller_of(context), _puzzle_id(request.puzzle_id)
        if not caller.player_id and not request.device_key:
            raise bad_request("sign in, or give a device_key")
        if len(request.request_id) > MAX_REQUEST_ID or not request.request_id.isprintable():
            raise bad_request(f"request_id may have up to {MAX_REQUEST_ID} printable characters")
        await self._shipped.load_once()
        async with self._database.transaction() as db:
            stored = (await store.find(db, puzzle_id)).stored
            option = option_of(stored, request.action)
            if option is None:
                raise bad_request("action is not a legal move in this puzzle")
            solver_id = await _solver_id(db, context, request.device_key)
            # Anybody can make up any number of keys and guests.
            first, rated = await solvers.record_attempt(
                db,
                solver_id,
                puzzle_id,
                request.request_id,
                solved=option == 0,
                rates_puzzle=caller.is_account,
            )
            solver = await solvers.solver_of(db, solver_id)
        metrics.PUZZLE_ATTEMPTS.labels("again" if not rated else "solved" if first.solved else "failed").inc()
        return pb.AttemptPuzzleResponse(
            solved=option == 0, rated=rated, first_attempt=first, solver=solver, solution=solution_of(stored)
        )

    async def GetSolver(self, request: pb.GetSolverRequest, context: Context) -> pb.GetSolverResponse:
        async with self._database.transaction() as db:
            solver_id = await _solver_id(db, context, request.device_key)
            return pb.GetSolverResponse(solver=await solvers.solver_of(db, solver_id))


class PuzzleExportService(PuzzleExportServiceServicer):
    def __init__(self, database: Database) -> None:
        self._database = database

    async def ExportPuzzles(self, request: ExportPuzzlesRequest, context: Context) -> ExportPuzzlesResponse:
        async with self._database.transaction() as db:
            return await personal_data.export(db, id_of(request.player_id, "player_id"))


async def _solver_id(db: AsyncConnection, context: Context, device_key: str) -> str:
    """Returns the caller's id as a solver, which is empty with no session and no key."""
    if device_key and not _DEVICE_KEY.fullmatch(device_key):
        raise bad_request("device_key must be 24 to 64 Latin letters and digits")
    player_id = caller_of(context).player_id
    if player_id and device_key:
        await solvers.take_over(db, player_id, device_key)
    return player_id or (device_key and solvers.device_id(device_key))


def _puzzle_id(text: str) -> str:
    if not _PUZZLE_ID.fullmatch(text):
        raise not_found("puzzle")
    return text
