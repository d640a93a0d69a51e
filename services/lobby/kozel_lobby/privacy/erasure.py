"""Deleting a player. What stays is a row with an id and no name, so that others' matches are whole.

It is no way out of moderation: open reports stay, and the name is held while one is open or a mute lasts.
"""

from datetime import timedelta

from sqlalchemy import delete, select, update

from kozel_lobby.accounts import held_names, store
from kozel_lobby.accounts.schema import known_addresses, replaced_secrets
from kozel_lobby.chat.schema import remarks
from kozel_lobby.clubs import membership
from kozel_lobby.clubs.schema import announcements, members
from kozel_lobby.moderation import store as moderation
from kozel_lobby.moderation.schema import measures, unread_measures
from kozel_lobby.people import pairs
from kozel_lobby.people.schema import invitations, regards
from kozel_lobby.people.schema import pairs as stored_pairs
from kozel_lobby.queue.schema import leavings
from kozel_lobby.storage.outbox import AccountDeleted
from kozel_lobby.storage.rating_client import FOR_GOOD, RatingClient
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables.open_tables import OpenTables

_GUESTS_AT_ONCE = 500


class Erasure:
    def __init__(self, stores: Stores, open_tables: OpenTables, rating: RatingClient) -> None:
        self._stores = stores
        self._open_tables = open_tables
        self._rating = rating

    async def erase(self, player_id: str) -> None:
        await self._open_tables.check_not_playing(player_id)
        await self._open_tables.leave_all(player_id)
        async with self._stores.change() as change:
            await store.lock_players(change.db, player_id)
            person = await store.get_person(change.db, player_id)
            pair_ids = await pairs.all_pair_ids_of(change.db, player_id)
            await membership.leave_all(change, player_id)
            await moderation.keep_name_in_reports(change.db, person.player)
            await held_names.hold(change.db, player_id, await moderation.case_ends_at(change.db, player_id))
            await held_names.forget_the_lapsed(change.db, player_id)
            await _wipe(change, player_id, pair_ids)
            if person.is_account:
                await self._rating.hide([player_id, *pair_ids], "deleted", FOR_GOOD)
            await self._stores.notices.revoke(await store.end_sessions_of(change.db, player_id))
            change.departures.append(AccountDeleted(player_id))

    async def erase_idle_guests(self, idle_for: timedelta) -> None:
        for _ in range(_GUESTS_AT_ONCE):
            async with self._stores.transaction() as db:
                player_id = await store.an_idle_guest(db, idle_for)
            if player_id is None:
                return
            await self.erase(player_id)


async def _wipe(change: Change, player_id: str, pair_ids: list[str]) -> None:
    db = change.db
    await store.update_player(
        db,
        player_id,
        name="",
        name_key=None,
        shape_key=None,
        former_key=None,
        password_hash=None,
        recovery_hash=None,
        moderator=False,
    )
    await db.execute(update(stored_pairs).where(stored_pairs.c.id.in_(pair_ids)).values(name="", parted=True))
    about = measures.c.subject_id.in_([player_id, *pair_ids])
    await db.execute(update(measures).where(about).values(old_name="", new_name=""))
    # A partner has no use for news of a pair that has gone.
    of_pairs = select(measures.c.number).where(measures.c.subject_id.in_(pair_ids))
    await db.execute(delete(unread_measures).where(unread_measures.c.number.in_(of_pairs)))
    for mine, theirs in (
        (regards.c.other_id, regards.c.player_id),
        (invitations.c.sender_id, invitations.c.recipient_id),
        (invitations.c.recipient_id, invitations.c.sender_id),
    ):
        others = await db.scalars(delete(mine.table).where(mine == player_id).returning(theirs))
        change.news.changed_inboxes.extend(filter(None, others))
    for mine in (
        regards.c.player_id,
        remarks.c.speaker_id,
        leavings.c.player_id,
        unread_measures.c.player_id,
        known_addresses.c.player_id,
        replaced_secrets.c.player_id,
        announcements.c.author_id,
        members.c.player_id,
    ):
        await db.execute(delete(mine.table).where(mine == player_id))
