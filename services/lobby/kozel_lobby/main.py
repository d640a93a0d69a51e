"""Builds the lobby's features, and connects the lower ones to the higher."""

from datetime import timedelta
from functools import partial
from types import SimpleNamespace

from redis.asyncio import Redis

from kozel.internal.v1.lobby_pb2_grpc import add_DirectoryServiceServicer_to_server
from kozel.internal.v1.rating_pb2_grpc import LedgerServiceStub
from kozel.v1.account_pb2_grpc import add_AccountServiceServicer_to_server
from kozel.v1.arrangement_pb2_grpc import add_ArrangementServiceServicer_to_server
from kozel.v1.call_pb2_grpc import add_CallServiceServicer_to_server
from kozel.v1.club_evening_pb2_grpc import add_ClubEveningServiceServicer_to_server
from kozel.v1.club_pb2_grpc import add_ClubServiceServicer_to_server
from kozel.v1.fair_play_pb2_grpc import add_FairPlayServiceServicer_to_server
from kozel.v1.leaderboard_pb2_grpc import add_LeaderboardServiceServicer_to_server
from kozel.v1.lobby_pb2_grpc import add_LobbyServiceServicer_to_server
from kozel.v1.meeting_pb2_grpc import add_MeetingServiceServicer_to_server
from kozel.v1.moderation_pb2_grpc import add_ModerationServiceServicer_to_server
from kozel.v1.people_pb2_grpc import add_PeopleServiceServicer_to_server
from kozel.v1.picture_pb2_grpc import add_PictureServiceServicer_to_server
from kozel.v1.pool_pb2_grpc import add_PoolServiceServicer_to_server
from kozel.v1.queue_pb2_grpc import add_QueueServiceServicer_to_server
from kozel.v1.roster_pb2_grpc import add_RosterServiceServicer_to_server
from kozel.v1.score_sheet_pb2_grpc import add_ScoreSheetServiceServicer_to_server
from kozel.v1.season_pb2_grpc import add_SeasonServiceServicer_to_server
from kozel.v1.talk_pb2_grpc import add_TalkServiceServicer_to_server
from kozel.v1.telegram_pb2_grpc import add_TelegramServiceServicer_to_server
from kozel.v1.tournament_pb2_grpc import add_TournamentServiceServicer_to_server
from kozel_lobby.accounts import handlers as account_handlers
from kozel_lobby.accounts import personal_data as account_data
from kozel_lobby.accounts.password_tries import PasswordTries
from kozel_lobby.accounts.passwords import Passwords
from kozel_lobby.accounts.rpc import AccountService
from kozel_lobby.arrangements import handlers as arrangement_handlers
from kozel_lobby.arrangements import personal_data as arrangement_data
from kozel_lobby.arrangements.rpc import ArrangementService
from kozel_lobby.arrangements.updater import ArrangementUpdater
from kozel_lobby.calls import personal_data as call_data
from kozel_lobby.calls.channel import Channel
from kozel_lobby.calls.delivery import Delivery
from kozel_lobby.calls.delivery_store import DUE_CALLS, STALE_CALLS
from kozel_lobby.calls.rpc import CallService
from kozel_lobby.chat import personal_data as chat_data
from kozel_lobby.chat.rpc import TalkService
from kozel_lobby.club_evenings import changes as evening_changes
from kozel_lobby.club_evenings import handlers as evening_handlers
from kozel_lobby.club_evenings import personal_data as evening_data
from kozel_lobby.club_evenings.entry_sync import EntrySync
from kozel_lobby.club_evenings.rpc import ClubEveningService
from kozel_lobby.clubs import club_tables, ladder_matches
from kozel_lobby.clubs import handlers as club_handlers
from kozel_lobby.clubs import personal_data as club_data
from kozel_lobby.clubs.pages import ClubPages
from kozel_lobby.clubs.roster import personal_data as roster_data
from kozel_lobby.clubs.roster.rpc import RosterService
from kozel_lobby.clubs.rpc import ClubService
from kozel_lobby.inbox.rpc import InboxService
from kozel_lobby.leaderboards.rpc import LeaderboardService
from kozel_lobby.meetings import handlers as meeting_handlers
from kozel_lobby.meetings import personal_data as meeting_data
from kozel_lobby.meetings import plans
from kozel_lobby.meetings.booking_calls import BookingCalls
from kozel_lobby.meetings.booking_steps import BookingSteps
from kozel_lobby.meetings.bookings import Bookings
from kozel_lobby.meetings.evenings import Evenings
from kozel_lobby.meetings.reminders import Reminders
from kozel_lobby.meetings.rpc import MeetingService
from kozel_lobby.moderation import handlers as moderation_handlers
from kozel_lobby.moderation import personal_data as moderation_data
from kozel_lobby.moderation import unread
from kozel_lobby.moderation.fair_play_rpc import FairPlayService
from kozel_lobby.moderation.rpc import ModerationService
from kozel_lobby.moderation.sanctions import Sanctions
from kozel_lobby.moderation.voiding.following import follow_voidings
from kozel_lobby.moderation.voiding.rpc import VoidingService
from kozel_lobby.moderation.voiding.store import UNDER_WAY as VOIDINGS_UNDER_WAY
from kozel_lobby.notifications.page_rpc import PageService
from kozel_lobby.notifications.rpc import NotificationService
from kozel_lobby.notifications.streams import NoticeStreams
from kozel_lobby.people import handlers as people_handlers
from kozel_lobby.people import personal_data as people_data
from kozel_lobby.people.inviting import Inviting
from kozel_lobby.people.rpc import PeopleService
from kozel_lobby.pictures.rpc import PictureService
from kozel_lobby.privacy import retention
from kozel_lobby.privacy.erasure import Erasure
from kozel_lobby.privacy.export import Export
from kozel_lobby.privacy.rpc import PrivacyService
from kozel_lobby.push.channel import PushChannel
from kozel_lobby.push.rpc import PushService
from kozel_lobby.queue import handlers as queue_handlers
from kozel_lobby.queue import personal_data as queue_data
from kozel_lobby.queue import store as queue_store
from kozel_lobby.queue.confirming import Confirming
from kozel_lobby.queue.counts import PoolCounts
from kozel_lobby.queue.joining import Joining
from kozel_lobby.queue.matchmaker import Matchmaker
from kozel_lobby.queue.pool_reader import FOUR_IN_HALL, POOL_WORK, PoolReader
from kozel_lobby.queue.pool_rpc import PoolService
from kozel_lobby.queue.rpc import QueueService
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.score_sheets.rpc import ScoreSheetService
from kozel_lobby.seasons.pages import SeasonPages
from kozel_lobby.seasons.rpc import SeasonService
from kozel_lobby.settings import Settings
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.job_poller import JobPoller
from kozel_lobby.storage.outbox import OVERDUE_EVENTS
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.schema import MIGRATIONS
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import handlers as table_handlers
from kozel_lobby.tables import personal_data as table_data
from kozel_lobby.tables.absence_calls import follow_absences
from kozel_lobby.tables.admission import Admission
from kozel_lobby.tables.expiry import Expiry
from kozel_lobby.tables.finishing import finish_matches
from kozel_lobby.tables.grace import Grace
from kozel_lobby.tables.hall import HallView
from kozel_lobby.tables.lost_matches import CHECK_SECONDS, LostMatches
from kozel_lobby.tables.matches import Matches
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.play_on import PlayOn
from kozel_lobby.tables.rpc import LobbyService
from kozel_lobby.tables.scores import follow_scores
from kozel_lobby.tables.start_store import STARTING_TABLES
from kozel_lobby.tables.store import CALLED_OFF_TABLES
from kozel_lobby.tables.table_invitations import TableInvitations
from kozel_lobby.tables.table_service import TableService
from kozel_lobby.tables.views import TableViews
from kozel_lobby.telegram import handlers as telegram_handlers
from kozel_lobby.telegram import personal_data as telegram_data
from kozel_lobby.telegram.bot_api import BotApi
from kozel_lobby.telegram.bot_name import BotName
from kozel_lobby.telegram.channel import TelegramChannel
from kozel_lobby.telegram.group_rpc import TelegramGroupService
from kozel_lobby.telegram.pacing import Pacing
from kozel_lobby.telegram.poller import RENEW_SECONDS, UpdatePoller
from kozel_lobby.telegram.replies import REPLY_CHANNEL
from kozel_lobby.telegram.rpc import TelegramLinkService
from kozel_lobby.telegram.schema import CHANNEL
from kozel_lobby.telegram.sign_in_rpc import TelegramSignInService
from kozel_lobby.tournaments import handlers as tournament_handlers
from kozel_lobby.tournaments import personal_data as tournament_data
from kozel_lobby.tournaments.outcomes import ClubOutcomes
from kozel_lobby.tournaments.pages import TournamentPages
from kozel_lobby.tournaments.roster import linking
from kozel_lobby.tournaments.roster.history import History
from kozel_lobby.tournaments.roster.rpc import AttendanceService
from kozel_lobby.tournaments.rpc import TournamentService
from kozel_lobby.tournaments.store import DUE_TOURNAMENTS, OF_LISTED_TOURNAMENT, listed_summaries
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_runtime.contracts.results import ResultConsumer
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.jobs import HOUSEKEEPING_PATIENCE_SECONDS
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.server import serving_rpc
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.stores.postgres import Database
from kozel_runtime.stores.redis import connect_redis
from kozel_runtime.tasks import periodic, vital
from kozel_runtime.workers import Workers

