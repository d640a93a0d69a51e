"""The lobby's background jobs, and how often each runs."""

from datetime import timedelta
from functools import partial

from kozel_lobby.calls.delivery_store import DUE_CALLS, STALE_CALLS
from kozel_lobby.club_evenings import updater as evening_updater
from kozel_lobby.clubs.roster import personal_data as roster_data
from kozel_lobby.meetings.reminders import Reminders
from kozel_lobby.moderation.voiding.following import follow_voidings
from kozel_lobby.moderation.voiding.store import UNDER_WAY as VOIDINGS_UNDER_WAY
from kozel_lobby.privacy import retention
from kozel_lobby.queue.matchmaker import Matchmaker
from kozel_lobby.queue.pool_reader import FOUR_IN_HALL, POOL_WORK
from kozel_lobby.settings import Settings
from kozel_lobby.storage.job_poller import JobPoller
from kozel_lobby.storage.outbox import OVERDUE_EVENTS
from kozel_lobby.tables.absence_calls import follow_absences
from kozel_lobby.tables.expiry import Expiry
from kozel_lobby.tables.lost_matches import CHECK_SECONDS, LostMatches
from kozel_lobby.tables.scores import follow_scores
from kozel_lobby.tables.start_store import STARTING_TABLES
from kozel_lobby.tables.store import CALLED_OFF_TABLES
from kozel_lobby.telegram.poller import RENEW_SECONDS, UpdatePoller
from kozel_lobby.tournaments.store import DUE_TOURNAMENTS
from kozel_lobby.wiring.features import Features
from kozel_runtime.jobs import HOUSEKEEPING_PATIENCE_SECONDS
from kozel_runtime.service import Service
from kozel_runtime.tasks import periodic, vital

# A round is one long poll, and the answers to every update that it brings.
_TELEGRAM_PATIENCE_SECONDS = 300


def start_jobs(service: Service, settings: Settings, features: Features) -> None:
    stores, rating, scale = features.stores, features.rating, settings.time_scale
    matches, delivery, table_service = features.matches, features.delivery, features.table_service
    expiry = Expiry(stores, features.open_tables, features.grace, scale)
    lost_matches = LostMatches(stores, table_service, rating, features.results.catch_up, scale)
    matchmaker = Matchmaker(stores, table_service, matches, features.pool_reader, features.pool_counts, scale)
    reminders = Reminders(
        stores,
        features.booking_steps.by_name()
        | features.evenings.steps_by_name()
        | evening_updater.steps_by_name()
        | features.arrangements.steps_by_name(),
    )

    async def clean_up() -> None:
        await expiry.close_old_tables()
        await retention.delete_expired(stores)
        await roster_data.catch_up(stores)
        if settings.guest_days:
            await features.erasure.erase_idle_guests(timedelta(days=settings.guest_days))

    async def carry_out_voidings() -> None:
        await follow_voidings(stores, rating)

    poller, poll_seconds = JobPoller(stores), min(max(scale, 0.2), 1)
    for seconds, job in (
        (0.3, features.notice_streams.listen),
        (poll_seconds, poller.when(POOL_WORK, matchmaker.run_pass)),
        (5 * poll_seconds, poller.when(FOUR_IN_HALL, matchmaker.join_tables)),
        (poll_seconds, poller.when(DUE_TOURNAMENTS, features.tournaments.advance_due)),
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
    for job in (clean_up, features.tournaments.review):
        service.spawn(periodic(600, job, patience=HOUSEKEEPING_PATIENCE_SECONDS))
    service.spawn(features.results.run())
    service.spawn(vital(partial(follow_scores, features.nats, stores)))
    service.spawn(vital(partial(follow_absences, features.nats, stores, features.redis)))
    if features.bot_api:
        updates = UpdatePoller(stores, features.redis, features.bot_api, features.bot_name)
        service.spawn(periodic(RENEW_SECONDS, updates.poll_while_leader, patience=_TELEGRAM_PATIENCE_SECONDS))
