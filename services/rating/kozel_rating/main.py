from kozel.internal.v1.rating_pb2_grpc import add_RecordServiceServicer_to_server
from kozel.v1.archive_pb2_grpc import add_ArchiveServiceServicer_to_server
from kozel_rating.archive import Archive
from kozel_rating.rpc import ArchiveService, RecordService
from kozel_rating.schema import MIGRATIONS
from kozel_runtime.database import Database
from kozel_runtime.events import Events
from kozel_runtime.results import ResultConsumer
from kozel_runtime.rpc_server import serving_rpc
from kozel_runtime.service import Service
from kozel_runtime.settings import CallsTable, UsesNats, UsesPostgres
from kozel_runtime.tables import Tables


class Settings(UsesPostgres, UsesNats, CallsTable):
    pass


async def start(service: Service, settings: Settings) -> None:
    archive = Archive(Database(service, settings, MIGRATIONS))
    events = Events(service, settings)

    service.health.needs("nats", events.is_ready)
    service.spawn(ResultConsumer("rating", events, Tables(service, settings), archive.add).run())
    faces = (
        (add_ArchiveServiceServicer_to_server, ArchiveService(archive)),
        (add_RecordServiceServicer_to_server, RecordService(archive)),
    )
    await service.enter(serving_rpc(settings, service.health, *faces))