EXPORT_STEPS = (
    people_data.export,
    club_data.export,
    roster_data.export,
    tournament_data.export,
    meeting_data.export,
    evening_data.export,
    arrangement_data.export,
    moderation_data.export,
    table_data.export,
    queue_data.export,
    call_data.export,
    telegram_data.export,
)
# Blanking the player's row waits for whoever is adding a row that refers to it. So clubs and bookings are
# locked before that, and such rows are deleted after it.
ERASURE_STEPS = (
    roster_data.erase,
    club_data.erase,
    meeting_data.erase,
    moderation_data.keep_open_case,
    account_data.erase,
    people_data.erase,
    table_data.erase,
    queue_data.erase,
    chat_data.erase,
    telegram_data.erase,
    call_data.erase,
    moderation_data.erase,
)
RETENTION_STEPS = (
    people_data.delete_expired,
    ladder_matches.keep_clubs_of_old_tables,
    table_data.delete_expired,
    account_data.delete_expired,
    queue_data.delete_expired,
    chat_data.delete_expired,
    call_data.delete_expired,
    telegram_data.delete_expired,
    meeting_data.delete_expired,
    evening_data.delete_expired,
    arrangement_data.delete_expired,
    moderation_data.delete_expired,
)
# A round is a long poll, and the answers to all that it brings.
_TELEGRAM_PATIENCE_SECONDS = 300
_GRPC_SERVICES = (
    add_AccountServiceServicer_to_server,
    add_PeopleServiceServicer_to_server,
    add_CallServiceServicer_to_server,
    add_TelegramServiceServicer_to_server,
    add_LobbyServiceServicer_to_server,
    add_QueueServiceServicer_to_server,
    add_PoolServiceServicer_to_server,
    add_LeaderboardServiceServicer_to_server,
    add_ClubServiceServicer_to_server,
    add_RosterServiceServicer_to_server,
    add_TalkServiceServicer_to_server,
    add_TournamentServiceServicer_to_server,
    add_MeetingServiceServicer_to_server,
    add_ClubEveningServiceServicer_to_server,
    add_ArrangementServiceServicer_to_server,
    add_ModerationServiceServicer_to_server,
    add_FairPlayServiceServicer_to_server,
    add_SeasonServiceServicer_to_server,
    add_PictureServiceServicer_to_server,
    add_ScoreSheetServiceServicer_to_server,
    add_DirectoryServiceServicer_to_server,
)


