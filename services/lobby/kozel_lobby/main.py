from datetime import timedelta

from kozel.internal.v1.lobby_pb2_grpc import add_DirectoryServiceServicer_to_server
from kozel.internal.v1.rating_pb2_grpc import LedgerServiceStub
from kozel.v1.account_pb2_grpc import add_AccountServiceServicer_to_server
from kozel.v1.club_pb2_grpc import add_ClubServiceServicer_to_server
from kozel.v1.lobby_pb2_grpc import add_LobbyServiceServicer_to_server
from kozel.v1.moderation_pb2_grpc import add_ModerationServiceServicer_to_server
from kozel.v1.people_pb2_grpc import add_PeopleServiceServicer_to_server
from kozel.v1.queue_pb2_grpc import add_QueueServiceServicer_to_server
from kozel.v1.talk_pb2_grpc import add_TalkServiceServicer_to_server
from kozel.v1.tournament_pb2_grpc import add_TournamentServiceServicer_to_server
from kozel_lobby.accounts.rpc import AccountService
from kozel_lobby.chat.rpc import TalkService
from kozel_lobby.clubs import handlers as club_departures
from kozel_lobby.clubs.rpc import ClubService
from kozel_lobby.moderation.rpc import ModerationService
from kozel_lobby.moderation.sanctions import Sanctions
from kozel_lobby.notifications.rpc import DirectoryService
from kozel_lobby.people import handlers as people_departures
from kozel_lobby.people.inviting import Inviting
from kozel_lobby.people.rpc import PeopleService
from kozel_lobby.privacy.downloads import Downloads
from kozel_lobby.privacy.erasure import Erasure
from kozel_lobby.privacy.export import Export
from kozel_lobby.privacy.retention import forget_the_old
from kozel_lobby.queue import handlers as queue_departures
from kozel_lobby.queue.joining import Joining
from kozel_lobby.queue.matchmaker import Matchmaker
from kozel_lobby.queue.rpc import QueueService
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.queue.store import ANYBODY_QUEUED
from kozel_lobby.settings import Settings
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.job_poller import JobPoller
from kozel_lobby.storage.outbox import OVERDUE_DEPARTURES, AccountDeleted
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.schema import MIGRATIONS
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import handlers as table_departures
from kozel_lobby.tables.expiry import Expiry
from kozel_lobby.tables.grace import Grace
from kozel_lobby.tables.matches import Matches
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.rpc import LobbyService
from kozel_lobby.tables.scores import follow_scores
from kozel_lobby.tables.store import CALLED_OFF_TABLES, STARTING_TABLES
from kozel_lobby.tournaments import handlers as tournament_departures
from kozel_lobby.tournaments.rpc import TournamentService
from kozel_lobby.tournaments.store import DUE_TOURNAMENTS
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_runtime.contracts.results import ResultConsumer
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.server import serving_rpc
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.stores.postgres import Database
from kozel_runtime.stores.redis import connect_redis
from kozel_runtime.tasks import periodic


async def start(service: Service, settings: Settings) -> None:
    stores = Stores(Database(service, settings, MIGRATIONS), connect_redis(service, settings))
    tables = TableClient(service, settings)
    ledger = RpcClient("rating", settings.rating_target, LedgerServiceStub, settings)
    service.on_stop(ledger.close)
    rating, ids, waiting = RatingClient(ledger), RequestIds(settings.secret), QueueStatus(stores)
    grace = Grace(stores.presence, settings.time_scale)
    matches = Matches(stores, tables, waiting, grace)
    open_tables = OpenTables(stores, matches, grace)
    expiry = Expiry(stores, open_tables, matches, grace, settings.time_scale)
    erasure = Erasure(stores, open_tables, rating)
    measures = Sanctions(stores, rating)
    updater, events = TournamentUpdater(stores, settings.time_scale), NatsClient(service, settings)
    pace = min(max(settings.time_scale, 0.2), 1)
    stores.departures.on(AccountDeleted, rating.hide_deleted)
    club_departures.follow_departures(stores)
    people_departures.follow_departures(stores)
    queue_departures.follow_departures(stores, waiting)
    tournament_departures.follow_departures(stores, updater)
    table_departures.follow_departures(stores, open_tables)

    async def tidy() -> None:
        await expiry.close_old_tables()
        await forget_the_old(stores)
        if settings.guest_days:
            await erasure.erase_idle_guests(timedelta(days=settings.guest_days))

    service.health.needs("redis", stores.notices.is_ready)
    service.spawn(periodic(0.3, stores.notices.listen))
    poller, matchmaker = JobPoller(stores), Matchmaker(stores, matches, settings.time_scale)
    service.spawn(periodic(pace, poller.when(ANYBODY_QUEUED, matchmaker.run_pass)))
    service.spawn(periodic(pace, poller.when(DUE_TOURNAMENTS, updater.advance_the_due)))
    service.spawn(periodic(2, poller.when(STARTING_TABLES, matches.start_the_waiting)))
    service.spawn(periodic(2, poller.when(CALLED_OFF_TABLES, matches.end_the_called_off)))
    service.spawn(periodic(2, poller.when(OVERDUE_DEPARTURES, stores.departures.retry_the_overdue)))
    service.spawn(periodic(pace, poller.look))
    service.spawn(periodic(600, tidy))
    service.spawn(periodic(600, updater.review))
    service.spawn(periodic(10 * settings.time_scale, expiry.free_kept_seats))
    service.spawn(ResultConsumer("lobby", events, tables, matches.finish).run())
    service.spawn(follow_scores(events, stores))
    lobby = LobbyService(
        stores, open_tables, waiting, settings.secret, practice_tables=settings.practice_tables
    )
    servicers = (
        (add_AccountServiceServicer_to_server, AccountService(stores, Export(stores, rating), erasure)),
        (
            add_PeopleServiceServicer_to_server,
            PeopleService(stores, Inviting(stores, open_tables, rating), rating),
        ),
        (add_LobbyServiceServicer_to_server, lobby),
        (
            add_QueueServiceServicer_to_server,
            QueueService(Joining(stores, waiting, matches, rating, ids, settings.time_scale), waiting),
        ),
        (add_ClubServiceServicer_to_server, ClubService(stores, rating, ids)),
        (add_TournamentServiceServicer_to_server, TournamentService(stores, updater, rating, ids)),
        (add_TalkServiceServicer_to_server, TalkService(stores, ids)),
        (add_ModerationServiceServicer_to_server, ModerationService(stores, measures, ids)),
        (
            add_DirectoryServiceServicer_to_server,
            DirectoryService(stores, measures, Downloads(stores, Export(stores, rating))),
        ),
    )
    await service.enter(serving_rpc(settings, service.health, *servicers))
    service.on_stop(stores.notices.close)
