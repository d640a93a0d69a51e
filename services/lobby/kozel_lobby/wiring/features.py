"""The objects that servicers, handlers and jobs share."""

from functools import partial

from kozel.internal.v1.rating_pb2_grpc import LedgerServiceStub
from kozel_lobby.arrangements.updater import ArrangementUpdater
from kozel_lobby.calls.channel import Channel
from kozel_lobby.calls.delivery import Delivery
from kozel_lobby.club_evenings.entry_sync import EntrySync
from kozel_lobby.clubs import club_tables
from kozel_lobby.meetings.booking_calls import BookingCalls
from kozel_lobby.meetings.booking_steps import BookingSteps
from kozel_lobby.meetings.bookings import Bookings
from kozel_lobby.meetings.evenings import Evenings
from kozel_lobby.notifications.streams import NoticeStreams
from kozel_lobby.privacy.erasure import Erasure
from kozel_lobby.push.channel import PushChannel
from kozel_lobby.queue.counts import PoolCounts
from kozel_lobby.queue.pool_reader import PoolReader
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.settings import Settings
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.schema import MIGRATIONS
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.admission import Admission
from kozel_lobby.tables.finishing import finish_matches
from kozel_lobby.tables.grace import Grace
from kozel_lobby.tables.matches import Matches
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.table_service import TableService
from kozel_lobby.telegram.bot_api import BotApi
from kozel_lobby.telegram.bot_name import BotName
from kozel_lobby.telegram.channel import TelegramChannel
from kozel_lobby.telegram.pacing import Pacing
from kozel_lobby.telegram.replies import REPLY_CHANNEL
from kozel_lobby.telegram.schema import CHANNEL
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_runtime.contracts.results import ResultConsumer
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.stores.postgres import Database
from kozel_runtime.stores.redis import connect_redis


class Features:
    def __init__(self, service: Service, settings: Settings) -> None:
        database = Database(service, settings, MIGRATIONS)
        self.redis = redis = connect_redis(service, settings)
        self.stores = stores = Stores(database, redis)
        self.nats = NatsClient(service, settings)
        self.notice_streams = NoticeStreams(redis)
        table_client = TableClient(service, settings)
        rating_rpc = RpcClient("rating", settings.rating_target, LedgerServiceStub, settings)
        service.on_stop(rating_rpc.close)
        service.on_stop(stores.notices.close)
        self.table_service = table_service = TableService(table_client)
        self.rating = RatingClient(rating_rpc)
        scale = settings.time_scale

        self.grace = grace = Grace(stores, scale)
        self.admission = Admission(stores, table_service, club_tables)
        self.matches = Matches(stores, table_service, grace)
        self.open_tables = OpenTables(stores, self.admission, self.matches, table_service, grace)
        self.results = ResultConsumer("lobby", self.nats, table_client, partial(finish_matches, stores))
        self.erasure = Erasure(stores, self.open_tables)

        self.pool_reader = PoolReader(stores, scale)
        self.pool_counts = PoolCounts(stores, self.pool_reader)
        self.queue_status = QueueStatus(stores, self.pool_counts, scale)

        booking_calls = BookingCalls(settings.time_zone)
        self.booking_steps = BookingSteps(booking_calls, grace, scale)
        self.bookings = Bookings(stores, self.booking_steps, booking_calls)
        self.evenings = Evenings(stores, settings.evening_time, settings.time_zone)
        self.tournaments = TournamentUpdater(stores, scale)
        self.arrangements = ArrangementUpdater(self.tournaments, grace, scale)
        self.entry_sync = EntrySync(stores, self.tournaments, self.rating)

        self.push = PushChannel(stores, settings)
        service.on_stop(self.push.close)
        channels: list[Channel] = [self.push] if self.push.is_on else []
        self.bot_api = None
        if settings.telegram_token is not None:
            self.bot_api = api = BotApi(settings.telegram_api_url, settings.telegram_token)
            service.on_stop(api.close)
            pacing, origin = Pacing(redis), settings.public_origin
            channels += [
                TelegramChannel(one, stores, api, pacing, origin) for one in (CHANNEL, REPLY_CHANNEL)
            ]
        self.bot_name = BotName(redis, self.bot_api.bot_id if self.bot_api else "")
        self.delivery = Delivery(stores, channels)
        service.on_stop(self.delivery.close)
