from kozel_bot.owners import Owners
from kozel_bot.reviews import Reviews
from kozel_bot.settings import Settings
from kozel_bot.thinker import Thinker
from kozel_bot.turns import Turns
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient


async def start(service: Service, settings: Settings) -> None:
    owners = Owners(TableClient(service, settings))
    events, thinker = NatsClient(service, settings), Thinker()
    turns, reviews = Turns(events, owners, thinker), Reviews(events, thinker)

    service.health.needs("nats", turns.is_ready)
    service.on_stop(owners.close)
    service.on_stop(turns.close)
    service.on_stop(reviews.close)
    service.spawn(turns.subscribe())
    service.spawn(reviews.subscribe())
    service.spawn(thinker.warm_up(after_seconds=15))
