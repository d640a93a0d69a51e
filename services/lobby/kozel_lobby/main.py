from kozel.internal.v1.lobby_pb2_grpc import add_DirectoryServiceServicer_to_server
from kozel.v1.account_pb2_grpc import add_AccountServiceServicer_to_server
from kozel.v1.lobby_pb2_grpc import add_LobbyServiceServicer_to_server
from kozel_lobby.account_rpc import AccountService
from kozel_lobby.directory_rpc import DirectoryService
from kozel_lobby.gatherings import Gatherings
from kozel_lobby.lobby_rpc import LobbyService
from kozel_lobby.notices import Notices
from kozel_lobby.schema import MIGRATIONS
from kozel_runtime.chores import every
from kozel_runtime.database import Database
from kozel_runtime.events import Events
from kozel_runtime.redis_client import connect_redis
from kozel_runtime.results import ResultConsumer
from kozel_runtime.rpc_server import serving_rpc
from kozel_runtime.service import Service
from kozel_runtime.settings import CallsTable, UsesNats, UsesPostgres, UsesRedis
from kozel_runtime.tables import Tables


class Settings(UsesPostgres, UsesRedis, UsesNats, CallsTable):
    practice_tables: bool = False


async def start(service: Service, settings: Settings) -> None:
    database = Database(service, settings, MIGRATIONS)
    notices = Notices(connect_redis(service, settings))
    tables = Tables(service, settings)
    gatherings = Gatherings(database, tables, notices)
    results = ResultConsumer("lobby", Events(service, settings), tables, gatherings.finish)

    service.health.needs("redis", notices.is_ready)
    service.spawn(every(0.3, notices.listen))
    service.spawn(every(2, gatherings.start_the_waiting))
    service.spawn(every(600, gatherings.close_the_stale))
    service.spawn(results.run())
    lobby = LobbyService(gatherings, settings.secret, practice_tables=settings.practice_tables)
    faces = (
        (add_LobbyServiceServicer_to_server, lobby),
        (add_AccountServiceServicer_to_server, AccountService(database, notices)),
        (add_DirectoryServiceServicer_to_server, DirectoryService(database, notices)),
    )
    await service.enter(serving_rpc(settings, service.health, *faces))
    service.on_stop(notices.close)
