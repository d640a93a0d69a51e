"""Takes a banned player offline, and passes a deletion on to the rating service."""

from kozel_lobby.accounts import store
from kozel_lobby.storage.outbox import AccountDeleted, Banned
from kozel_lobby.storage.rating_client import FOREVER, RatingClient
from kozel_lobby.storage.stores import Stores


def register(stores: Stores, rating: RatingClient) -> None:
    async def take_offline(event: Banned) -> None:
        async with stores.transaction() as db:
            person = await store.get_person(db, event.player_id, or_deleted=True)
        if person.banned_until:
            await stores.presence.forget(person.id)

    async def hide_deleted(event: AccountDeleted) -> None:
        # Guests too: they have no rating, but they have match counts and rivals.
        await rating.hide([event.player_id], "deleted", FOREVER)

    stores.outbox.on(Banned, take_offline)
    stores.outbox.on(AccountDeleted, hide_deleted)
