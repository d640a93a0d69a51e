"""Subscribes each feature to the events of those below it."""

from kozel_lobby.accounts import handlers as account_handlers
from kozel_lobby.arrangements import handlers as arrangement_handlers
from kozel_lobby.club_evenings import handlers as evening_handlers
from kozel_lobby.clubs import handlers as club_handlers
from kozel_lobby.meetings import handlers as meeting_handlers
from kozel_lobby.moderation import handlers as moderation_handlers
from kozel_lobby.people import handlers as people_handlers
from kozel_lobby.queue import handlers as queue_handlers
from kozel_lobby.tables import handlers as table_handlers
from kozel_lobby.telegram import handlers as telegram_handlers
from kozel_lobby.tournaments import handlers as tournament_handlers
from kozel_lobby.tournaments.roster import linking
from kozel_lobby.wiring.features import Features


def register_handlers(features: Features) -> None:
    stores, rating = features.stores, features.rating
    # Handlers of one event run in this order. Those that wait for the rating service come last.
    club_handlers.register(stores)
    queue_handlers.register(stores, features.queue_status)
    tournament_handlers.register(stores, features.tournaments)
    linking.register(stores, features.tournaments)
    table_handlers.register(stores, features.open_tables)
    telegram_handlers.register(stores)
    meeting_handlers.register(stores, features.bookings)
    evening_handlers.register(stores, features.entry_sync)
    arrangement_handlers.register(stores, features.arrangements)
    people_handlers.register(stores, rating)
    account_handlers.register(stores, rating)
    moderation_handlers.register(stores, rating)