async def start(service: Service, settings: Settings) -> None:
    database, redis = Database(service, settings, MIGRATIONS), connect_redis(service, settings)
    stores, streams, nats = Stores(database, redis), NoticeStreams(redis), NatsClient(service, settings)
    table_client = TableClient(service, settings)
    rating_rpc = RpcClient("rating", settings.rating_target, LedgerServiceStub, settings)
    service.on_stop(rating_rpc.close)
    service.on_stop(stores.notices.close)
    table_service, rating = TableService(table_client), RatingClient(rating_rpc)
    ids, scale = RequestIds(settings.secret), settings.time_scale

    # The lobby has memory to spare for one workbook at a time.
    workers = Workers(processes=1)
    service.on_stop(workers.close)
    passwords = Passwords()
    tries = PasswordTries(stores, passwords)
    grace, admission = Grace(stores, scale), Admission(stores, table_service, club_tables)
    matches = Matches(stores, table_service, grace)
    open_tables = OpenTables(stores, admission, matches, table_service, grace)
    expiry = Expiry(stores, open_tables, grace, scale)
    results = ResultConsumer("lobby", nats, table_client, partial(finish_matches, stores))
    lost_matches = LostMatches(stores, table_service, rating, results.catch_up, scale)
    views = TableViews(stores, club_tables, settings.secret)
    booking_calls = BookingCalls(settings.time_zone)
    booking_steps = BookingSteps(booking_calls, grace, scale)
    bookings = Bookings(stores, booking_steps, booking_calls)
    evenings = Evenings(stores, settings.evening_time, settings.time_zone)
    updater, tournament_pages = TournamentUpdater(stores, scale), TournamentPages(stores)
    arranging = ArrangementUpdater(updater, grace, scale)
    steps = (
        booking_steps.by_name()
        | evenings.steps_by_name()
        | evening_changes.steps_by_name()
        | arranging.steps_by_name()
    )
    reminders = Reminders(stores, steps)
    pool_reader = PoolReader(stores, scale)
    pool_counts = PoolCounts(stores, pool_reader)
    hall = HallView(
        stores,
        club_tables,
        queue_store.lengths,
        pool_counts.add_to_hall,
        OF_LISTED_TOURNAMENT,
        partial(plans.part_of_hall, evenings),
    )
    status = QueueStatus(stores, pool_counts, scale)
    matchmaker = Matchmaker(stores, table_service, matches, pool_reader, pool_counts, scale)
    history = History()
    outcomes = ClubOutcomes()
    club_pages = ClubPages(stores, rating, listed_summaries, plans.of_club, outcomes.typed_records)
    erasure = Erasure(stores, open_tables, ERASURE_STEPS)

    push = PushChannel(stores, settings)
    service.on_stop(push.close)
    channels: list[Channel] = [push] if push.is_on else []
    bot_name, telegram_channels = _start_telegram(service, settings, stores, redis)
    delivery = Delivery(stores, channels + telegram_channels)
    service.on_stop(delivery.close)

    # Handlers of one event run in this order. Those that wait for the rating service come last.
    club_handlers.register(stores)
    queue_handlers.register(stores, status)
    tournament_handlers.register(stores, updater)
    linking.register(stores, updater)
    table_handlers.register(stores, open_tables)
    telegram_handlers.register(stores)
    meeting_handlers.register(stores, bookings)
    entry_sync = EntrySync(stores, updater, rating)
    evening_handlers.register(stores, entry_sync)
    arrangement_handlers.register(stores, arranging)
    people_handlers.register(stores, rating)
    account_handlers.register(stores, rating)
    moderation_handlers.register(stores, rating)

    async def clean_up() -> None:
        await expiry.close_old_tables()
        await retention.delete_expired(stores, RETENTION_STEPS)
        await roster_data.catch_up(stores)
        if settings.guest_days:
            await erasure.erase_idle_guests(timedelta(days=settings.guest_days))

    async def carry_out_voidings() -> None:
        await follow_voidings(stores, rating)

    poller, poll_seconds = JobPoller(stores), min(max(scale, 0.2), 1)
    for seconds, job in (
        (0.3, streams.listen),
        (poll_seconds, poller.when(POOL_WORK, matchmaker.run_pass)),
        (5 * poll_seconds, poller.when(FOUR_IN_HALL, matchmaker.join_tables)),
        (poll_seconds, poller.when(DUE_TOURNAMENTS, updater.advance_due)),
        (poll_seconds, poller.when(reminders.due, reminders.run_due)),
        (2, poller.when(STARTING_TABLES, matches.start_pending)),
        (2, poller.when(CALLED_OFF_TABLES, matches.end_called_off)),
        (2, poller.when(OVERDUE_EVENTS, stores.outbox.retry_overdue)),
        (1, poller.when(VOIDINGS_UNDER_WAY, carry_out_voidings)),
        (0.02, delivery.send_due),
        (poll_seconds, poller.when(DUE_CALLS, delivery.wake)),
        (2, poller.when(STALE_CALLS, delivery.drop_stale)),
        (poll_seconds, poller.poll),
        (600, delivery.mark_channels),
        (10 * scale, expiry.free_kept_seats),
        (CHECK_SECONDS * scale, lost_matches.check),
    ):
        service.spawn(periodic(seconds, job))
    for job in (clean_up, updater.review):
        service.spawn(periodic(600, job, patience=HOUSEKEEPING_PATIENCE_SECONDS))
    service.spawn(results.run())
    service.spawn(vital(partial(follow_scores, nats, stores)))
    service.spawn(vital(partial(follow_absences, nats, stores, redis)))
    service.health.needs("redis", streams.is_ready)

    methods = _methods_of(
        AccountService(stores, passwords, tries, unread),
        PeopleService(stores, Inviting(stores, TableInvitations(open_tables, admission))),
        LobbyService(
            open_tables,
            PlayOn(stores, admission, table_service, rating),
            views,
            hall,
            ids,
            practice_tables=settings.practice_tables,
            evening=evenings.current,
        ),
        QueueService(
            Joining(stores, table_service, rating, ids, scale),
            Confirming(stores, matches, table_service),
            status,
        ),
        PoolService(stores, pool_counts),
        LeaderboardService(stores, rating),
        ClubService(stores, club_pages, ids),
        RosterService(stores, history),
        AttendanceService(stores, updater, history, ids),
        TalkService(stores, ids),
        TournamentService(stores, updater, tournament_pages, rating, ids, workers),
        MeetingService(stores, bookings, evenings, ids),
        ArrangementService(stores, arranging, ids),
        ClubEveningService(stores, updater, entry_sync, ids),
        ModerationService(stores, Sanctions(stores, updater), rating, ids),
        VoidingService(stores, rating, ids),
        FairPlayService(stores, rating),
        SeasonService(stores, SeasonPages(stores, outcomes), ids, str(settings.time_zone)),
        CallService(stores, push.public_key),
        PushService(stores, push),
        TelegramLinkService(stores, bot_name, tries),
        TelegramSignInService(stores, passwords, tries),
        TelegramGroupService(stores, bot_name),
        InboxService(stores, open_tables, views, status, evenings, unread.ANY_UNREAD),
        NotificationService(stores, streams),
        ScoreSheetService(stores, updater, tournament_pages, ids),
        PictureService(redis, stores.rate_limits),
        PageService(tournament_pages, club_pages),
        PrivacyService(stores, Export(stores, rating, EXPORT_STEPS, workers), erasure, tries),
    )
    await service.enter(serving_rpc(settings, service.health, *((add, methods) for add in _GRPC_SERVICES)))
    service.on_stop(streams.close)


