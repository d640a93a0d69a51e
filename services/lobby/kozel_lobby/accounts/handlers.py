"""Passes a deletion on to the rating service."""

from kozel_lobby.storage.outbox import AccountDeleted
from kozel_lobby.storage.rating_client import FOREVER, RatingClient
from kozel_lobby.storage.stores import Stores


def register(stores: Stores, rating: RatingClient) -> None:
    async def hide_deleted(event: AccountDeleted) -> None:
        # Guests too: they have no rating, but they have match counts and rivals.
        await rating.hide([event.player_id], "deleted", FOREVER)

    stores.outbox.on(AccountDeleted, hide_deleted)
