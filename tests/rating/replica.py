"""A rating replica without its consumer: results go straight to the archive, and calls come over gRPC."""

from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import text

from kozel.internal.v1 import rating_pb2 as ledger_pb2
from kozel.internal.v1 import voiding_pb2
from kozel.internal.v1.rating_pb2_grpc import LedgerServiceStub
from kozel.internal.v1.voiding_pb2_grpc import VoidedMatchServiceStub
from kozel.v1 import archive_pb2, progress_pb2, rating_pb2
from kozel.v1.archive_pb2_grpc import ArchiveServiceStub
from kozel.v1.progress_pb2_grpc import ProgressServiceStub
from kozel.v1.rating_pb2_grpc import RatingServiceStub
from kozel_api.refusal import RefusedError
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_rating.archive.store import Archive
from kozel_rating.main import ARCHIVE_HANDLERS, servicers
from kozel_rating.settings import Settings
from kozel_rating.storage.schema import MIGRATIONS, metadata
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.metadata import Caller
from kozel_runtime.rpc.server import serving_rpc
from kozel_runtime.service import Service
from kozel_runtime.stores.postgres import Database
from kozel_runtime.workers import Workers
from tests.rating.results import result
from tests.waiting import eventually


@dataclass
class Replica:
    database: Database
    archive: Archive
    client: RpcClient

    async def play(self, *players, **details):
        """Archives a result, and returns its match's id."""
        made = result(*players, **details)
        await self.archive.add([made])
        return made.summary.match_id

    async def sql(self, statement):
        async with self.database.transaction() as db:
            rows = await db.execute(text(statement))
            return sorted(map(tuple, rows)) if rows.returns_rows else None

    async def everything(self):
        return {table: await self.sql(f"SELECT * FROM {table}") for table in metadata.tables}

    def history(self, caller="", **fields):
        return self._call(ArchiveServiceStub, "ListMatches", archive_pb2, fields, caller)

    def match(self, match_id, **fields):
        return self._call(ArchiveServiceStub, "GetMatch", archive_pb2, {"match_id": match_id, **fields})

    def leaderboard(self, **fields):
        return self._call(RatingServiceStub, "GetLeaderboard", rating_pb2, fields)

    def profile(self, caller="", **fields):
        return self._call(RatingServiceStub, "GetProfile", rating_pb2, fields, caller)

    def progress(self, caller="", **fields):
        return self._call(ProgressServiceStub, "GetProgress", progress_pb2, fields, caller)

    def match_accuracy(self, match_id, caller=""):
        return self._call(
            ProgressServiceStub, "GetMatchAccuracy", progress_pb2, {"match_id": match_id}, caller
        )

    def accuracies(self, caller, **fields):
        return self._call(ProgressServiceStub, "ListAccuracies", progress_pb2, fields, caller)

    def show_progress(self, caller, **fields):
        return self._call(ProgressServiceStub, "ShowProgress", progress_pb2, fields, caller)

    def ratings(self, **fields):
        return self._call(LedgerServiceStub, "GetRatings", ledger_pb2, fields)

    def leaders(self, **fields):
        return self._call(LedgerServiceStub, "GetLeaders", ledger_pb2, fields)

    def hide(self, **fields):
        return self._call(LedgerServiceStub, "Hide", ledger_pb2, fields)

    def recompute(self):
        return self._call(LedgerServiceStub, "Recompute", ledger_pb2, {})

    def find_matches(self, up_to=0, **choice):
        return self._call(
            VoidedMatchServiceStub, "FindMatches", voiding_pb2, {"choice": choice, "up_to": up_to}
        )

    def apply_voiding(self, **fields):
        return self._call(VoidedMatchServiceStub, "ApplyVoiding", voiding_pb2, fields)

    def _call(self, stub, method, messages, fields, caller=""):
        request = getattr(messages, f"{method}Request")(**fields)
        call = getattr(stub(self.client.channel), method)
        return self.client.call(call, request, caller=Caller(caller), seconds=60)


@asynccontextmanager
async def running_replica(postgres_url):
    async with AsyncExitStack() as closing:
        port = closing.enter_context(Ports()).take()
        settings = Settings(
            secret="s" * 32,
            host=LOOPBACK,
            port=port,
            postgres_url=postgres_url,
            nats_url="unused",
            table_target="unused",
        )
        service = Service("rating", closing)
        database = Database(service, settings, MIGRATIONS)
        archive = Archive(database, ARCHIVE_HANDLERS)
        workers = Workers(processes=1)
        service.on_stop(workers.close)
        await service.enter(serving_rpc(settings, service.health, *servicers(database, archive, workers)))
        client = RpcClient("rating", f"{LOOPBACK}:{port}", RatingServiceStub, settings)
        service.on_stop(client.close)
        await eventually(client.is_ready)
        yield Replica(database, archive, client)


async def deliver(replica, results, at_once=1):
    """Archives the results in batches, and retries while the ratings are busy, as the consumer does."""
    results = list(results)
    for start in range(0, len(results), at_once):
        while True:
            try:
                await replica.archive.add(results[start : start + at_once])
                break
            except RefusedError as error:
                assert "busy" in str(error)  # noqa: PT017
