"""Deleting a player. What stays is a row with an id and no name, so that others' matches are whole.

Each feature gives its part in its `personal_data.py`.
"""

from datetime import timedelta

from sqlalchemy import exists, func, select

from kozel_lobby.accounts import personal_data as account_data
from kozel_lobby.accounts import session_store, store
from kozel_lobby.accounts.schema import players
from kozel_lobby.calls import personal_data as call_data
from kozel_lobby.chat import personal_data as chat_data
from kozel_lobby.clubs import personal_data as club_data
from kozel_lobby.clubs.roster import personal_data as roster_data
from kozel_lobby.meetings import personal_data as meeting_data
from kozel_lobby.moderation import personal_data as moderation_data
from kozel_lobby.people import personal_data as people_data
from kozel_lobby.queue import personal_data as queue_data
from kozel_lobby.storage.outbox import AccountDeleted
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import personal_data as table_data
from kozel_lobby.tables.open_tables import OpenTables
from kozel_lobby.tables.schema import places, tables
from kozel_lobby.tables.store import IS_RUNNING
from kozel_lobby.telegram import personal_data as telegram_data

# Blanking the player's row waits for whoever is adding a row that refers to it. So clubs and bookings are
# locked before that, and such rows are deleted after it.
_STEPS = (
    roster_data.erase,
    club_data.erase,
    meeting_data.erase,
    moderation_data.keep_open_case,
    account_data.erase,
    people_data.erase,
    table_data.erase,
    queue_data.erase,
    chat_data.erase,
    telegram_data.erase,
    call_data.erase,
    moderation_data.erase,
)
_GUESTS_AT_ONCE = 500
_GUESTS_IN_NO_MATCH = select(players.c.id).where(
    players.c.name_key.is_(None),
    ~store.IS_DELETED,
    ~exists().where(places.c.player_id == players.c.id, places.c.table_id == tables.c.id, IS_RUNNING),
)


class Erasure:
    def __init__(self, stores: Stores, open_tables: OpenTables) -> None:
        self._stores = stores
        self._open_tables = open_tables

    async def erase(self, player_id: str) -> None:
        """Runs every feature's step in one transaction. Raises ALREADY_SEATED during a match."""
        await self._open_tables.check_not_playing(player_id)
        await self._open_tables.leave_all(player_id)
        async with self._stores.change() as change:
            await store.lock_players(change.db, player_id)
            await self._erase_locked(change, player_id)

    async def erase_idle_guests(self, idle_for: timedelta) -> None:
        """Erases a batch of the guests who have not been seen for so long, and are in no match.

        Each is chosen under the lock that erases them, so one who has just come back stays.
        """
        is_idle = players.c.seen_at < func.now() - (idle_for + session_store.VISIT_PRECISION)
        idle_guest = (
            _GUESTS_IN_NO_MATCH.where(is_idle).limit(1).with_for_update(key_share=True, skip_locked=True)
        )
        for _ in range(_GUESTS_AT_ONCE):
            async with self._stores.change() as change:
                if (player_id := await change.db.scalar(idle_guest)) is None:
                    return
                await self._erase_locked(change, player_id)

    async def _erase_locked(self, change: Change, player_id: str) -> None:
        person = await store.get_person(change.db, player_id)
        for step in _STEPS:
            await step(change, person)
        await self._stores.notices.revoke(await session_store.end_sessions_of(change.db, player_id))
        change.outbox.append(AccountDeleted(player_id))
