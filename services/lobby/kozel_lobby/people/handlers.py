"""What a ban does to invitations. A deleted account's go as it is erased."""

from kozel_lobby.people import invitations, pairs
from kozel_lobby.storage.outbox import Banned
from kozel_lobby.storage.stores import Stores


def follow_departures(stores: Stores) -> None:
    async def on_ban(ban: Banned) -> None:
        async with stores.change() as change:
            if await pairs.banned_among(change.db, [ban.player_id]):
                await invitations.drop_sent_by(change, ban.player_id)
                theirs = await pairs.pairs_of(change.db, ban.player_id)
                change.news.changed_inboxes.extend(
                    pairs.partner_in(pair, ban.player_id).id for pair in theirs
                )

    stores.departures.on(Banned, on_ban)