def _start_telegram(
    service: Service, settings: Settings, stores: Stores, redis: Redis
) -> tuple[BotName, list[Channel]]:
    """Starts the bot if there is a token, and returns its name and its channels."""
    if settings.telegram_token is None:
        return BotName(redis, ""), []
    api = BotApi(settings.telegram_api_url, settings.telegram_token)
    service.on_stop(api.close)
    bot_name, pacing, origin = BotName(redis, api.bot_id), Pacing(redis), settings.public_origin
    poller = UpdatePoller(stores, redis, api, bot_name)
    service.spawn(periodic(RENEW_SECONDS, poller.poll_if_first, patience=_TELEGRAM_PATIENCE_SECONDS))
    return bot_name, [TelegramChannel(name, stores, api, pacing, origin) for name in (CHANNEL, REPLY_CHANNEL)]


def _methods_of(*servicers: object) -> SimpleNamespace:
    """Gathers the gRPC methods of all features, since some of the released services span several.

    Raises TypeError if two have one name. A method that none has fails as its service is added.
    """
    named = [(name, one) for one in servicers for name in vars(type(one)) if name[0].isupper()]
    if len(dict(named)) < len(named):
        raise TypeError("two servicers have a method of the same name")
    return SimpleNamespace(**{name: getattr(servicer, name) for name, servicer in named})
