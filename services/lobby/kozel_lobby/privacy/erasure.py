"""Deleting a player. What stays is a row with an id and no name, so that others' matches are whole.

Each feature gives its part in its `personal_data.py`.
"""

from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta

from kozel_lobby.accounts import store
from kozel_lobby.accounts.person import Person
from kozel_lobby.storage.outbox import AccountDeleted
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables.open_tables import OpenTables

ErasureStep = Callable[[Change, Person], Awaitable[None]]
_GUESTS_AT_ONCE = 500


class Erasure:
    def __init__(self, stores: Stores, open_tables: OpenTables, steps: Sequence[ErasureStep]) -> None:
        self._stores = stores
        self._open_tables = open_tables
        self._steps = steps

    async def erase(self, player_id: str) -> None:
        """Runs every feature's step in one transaction. Raises ALREADY_SEATED during a match."""
        await self._open_tables.check_not_playing(player_id)
        await self._open_tables.leave_all(player_id)
        async with self._stores.change() as change:
            await store.lock_players(change.db, player_id)
            person = await store.get_person(change.db, player_id)
            for step in self._steps:
                await step(change, person)
            await self._stores.notices.revoke(await store.end_sessions_of(change.db, player_id))
            change.outbox.append(AccountDeleted(player_id))

    async def erase_idle_guests(self, idle_for: timedelta) -> None:
        """Erases a batch of the guests who have not been seen for so long."""
        for _ in range(_GUESTS_AT_ONCE):
            async with self._stores.transaction() as db:
                player_id = await store.find_idle_guest(db, idle_for)
            if player_id is None:
                return
            await self.erase(player_id)
