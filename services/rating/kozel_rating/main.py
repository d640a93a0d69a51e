"""Wires the rating service together."""

from functools import partial
from typing import Any

from kozel.internal.v1.puzzle_export_pb2_grpc import add_PuzzleExportServiceServicer_to_server
from kozel.internal.v1.rating_pb2_grpc import (
    add_LedgerServiceServicer_to_server,
    add_RecordServiceServicer_to_server,
)
from kozel.internal.v1.voiding_pb2_grpc import add_VoidedMatchServiceServicer_to_server
from kozel.v1.archive_pb2_grpc import add_ArchiveServiceServicer_to_server
from kozel.v1.fair_play_pb2_grpc import add_FairPlayServiceServicer_to_server
from kozel.v1.progress_pb2_grpc import add_ProgressServiceServicer_to_server
from kozel.v1.puzzle_pb2_grpc import add_PuzzleServiceServicer_to_server
from kozel.v1.rating_pb2_grpc import add_RatingServiceServicer_to_server
from kozel.v1.review_pb2_grpc import add_ReviewServiceServicer_to_server
from kozel_rating.archive.retention import delete_expired_hiding, delete_old_casual_matches
from kozel_rating.archive.rpc import ArchiveService, RecordService
from kozel_rating.archive.store import Archive, Handlers
from kozel_rating.archive.voided import mark_voided
from kozel_rating.fair_play import examining
from kozel_rating.fair_play.rpc import FairPlayService
from kozel_rating.progress.personal_data import erase_leftover_progress, erase_progress
from kozel_rating.progress.rpc import ProgressService
from kozel_rating.progress.store import store_accuracies
from kozel_rating.puzzles import mining
from kozel_rating.puzzles import personal_data as puzzle_data
from kozel_rating.puzzles.rpc import PuzzleExportService, PuzzleService
from kozel_rating.ratings.retention import delete_old_wins
from kozel_rating.ratings.rpc import LedgerService
from kozel_rating.ratings.store import add_rating_changes, lock_if_rated, rate_matches
from kozel_rating.reviews import background
from kozel_rating.reviews.reviewer import Reviewer
from kozel_rating.reviews.rpc import ReviewService
from kozel_rating.settings import Settings
from kozel_rating.stats.profiles import count_matches
from kozel_rating.stats.recount import recount
from kozel_rating.stats.rpc import RatingService
from kozel_rating.storage.schema import MIGRATIONS
from kozel_rating.voiding import steps as voiding
from kozel_rating.voiding.rpc import VoidedMatchService
from kozel_runtime.contracts.results import ResultConsumer
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.jobs import HOUSEKEEPING_PATIENCE_SECONDS
from kozel_runtime.rpc.server import serving_rpc
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.stores.postgres import Database
from kozel_runtime.tasks import periodic
from kozel_runtime.workers import Workers

ARCHIVE_HANDLERS = Handlers(
    before_add=[lock_if_rated],
    after_add=[rate_matches, count_matches],
    after_read=[add_rating_changes, mark_voided],
)
ERASURE_STEPS = [erase_progress, puzzle_data.erase]
REVIEW_HANDLERS = [store_accuracies]


async def start(service: Service, settings: Settings) -> None:
    database = Database(service, settings, MIGRATIONS)
    archive = Archive(database, ARCHIVE_HANDLERS)
    events = NatsClient(service, settings)
    workers = Workers(processes=2)
    service.on_stop(workers.close)
    reviewer = Reviewer(database, archive, events, workers, REVIEW_HANDLERS)
    reviews = ReviewService(database, reviewer)

    async def delete_expired() -> None:
        await delete_old_casual_matches(database, settings.casual_match_days)
        await delete_expired_hiding(database)
        await delete_old_wins(database)
        await erase_leftover_progress(database)
        await puzzle_data.delete_expired(database)

    async def recount_older_matches() -> None:
        await recount(database)

    async def review_in_background() -> None:
        await background.review_waiting(database, reviewer, only_rated=settings.background_reviews == "rated")

    service.health.needs("nats", events.is_ready)
    service.spawn(ResultConsumer("rating", events, TableClient(service, settings), archive.add).run())
    for seconds, job in ((600, delete_expired), (30, recount_older_matches)):
        service.spawn(periodic(seconds * settings.time_scale, job, patience=HOUSEKEEPING_PATIENCE_SECONDS))
    for seconds, work in (
        (voiding.PAUSE_SECONDS, voiding.take_voiding_step),
        (voiding.CHECK_SECONDS, voiding.keep_voided_out),
    ):
        service.spawn(periodic(seconds, partial(work, database), patience=HOUSEKEEPING_PATIENCE_SECONDS))
    examine = partial(examining.examine_matches, database, workers, voiding.excuse_counted)
    service.spawn(periodic(examining.PAUSE_SECONDS, examine))
    if settings.background_reviews != "none":
        pause = background.PAUSE_SECONDS * settings.time_scale
        service.spawn(periodic(pause, review_in_background, patience=background.PATIENCE_SECONDS))
        search = mining.PuzzleMining(database, archive, events, workers, settings.max_found_puzzles)
        pause = mining.PAUSE_SECONDS * settings.time_scale
        service.spawn(periodic(pause, search.search_for_puzzles, patience=mining.PATIENCE_SECONDS))
    service.on_stop(reviews.close)
    reviewing = (add_ReviewServiceServicer_to_server, reviews)
    solving = (add_PuzzleServiceServicer_to_server, PuzzleService(database, settings.time_zone))
    await service.enter(
        serving_rpc(settings, service.health, *servicers(database, archive, workers), reviewing, solving)
    )


def servicers(database: Database, archive: Archive, workers: Workers) -> tuple[tuple[Any, object], ...]:
    return (
        (add_ArchiveServiceServicer_to_server, ArchiveService(archive, workers)),
        (add_RecordServiceServicer_to_server, RecordService(archive)),
        (add_RatingServiceServicer_to_server, RatingService(database)),
        (add_ProgressServiceServicer_to_server, ProgressService(database, archive)),
        (add_LedgerServiceServicer_to_server, LedgerService(database, ERASURE_STEPS)),
        (add_VoidedMatchServiceServicer_to_server, VoidedMatchService(database)),
        (add_FairPlayServiceServicer_to_server, FairPlayService(database, workers)),
        (add_PuzzleExportServiceServicer_to_server, PuzzleExportService(database)),
    )
