"""Starting a practice match from a position of a finished match.

Unlike any other table, this one is stored only after its match has started. A table that is stored as full
may be started by any replica, which would know nothing of the position. If the lobby fails in between, a
repeat of the request stores the table; otherwise the match is abandoned, like any that nobody joins.
"""

from collections.abc import Sequence

from kozel.v1.lobby_pb2 import TABLE_STATE_PLAYING, OpenTableRequest, PlayOnRequest, Table
from kozel.v1.round_pb2 import Round
from kozel.v1.rules_pb2 import Clock
from kozel_api.refusal import unavailable
from kozel_lobby.accounts import store as accounts
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import seating, start_store, store
from kozel_lobby.tables.admission import Admission
from kozel_lobby.tables.arrival import read_arrival
from kozel_lobby.tables.copied_rounds import copied_rounds
from kozel_lobby.tables.matches import mark_started, setup_of
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.seat_store import add_table
from kozel_lobby.tables.settings import empty_table
from kozel_lobby.tables.table_service import TableService

# These are limited, since each can replace the last at once, and leaves up to 200 rounds in the archive.
STARTS = RateLimit("matches played on", 60, 600)


class PlayOn:
    def __init__(
        self, stores: Stores, admission: Admission, table_service: TableService, rating: RatingClient
    ) -> None:
        self._stores = stores
        self._admission = admission
        self._table_service = table_service
        self._rating = rating

    async def start(self, table_id: str, player_id: str, request: PlayOnRequest) -> Table:
        """Starts the match and stores its table, or returns the table that a repeat has stored."""
        async with self._stores.connection() as db:
            arrival = await read_arrival(db, player_id, table_id)
            practising = await store.practice_tables_of(db, [player_id])
        if arrival.table:
            return arrival.table
        await self._stores.rate_limits.spend(STARTS, player_id)
        replay = await self._rating.replay(checked_id(request.match_id, "match"))
        rounds = copied_rounds(replay, request.round, request.moves, request.seat)
        table = empty_table(
            table_id,
            OpenTableRequest(rules=replay.rules, clock=Clock(), practice=True, bot_level=request.bot_level),
        )
        seating.sit(table, arrival.me.player, 0)
        seating.settle_host(table)
        replaced_id = (
            request.replaces_table_id if (player_id, request.replaces_table_id) in practising else ""
        )
        await self._admission.check_room(arrival, replaced_id)
        if replaced_id:
            await self._table_service.abandon(replaced_id)
        await self._create_match(table, player_id, rounds)
        return await self._store(table, player_id)

    async def _create_match(self, table: Table, player_id: str, rounds: Sequence[Round]) -> None:
        if await self._table_service.create_match_from_copy(setup_of(table), rounds):
            # This raises ALREADY_SEATED with the other table's id, unless that match has just ended.
            await self._table_service.check_seat(player_id)
            raise unavailable("the player's seat")

    async def _store(self, table: Table, player_id: str) -> Table:
        async with self._stores.change() as change:
            await accounts.lock_players(change.db, player_id)
            if stored := await store.find_table(change.db, table.id):
                return stored
            table.state = TABLE_STATE_PLAYING
            await add_table(change.db, table, Origin.LINK)
            await mark_started(change, table, Origin.LINK, await start_store.version_of(change.db, table.id))
        return table
