"""What a ban does to invitations, and which pairs the rating service is to hide."""

from kozel_lobby.accounts import store as accounts
from kozel_lobby.people import invitations, pairs
from kozel_lobby.storage.outbox import Banned, PairChanged, PairsErased
from kozel_lobby.storage.rating_client import FOREVER, Hiding, RatingClient
from kozel_lobby.storage.stores import Stores


def register(stores: Stores, rating: RatingClient) -> None:
    async def drop_invitations(ban: Banned) -> None:
        async with stores.change() as change:
            if await accounts.banned_among(change.db, [ban.player_id]):
                await invitations.drop_sent_by(change, ban.player_id)
                theirs = await pairs.pairs_of(change.db, ban.player_id)
                change.notice.changed_inboxes.extend(
                    pairs.partner_in(pair, ban.player_id).id for pair in theirs
                )

    async def hide_while_parted(event: PairChanged) -> None:
        async def read() -> Hiding:
            async with stores.transaction() as db:
                stored = await pairs.get_pair(db, event.pair_id)
            return Hiding(frozenset([event.pair_id]), FOREVER if stored.parted else None)

        await rating.sync_hiding("parted", read)

    async def hide_erased_pairs(event: PairsErased) -> None:
        async with stores.transaction() as db:
            pair_ids = await pairs.all_pair_ids_of(db, event.player_id)
        await rating.hide(pair_ids, "deleted", FOREVER)

    stores.outbox.on(Banned, drop_invitations)
    stores.outbox.on(PairChanged, hide_while_parted)
    stores.outbox.on(PairsErased, hide_erased_pairs)
