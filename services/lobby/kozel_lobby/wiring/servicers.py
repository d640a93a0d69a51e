"""The gRPC services that the lobby serves, and the servicers that have their methods."""

from functools import partial
from types import SimpleNamespace

from kozel.internal.v1.lobby_pb2_grpc import add_DirectoryServiceServicer_to_server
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
from kozel_lobby.accounts.password_rpc import PasswordService
from kozel_lobby.accounts.password_tries import PasswordTries
from kozel_lobby.accounts.passwords import Passwords
from kozel_lobby.accounts.rpc import AccountService
from kozel_lobby.arrangements.rpc import ArrangementService
from kozel_lobby.calls.rpc import CallService
from kozel_lobby.chat.rpc import TalkService
from kozel_lobby.club_evenings.rpc import ClubEveningService
from kozel_lobby.clubs import club_tables
from kozel_lobby.clubs.pages import ClubPages
from kozel_lobby.clubs.roster.rpc import RosterService
from kozel_lobby.clubs.rpc import ClubService
from kozel_lobby.inbox.rpc import InboxService
from kozel_lobby.leaderboards.rpc import LeaderboardService
from kozel_lobby.meetings import plans
from kozel_lobby.meetings.rpc import MeetingService
from kozel_lobby.moderation import unread
from kozel_lobby.moderation.fair_play_rpc import FairPlayService
from kozel_lobby.moderation.rpc import ModerationService
from kozel_lobby.moderation.sanctions import Sanctions
from kozel_lobby.moderation.voiding.rpc import VoidingService
from kozel_lobby.notifications.page_rpc import PageService
from kozel_lobby.notifications.rpc import NotificationService
from kozel_lobby.people.inviting import Invitations
from kozel_lobby.people.rpc import PeopleService
from kozel_lobby.pictures.rpc import PictureService
from kozel_lobby.privacy.export import Export
from kozel_lobby.privacy.rpc import PrivacyService
from kozel_lobby.push.rpc import PushService
from kozel_lobby.queue import store as queue_store
from kozel_lobby.queue.confirming import QueueConfirmations
from kozel_lobby.queue.joining import QueueJoins
from kozel_lobby.queue.pool_rpc import PoolService
from kozel_lobby.queue.rpc import QueueService
from kozel_lobby.score_sheets.rpc import ScoreSheetService
from kozel_lobby.seasons.pages import SeasonPages
from kozel_lobby.seasons.rpc import SeasonService
from kozel_lobby.settings import Settings
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.tables.hall import HallView
from kozel_lobby.tables.play_on import PlayOn
from kozel_lobby.tables.rpc import LobbyService
from kozel_lobby.tables.table_invitations import TableInvitations
from kozel_lobby.tables.views import TableViews
from kozel_lobby.telegram.group_rpc import TelegramGroupService
from kozel_lobby.telegram.rpc import TelegramLinkService
from kozel_lobby.telegram.sign_in_rpc import TelegramSignInService
from kozel_lobby.tournaments.outcomes import ClubOutcomes
from kozel_lobby.tournaments.pages import TournamentPages
from kozel_lobby.tournaments.roster import history
from kozel_lobby.tournaments.roster.rpc import AttendanceService
from kozel_lobby.tournaments.rpc import TournamentService
from kozel_lobby.tournaments.store import OF_LISTED_TOURNAMENT, listed_summaries
from kozel_lobby.wiring.features import Features
from kozel_runtime.service import Service
from kozel_runtime.workers import Workers

GRPC_SERVICES = (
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


def build_methods(service: Service, settings: Settings, features: Features) -> SimpleNamespace:
    """Builds the servicers, and returns one object with the methods of all `GRPC_SERVICES`."""
    stores, rating, ids = features.stores, features.rating, RequestIds(settings.secret)
    open_tables, evenings, updater = features.open_tables, features.evenings, features.tournaments
    # The lobby has memory to spare for one workbook at a time.
    workers = Workers(processes=1)
    service.on_stop(workers.close)
    passwords = Passwords()
    tries = PasswordTries(stores, passwords)
    views = TableViews(stores, club_tables, settings.secret)
    hall = HallView(
        stores,
        club_tables,
        queue_store.lengths,
        features.pool_counts.add_to_hall,
        OF_LISTED_TOURNAMENT,
        partial(plans.part_of_hall, evenings),
    )
    outcomes, tournament_pages = ClubOutcomes(), TournamentPages(stores)
    club_pages = ClubPages(stores, rating, listed_summaries, plans.of_club, outcomes.typed_records)
    return _methods_of(
        AccountService(stores, unread),
        PasswordService(stores, passwords, tries),
        PeopleService(stores, Invitations(stores, TableInvitations(open_tables, features.admission))),
        LobbyService(
            open_tables,
            PlayOn(stores, features.admission, features.table_service, rating),
            views,
            hall,
            ids,
            practice_tables=settings.practice_tables,
            evening=evenings.current,
        ),
        QueueService(
            QueueJoins(stores, features.table_service, rating, ids, settings.time_scale),
            QueueConfirmations(stores, features.matches, features.table_service),
            features.queue_status,
        ),
        PoolService(stores, features.pool_counts),
        LeaderboardService(stores, rating),
        ClubService(stores, club_pages, ids),
        RosterService(stores, history.of_club),
        AttendanceService(stores, updater, ids),
        TalkService(stores, ids),
        TournamentService(stores, updater, tournament_pages, rating, ids, workers),
        MeetingService(stores, features.bookings, evenings, ids),
        ArrangementService(stores, features.arrangements, ids),
        ClubEveningService(stores, updater, features.entry_sync, ids),
        ModerationService(stores, Sanctions(stores, updater), rating, ids),
        VoidingService(stores, rating, ids),
        FairPlayService(stores, rating),
        SeasonService(stores, SeasonPages(stores, outcomes), ids, str(settings.time_zone)),
        CallService(stores, features.push.public_key),
        PushService(stores, features.push),
        TelegramLinkService(stores, features.bot_name, tries),
        TelegramSignInService(stores, passwords, tries),
        TelegramGroupService(stores, features.bot_name),
        InboxService(stores, open_tables, views, features.queue_status, evenings),
        NotificationService(stores, features.notice_streams),
        ScoreSheetService(stores, updater, tournament_pages, ids),
        PictureService(features.redis, stores.rate_limits),
        PageService(tournament_pages, club_pages),
        PrivacyService(stores, Export(stores, rating, workers), features.erasure, tries),
    )


def _methods_of(*servicers: object) -> SimpleNamespace:
    """Gathers the gRPC methods of all features, since some of the released services span several.

    Raises TypeError if two have one name. A method that none has fails as its service is added.
    """
    named = [(name, one) for one in servicers for name in vars(type(one)) if name[0].isupper()]
    if len(dict(named)) < len(named):
        raise TypeError("two servicers have a method of the same name")
    return SimpleNamespace(**{name: getattr(servicer, name) for name, servicer in named})
