import asyncio
import time

from kozel.v1 import lobby_pb2
from kozel.v1.lobby_pb2 import Hall
from kozel_lobby.clubs.club_tables import hide_unlisted_clubs
from kozel_lobby.queue import store as queue_store
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import seating, store

MAX_OPEN, MAX_PLAYING = 20, 10
# Tables whose players have all gone home are among them.
_OPEN_LOOKED_AT = 100
_FRESH_SECONDS = 0.5


class HallView:
    """What everybody is shown alike, so it costs the same however many ask."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._hall = Hall()
        self._looked_at = 0.0
        self._looking = asyncio.Lock()

    async def get(self) -> Hall:
        async with self._looking:
            if time.monotonic() - self._looked_at > _FRESH_SECONDS:
                self._hall, self._looked_at = await self._look(), time.monotonic()
        return self._hall

    async def _look(self) -> Hall:
        async with self._stores.transaction() as db:
            gathering = await store.newest_public(db, lobby_pb2.TABLE_STATE_GATHERING, _OPEN_LOOKED_AT)
            playing = await store.newest_public(db, lobby_pb2.TABLE_STATE_PLAYING, MAX_PLAYING)
            await hide_unlisted_clubs(db, playing)
            queues = await queue_store.lengths(db)
        presence = self._stores.presence
        online = await presence.online(
            {player_id for table in gathering for player_id in seating.seated_ids(table)}
        )
        open_tables = [
            table
            for table in reversed(gathering)
            if any(map(seating.is_free, table.places)) and online.intersection(seating.seated_ids(table))
        ]
        return Hall(
            open_tables=open_tables[:MAX_OPEN],
            playing_tables=playing,
            queues=queues,
            players_online=await presence.count(),
        )
