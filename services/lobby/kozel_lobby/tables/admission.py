"""Who may sit at a table, and for whom a seat may be kept."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_SEATED, ERROR_CODE_MEMBERS_ONLY, ERROR_CODE_TOO_MANY_TABLES
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, Table
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, forbidden
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.person import Person
from kozel_lobby.people import relationships
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating, store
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
    """What the table service said of a player, just before the transaction that seats them."""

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

    async def seat_check(self, player_id: str) -> SeatCheck:
        """Asks the table service, and keeps its refusal: a request that proves a repeat must not get it."""
        try:
            await self._table_service.check_seat(player_id)
        except RefusedError as refusal:
            return SeatCheck(refusal)
        return SeatCheck(None)

    async def with_seat_check(self, player_id: str, transaction: Callable[[SeatCheck], Awaitable[T]]) -> T:
        """Runs a transaction that calls `admit`, having asked the table service what that needs to know.

        Few players are at the limit of tables, so only then is it asked which have ended, for a second try.
        """
        check = await self.seat_check(player_id)
        try:
            return await transaction(check)
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_TOO_MANY_TABLES:
                raise
        async with self._stores.transaction() as db:
            tables = await store.unfinished_tables_of(db, player_id)
        ended = [table.id for table in tables if await self._table_service.is_over(table)]
        return await transaction(check._replace(ended_table_ids=ended))

    async def admit(self, change: Change, table: Table, me: Person, check: SeatCheck) -> None:
        """Raises a refusal unless the player may newly sit at the table. The caller holds their lock."""
        if table.tournament_id:
            check.check_not_playing()
            return
        if table.rated:
            me.check_account()
        await self._check_welcome(change.db, table, me.id)
        if check.refusal:
            raise check.refusal
        unfinished = await store.unfinished_tables_of(change.db, me.id)
        _check_table_limit([other for other in unfinished if other.id not in check.ended_table_ids])
        if table.public or table.rated:
            # Such a match starts only if all its players are online.
            change.after_commit.append(partial(self._stores.presence.note, [me.id]))

    async def _check_welcome(self, db: AsyncConnection, table: Table, player_id: str) -> None:
        if await _is_blocked_at(db, table, player_id):
            raise forbidden("a block keeps the caller from this table", reason="table_blocked")
        if await self.is_outsider(db, table, player_id):
            reason = "" if await self._clubs.is_open(db, table.club_id) else "club_gone"
            raise RefusedError(ERROR_CODE_MEMBERS_ONLY, "this is for the club's members", reason=reason)

    async def check_partner_welcome(self, db: AsyncConnection, table: Table, partner: Player) -> None:
        if await _is_blocked_at(db, table, partner.id):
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
        unable = await accounts.banned_among(db, awaited) if awaited else set()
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


async def _is_blocked_at(db: AsyncConnection, table: Table, player_id: str) -> bool:
    return table.public and await relationships.any_block(db, player_id, seating.placed_ids(table))
