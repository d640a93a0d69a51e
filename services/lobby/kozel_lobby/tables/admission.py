"""Who may sit at a table, and for whom a seat may be kept."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_SEATED, ERROR_CODE_MEMBERS_ONLY, ERROR_CODE_TOO_MANY_TABLES
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, Table
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, forbidden
from kozel_lobby.accounts import store as accounts
from kozel_lobby.people import relationships
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating, store
from kozel_lobby.tables.arrival import Arrival, read_arrival
from kozel_lobby.tables.seat_store import OutdatedError
from kozel_lobby.tables.table_service import TableService

T = TypeVar("T")

MAX_OPEN_TABLES = 5


class Clubs(Protocol):
    """What tables ask of the clubs, which are a layer above."""

    async def is_open(self, db: AsyncConnection, club_id: str) -> bool: ...

    async def is_member(self, db: AsyncConnection, club_id: str, player_id: str) -> bool: ...

    async def hide_unlisted_clubs(
        self, db: AsyncConnection, tables: Collection[Table], reader_id: str
    ) -> None: ...


class SeatCheck(NamedTuple):
    """What the table service said of a player, just before they are seated."""

    refusal: RefusedError | None
    # Tables whose match has ended, though the lobby has no result yet.
    ended_table_ids: Collection[str] = ()

    def check_not_playing(self) -> None:
        """Raises ALREADY_SEATED or UNAVAILABLE, but lets a full site pass."""
        if self.refusal and (self.refusal.code == ERROR_CODE_ALREADY_SEATED or self.refusal.is_passing):
            raise self.refusal


class Admission:
    def __init__(self, stores: Stores, table_service: TableService, clubs: Clubs) -> None:
        self._stores = stores
        self._table_service = table_service
        self._clubs = clubs

    async def attempt(
        self,
        player_id: str,
        table_id: str,
        sit: Callable[[Change, Arrival, SeatCheck], Awaitable[T]],
        *,
        one_write: bool,
        opens_practice: bool = False,
    ) -> T:
        """Reads the player and the table, and runs `sit`, which calls `admit` and stores the seats.

        If that is its `one_write`, it is first tried with no transaction and no lock. Otherwise, or if
        somebody has come between the read and the write, both rows are locked and read again.
        """
        async with self._stores.connection() as db:
            arrival = await read_arrival(db, player_id, table_id)
        check = await self._seat_check(arrival, arrival.table.practice if arrival.table else opens_practice)
        # A single write cannot check membership, and would often fail at fixed seats, which fill at once.
        is_plain = not (arrival.table and (arrival.table.club_id or seating.has_fixed_seats(arrival.table)))
        if one_write and is_plain:
            with suppress(OutdatedError):
                async with self._stores.change(one_write=True) as change:
                    return await sit(change, arrival, check)
        async with self._stores.change() as change:
            await accounts.lock_players(change.db, player_id)
            await store.lock_table(change.db, table_id)
            return await sit(change, await read_arrival(change.db, player_id, table_id), check)

    async def _seat_check(self, arrival: Arrival, is_practice: bool) -> SeatCheck:
        """Asks the table service, and keeps its refusal for later, since a repeated request must succeed."""
        try:
            await self._check_seat(arrival, is_practice)
        except RefusedError as refusal:
            return SeatCheck(refusal)
        at_limit = arrival.own_tables if len(arrival.own_tables) >= MAX_OPEN_TABLES else []
        return SeatCheck(None, [table.id for table in at_limit if await self._table_service.is_over(table)])

    async def _check_seat(self, arrival: Arrival, is_practice: bool) -> None:
        """Raises the table service's refusal, unless it is for a practice match that would give way."""
        try:
            await self._table_service.check_seat(arrival.me.id if arrival.may_be_playing else "")
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_ALREADY_SEATED or is_practice:
                raise
            async with self._stores.connection() as db:
                practice = await store.practice_tables_of(db, [arrival.me.id])
            if (arrival.me.id, refusal.error.table_id) not in practice:
                raise
            await self._table_service.check_seat("")

    async def admit(self, change: Change, table: Table, arrival: Arrival, check: SeatCheck) -> None:
        """Raises a refusal unless the player may newly sit at the table."""
        me = arrival.me
        if seating.needs_everybody(table):
            change.after_commit.append(partial(self._stores.presence.note, [me.id]))
        if table.tournament_id:
            check.check_not_playing()
            return
        if table.rated:
            me.check_account()
        if table.public and arrival.is_blocked:
            raise forbidden("a block keeps the caller from this table", reason="table_blocked")
        if await self.is_outsider(change.db, table, me.id):
            reason = "" if await self._clubs.is_open(change.db, table.club_id) else "club_gone"
            raise RefusedError(ERROR_CODE_MEMBERS_ONLY, "this is for the club's members", reason=reason)
        if check.refusal:
            raise check.refusal
        if arrival.table and arrival.table.id == table.id:
            seating.check_held_seats(table, arrival.held_for)
            if arrival.held_for and await relationships.any_block(change.db, me.id, arrival.held_for):
                raise seating.seat_is_held()
        _check_table_limit([other for other in arrival.own_tables if other.id not in check.ended_table_ids])

    async def check_room(self, arrival: Arrival, leaving_id: str) -> None:
        """Raises unless the site and the player have room for a table. `leaving_id` does not count."""
        await self._table_service.check_seat("")
        kept = [table for table in arrival.own_tables if table.id != leaving_id]
        if len(kept) >= MAX_OPEN_TABLES:
            _check_table_limit([table for table in kept if not await self._table_service.is_over(table)])

    async def check_partner_welcome(self, db: AsyncConnection, table: Table, partner: Player) -> None:
        if table.public and await relationships.any_block(db, partner.id, seating.placed_ids(table)):
            raise forbidden("a block keeps the partner from this table", reason="table_blocked_for_partner")
        if await self.is_outsider(db, table, partner.id):
            raise RefusedError(
                ERROR_CODE_MEMBERS_ONLY, "the partner is not in the club", reason="partner_not_member"
            )

    async def is_outsider(self, db: AsyncConnection, table: Table, player_id: str) -> bool:
        """Returns whether the table is a club's and the player is not a member."""
        return bool(table.club_id) and not await self._clubs.is_member(db, table.club_id, player_id)

    async def unable_to_come(self, db: AsyncConnection, table: Table, opener_id: str) -> set[str]:
        """Returns those, other than the opener, who would be refused the seats kept for them."""
        awaited = [player.id for player in seating.kept_for(table) if player.id != opener_id]
        unable = await accounts.banned_among(db, awaited)
        for player_id in awaited:
            is_blocked = table.public and await relationships.any_block(db, opener_id, [player_id])
            if is_blocked or await self.is_outsider(db, table, player_id):
                unable.add(player_id)
        return unable


def _check_table_limit(tables: Collection[Table]) -> None:
    if len(tables) >= MAX_OPEN_TABLES:
        message = f"a player may have {MAX_OPEN_TABLES} tables, waiting or left unfinished"
        is_any_gathering = any(table.state == TABLE_STATE_GATHERING for table in tables)
        raise RefusedError(
            ERROR_CODE_TOO_MANY_TABLES, message, reason="" if is_any_gathering else "too_many_unfinished"
        )
