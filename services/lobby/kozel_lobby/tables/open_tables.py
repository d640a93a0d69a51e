"""Opening a table, and coming and going until it is full."""

from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import lobby_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_SEATED, ERROR_CODE_TOO_MANY_TABLES
from kozel.v1.lobby_pb2 import Table
from kozel.v1.people_pb2 import INVITATION_KIND_TABLE, Invitation
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, forbidden, unavailable
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.person import Person
from kozel_lobby.people import invitations, pairs
from kozel_lobby.storage.ids import new_table_id
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import admission, seating, store
from kozel_lobby.tables.grace import Grace
from kozel_lobby.tables.matches import Matches, save_seating, stand_up, tell_of

MAX_OPEN_TABLES = 5


class OpenTables:
    def __init__(self, stores: Stores, matches: Matches, grace: Grace) -> None:
        self._stores = stores
        self._matches = matches
        self._grace = grace

    async def find(self, table_id: str, reader_id: str = "") -> Table:
        async with self._stores.transaction() as db:
            table = await store.get_table(db, table_id)
            if table.next_table_id:
                table.latest_table_id = await store.latest_after(db, table.id)
            if table.state == lobby_pb2.TABLE_STATE_GATHERING and reader_id in seating.seated_ids(table):
                await self._mark_away(db, table)
                # Whoever asks is here.
                table.places[seating.seat_of(table, reader_id) or 0].away = False
            return table

    async def of_player(self, player_id: str) -> list[Table]:
        async with self._stores.transaction() as db:
            tables = await store.unfinished_tables_of(db, player_id)
        return [table for table in tables if not await self._matches.is_over(table)]

    async def open(self, table: Table, player_id: str, pair_id: str = "") -> Table:
        async with self._stores.change() as change:
            me = await accounts.get_caller(change.db, player_id, lock=True)
            if opened_before := await store.find_table(change.db, table.id):
                return opened_before
            await self._admit(change.db, table, me)
            partner = await _partner(change.db, pair_id, me)
            if partner:
                await admission.check_partner_welcome(change.db, table, partner)
            seating.sit(table, me.player, 0, partner)
            await self._add(change, table, me)
        return await self._matches.start_if_full(table)

    async def take_seat(
        self, table_id: str, player_id: str, seat: int | None, *, pair_id: str = "", beside: str = ""
    ) -> Table:
        """With no seat named, the best one `beside` another player."""
        async with self._stores.change() as change:
            db = change.db
            me = await accounts.get_caller(db, player_id, lock=True)
            table = await store.get_table(db, table_id, lock=True)
            is_newcomer = seating.seat_of(table, me.id) is None
            if (
                not is_newcomer
                and table.state != lobby_pb2.TABLE_STATE_GATHERING
                and seat in (None, seating.seat_of(table, me.id))
            ):
                return table
            partner = None if table.tournament_id else await _partner(db, pair_id, me)
            seating.sit(
                table, me.player, seating.best_seat(table, me.id, beside) if seat is None else seat, partner
            )
            if is_newcomer:
                await self._admit(db, table, me)
                await invitations.mark_seated(change, table.id, me.id)
            if partner and partner in seating.kept_for(table):
                await admission.check_partner_welcome(db, table, partner)
                await _invite(change, table, me, [partner])
            await save_seating(change, table)
        return await self._matches.start_if_full(table)

    async def leave_seat(self, table_id: str, player_id: str) -> None:
        async with self._stores.change() as change:
            table = await store.get_table(change.db, table_id, lock=True)
            seating.check_gathering(table)
            await stand_up(change, table, [player_id])

    async def decline_seat(self, table_id: str, player_id: str) -> None:
        async with self._stores.change() as change:
            table = await store.get_table(change.db, table_id, lock=True)
            await invitations.drop_for_table(change, table_id, player_id)
            if any(player.id == player_id for player in seating.kept_for(table)):
                await stand_up(change, table, [player_id])

    async def free_seat(self, table_id: str, by_id: str, player_id: str) -> None:
        async with self._stores.change() as change:
            await accounts.get_caller(change.db, by_id)
            table = await store.get_table(change.db, table_id, lock=True)
            await self._mark_away(change.db, table)
            seating.check_may_free(table, by_id, player_id)
            if player_id in seating.placed_ids(table):
                await stand_up(change, table, [player_id])

    async def leave_all(self, player_id: str) -> None:
        """Every table that is still gathering."""
        async with self._stores.change() as change:
            await accounts.lock_players(change.db, player_id)
            for table in await store.lock_gathering_of(change.db, player_id):
                await stand_up(change, table, [player_id])

    async def play_again(self, table_id: str, player_id: str) -> Table:
        async with self._stores.change() as change:
            db = change.db
            me = await accounts.get_caller(db, player_id, lock=True)
            finished = await store.get_table(db, table_id, lock=True)
            await self._check_may_play_again(finished, me)
            if finished.next_table_id:
                latest_id = await store.latest_after(db, finished.id)
            else:
                table = seating.next_table(finished, new_table_id())
                seating.stand(table, await admission.unable_to_come(db, table, me.id))
                await self._admit(db, table, me)
                seating.sit(table, me.player, 0)
                await self._add(change, table, me, previous_id=finished.id)
                change.news.changed_table_ids.append(finished.id)
        if finished.next_table_id:
            return await self.take_seat(latest_id, player_id, None)
        return await self._matches.start_if_full(table)

    async def check_not_playing(self, player_id: str) -> None:
        try:
            await self._matches.check_seat(player_id)
        except RefusedError as refusal:
            if refusal.code == ERROR_CODE_ALREADY_SEATED or refusal.is_passing:
                raise

    async def _check_may_play_again(self, finished: Table, me: Person) -> None:
        if seating.seat_of(finished, me.id) is None:
            raise forbidden("one more is for those who played at this table", reason="one_more_not_yours")
        if not await self._matches.is_over(finished):
            raise forbidden("the match at this table is not over", reason="one_more_too_early")
        if finished.tournament_id:
            raise forbidden("a tournament's table has no sequel", reason="one_more_in_tournament")
        if finished.state != lobby_pb2.TABLE_STATE_FINISHED:
            raise unavailable("the match's result")

    async def _add(
        self, change: Change, table: Table, opener: Person, previous_id: str | None = None
    ) -> None:
        seating.settle_host(table)
        await store.add_table(change.db, table, previous_id=previous_id)
        await _invite(change, table, opener, seating.kept_for(table))
        tell_of(change, table)

    async def _admit(self, db: AsyncConnection, table: Table, me: Person) -> None:
        if table.tournament_id:
            await self.check_not_playing(me.id)
            return
        if table.rated:
            me.check_account()
        await admission.check_welcome(db, table, me.id)
        await self._matches.check_seat(me.id)
        await self._check_table_limit(await store.unfinished_tables_of(db, me.id))
        if table.public or table.rated:
            await self._stores.presence.note([me.id])

    async def _check_table_limit(self, tables: list[Table]) -> None:
        if len(tables) >= MAX_OPEN_TABLES:
            tables = [table for table in tables if not await self._matches.is_over(table)]
        if len(tables) >= MAX_OPEN_TABLES:
            message = f"a player may have {MAX_OPEN_TABLES} tables, waiting or left unfinished"
            if any(table.state == lobby_pb2.TABLE_STATE_GATHERING for table in tables):
                raise RefusedError(ERROR_CODE_TOO_MANY_TABLES, message)
            raise RefusedError(ERROR_CODE_TOO_MANY_TABLES, message, reason="too_many_unfinished")

    async def _mark_away(self, db: AsyncConnection, table: Table) -> None:
        with suppress(RefusedError):
            absent = await self._grace.absent_among(db, seating.seated_ids(table)) or ()
            for place in table.places:
                place.away = place.player.id in absent


async def _partner(db: AsyncConnection, pair_id: str, me: Person) -> Player | None:
    return await pairs.playing_partner(db, pair_id, me.id) if pair_id else None


async def _invite(change: Change, table: Table, host: Person, players: list[Player]) -> None:
    for player in players:
        invitation = Invitation(
            kind=INVITATION_KIND_TABLE, sender=host.player, recipient=player, table_id=table.id
        )
        await invitations.send(change, invitation)
