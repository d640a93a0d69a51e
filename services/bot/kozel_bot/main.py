"""Wires the bot service together."""

from kozel_bot import metrics
from kozel_bot.move_sender import MoveSender
from kozel_bot.puzzle_requests import PuzzleResponder
from kozel_bot.review_requests import ReviewResponder
from kozel_bot.settings import Settings
from kozel_bot.turns import TurnConsumer
from kozel_bot.worker import SearchWorker
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.tasks import vital


async def start(service: Service, settings: Settings) -> None:
    sender = MoveSender(TableClient(service, settings))
    nats, worker = NatsClient(service, settings), SearchWorker()
    turns, reviews = TurnConsumer(nats, sender, worker), ReviewResponder(nats, worker)
    puzzles = PuzzleResponder(nats, worker)

    metrics.SPARE_SHARE.set_function(lambda: worker.throttle.share)
    service.health.needs("nats", turns.is_ready)
    service.on_stop(sender.close)
    service.on_stop(turns.close)
    service.on_stop(reviews.close)
    service.on_stop(puzzles.close)

    async def take_work() -> None:
        if settings.warm_first:
            # Failing readiness is not enough, since NATS sends turns to whichever replica has subscribed.
            await worker.wait_until_warm()
        await puzzles.subscribe()
        await reviews.subscribe()
        await turns.subscribe()

    if settings.warm_first:
        service.health.needs("search", worker.is_warm)
    service.spawn(take_work())
    service.spawn(vital(worker.watchdog))
    service.spawn(worker.warm_up(settings.warm_after_seconds))
