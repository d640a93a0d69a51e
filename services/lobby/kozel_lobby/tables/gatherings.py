"""Opening a table, and coming and going until it is full."""

from datetime import timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import lobby_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_SEATED, ERROR_CODE_TOO_MANY_TABLES
from kozel.v1.lobby_pb2 import Table
from kozel.v1.people_pb2 import INVITATION_KIND_TABLE, Invitation
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, forbidden, unavailable
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.person import Person
from kozel_lobby.clubs import store as clubs
from kozel_lobby.ids import new_table_id
from kozel_lobby.people import invitations, pairs, regards
from kozel_lobby.stores import Change, Stores
from kozel_lobby.tables import seating, store
from kozel_lobby.tables.matches import Matches, save_seating, tell_of

MAX_OPEN_TABLES = 5
GATHERING_LIFE = timedelta(hours=24)
KEPT_SEAT_LIFE = timedelta(minutes=2)


class Gatherings:
    def __init__(self, stores: Stores, matches: Matches) -> None:
        self._stores = stores
        self._matches = matches

    async def find(self, table_id: str) -> Table:
        async with self._stores.transaction() as db:
            return await store.get_table(db, table_id)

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
                await _check_welcome(change.db, table, partner.id)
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
                await _check_welcome(db, table, partner.id)
                await _invite(change, table, me, [partner])
            await self._unseat_the_absent(change, table, me)
            await save_seating(change, table)
        return await self._matches.start_if_full(table)

    async def leave_seat(self, table_id: str, player_id: str) -> None:
        async with self._stores.change() as change:
            table = await store.get_table(change.db, table_id, lock=True)
            seating.check_gathering(table)
            await _stand(change, table, [player_id])

    async def decline_seat(self, table_id: str, player_id: str) -> None:
        async with self._stores.change() as change:
            table = await store.get_table(change.db, table_id, lock=True)
            await invitations.drop_for_table(change, table_id, player_id)
            if any(player.id == player_id for player in seating.kept_for(table)):
                await _stand(change, table, [player_id])

    async def leave_all(self, player_id: str) -> None:
        """Every table that is still gathering."""
        async with self._stores.transaction() as db:
            tables = [
                table
                for kept in (False, True)
                for table in await store.unfinished_tables_of(db, player_id, kept=kept)
            ]
        for known in tables:
            async with self._stores.change() as change:
                table = await store.find_table(change.db, known.id, lock=True)
                if table and table.state == lobby_pb2.TABLE_STATE_GATHERING:
                    await _stand(change, table, [player_id])

    async def play_again(self, table_id: str, player_id: str) -> Table:
        async with self._stores.change() as change:
            me = await accounts.get_caller(change.db, player_id, lock=True)
            finished = await store.get_table(change.db, table_id, lock=True)
            if seating.seat_of(finished, me.id) is None or not await self._matches.is_over(finished):
                raise forbidden("one more is for those who have finished a match at this table")
            if finished.tournament_id:
                raise forbidden("a tournament's table has no sequel")
            if finished.state != lobby_pb2.TABLE_STATE_FINISHED:
                raise unavailable("the match's result")
            if not finished.next_table_id:
                table = seating.next_table(finished, new_table_id())
                await self._admit(change.db, table, me)
                seating.sit(table, me.player, 0)
                await self._add(change, table, me, previous_id=finished.id)
                change.news.changed_table_ids.append(finished.id)
        if finished.next_table_id:
            return await self.take_seat(finished.next_table_id, player_id, None)
        return await self._matches.start_if_full(table)

    async def check_not_playing(self, player_id: str) -> None:
        try:
            await self._matches.check_seat(player_id)
        except RefusedError as refusal:
            if refusal.code == ERROR_CODE_ALREADY_SEATED or refusal.is_passing:
                raise

    async def free_kept_seats(self, time_scale: float) -> None:
        """Strangers should not wait long for somebody who is not coming."""
        async with self._stores.transaction() as db:
            lapsed = await store.public_seats_kept_for_over(db, KEPT_SEAT_LIFE * time_scale)
        for table_id, player_id in lapsed:
            await self.decline_seat(table_id, player_id)

    async def close_the_stale(self) -> None:
        async with self._stores.change() as (db, news, _):
            news.changed_table_ids.extend(await store.delete_gathering_older_than(db, GATHERING_LIFE))

    async def _add(
        self, change: Change, table: Table, opener: Person, previous_id: str | None = None
    ) -> None:
        await store.add_table(change.db, table, previous_id=previous_id)
        await _invite(change, table, opener, seating.kept_for(table))
        tell_of(change, table)

    async def _admit(self, db: AsyncConnection, table: Table, me: Person) -> None:
        if table.tournament_id:
            await self.check_not_playing(me.id)
            return
        if table.rated:
            me.check_account()
        await _check_welcome(db, table, me.id)
        await self._matches.check_seat(me.id)
        tables = await store.unfinished_tables_of(db, me.id)
        if (
            len(tables) >= MAX_OPEN_TABLES
            and sum([not await self._matches.is_over(one) for one in tables]) >= MAX_OPEN_TABLES
        ):
            message = f"a player may have {MAX_OPEN_TABLES} tables, waiting or left unfinished"
            raise RefusedError(ERROR_CODE_TOO_MANY_TABLES, message)
        if table.public or table.rated:
            await self._stores.presence.note([me.id])

    async def _unseat_the_absent(self, change: Change, table: Table, me: Person) -> None:
        """Strangers came to play with people, and nobody should lose a rated match begun without them."""
        if (
            table.state == lobby_pb2.TABLE_STATE_STARTING
            and (table.public or table.rated)
            and not table.tournament_id
        ):
            others = set(seating.seated_ids(table)) - {me.id}
            absent = others - await self._stores.presence.online(others)
            seating.stand(table, absent)
            change.news.changed_inboxes.extend(absent)


async def _check_welcome(db: AsyncConnection, table: Table, player_id: str) -> None:
    others = [*seating.seated_ids(table), *(player.id for player in seating.kept_for(table))]
    if table.public and await regards.any_block(db, player_id, others):
        raise forbidden("this table is not open to that player")
    if table.club_id:
        await clubs.check_member(db, table.club_id, player_id)


async def _partner(db: AsyncConnection, pair_id: str, me: Person) -> Player | None:
    return pairs.partner_in(await pairs.own_pair(db, pair_id, me.id), me.id) if pair_id else None


async def _invite(change: Change, table: Table, host: Person, players: list[Player]) -> None:
    for player in players:
        invitation = Invitation(
            kind=INVITATION_KIND_TABLE, sender=host.player, recipient=player, table_id=table.id
        )
        await invitations.send(change, invitation)


async def _stand(change: Change, table: Table, player_ids: list[str]) -> None:
    awaited = {player.id for player in seating.kept_for(table)}
    seating.stand(table, player_ids)
    for player_id in awaited - {player.id for player in seating.kept_for(table)}:
        await invitations.drop_for_table(change, table.id, player_id)
    change.news.changed_inboxes.extend(player_ids)
    await save_seating(change, table)
