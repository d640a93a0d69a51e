"""Passes bans on to the rating service, which keeps the banned and their pairs off the leaderboards."""

from kozel_lobby.accounts import store as accounts
from kozel_lobby.people import pairs
from kozel_lobby.storage.outbox import BanChanged
from kozel_lobby.storage.rating_client import Hiding, RatingClient
from kozel_lobby.storage.stores import Stores


def register(stores: Stores, rating: RatingClient) -> None:
    async def hide_while_banned(event: BanChanged) -> None:
        async def read() -> Hiding:
            async with stores.transaction() as db:
                person = await accounts.get_person(db, event.player_id, or_deleted=True)
                pair_ids = await pairs.all_pair_ids_of(db, person.id)
            return Hiding(frozenset([person.id, *pair_ids]), person.banned_until)

        await rating.sync_hiding(f"ban/{event.player_id}", read)

    stores.outbox.on(BanChanged, hide_while_banned)
