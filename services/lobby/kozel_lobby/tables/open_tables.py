"""Opening a table, and taking and leaving its seats until it is full."""

from contextlib import suppress
from copy import deepcopy

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, TABLE_STATE_GATHERING, Table
from kozel.v1.people_pb2 import INVITATION_KIND_TABLE, Invitation
from kozel.v1.player_pb2 import Player
from kozel.v1.queue_pb2 import WAIT_NOTE_KIND_SEAT_LOST_AWAY
from kozel_api.refusal import RefusedError, forbidden, unavailable
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.person import Person
from kozel_lobby.people import invitations, pairs, partner_calls
from kozel_lobby.storage.ids import new_table_id
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import notes, seat_waits, seating, store
from kozel_lobby.tables.admission import Admission, SeatCheck
from kozel_lobby.tables.arrival import Arrival
from kozel_lobby.tables.grace import Grace
from kozel_lobby.tables.matches import Matches
from kozel_lobby.tables.origin import origin_of_opened
from kozel_lobby.tables.seat_changes import announce_table, save_seating, stand_up
from kozel_lobby.tables.seat_store import add_table
from kozel_lobby.tables.table_service import TableService
from kozel_runtime.contracts.credentials import is_table_id


class OpenTables:
    def __init__(
        self,
        stores: Stores,
        admission: Admission,
        matches: Matches,
        table_service: TableService,
        grace: Grace,
    ) -> None:
        self._stores = stores
        self._admission = admission
        self._matches = matches
        self._table_service = table_service
        self._grace = grace

    async def find(self, table_id: str, reader_id: str = "") -> Table:
        """Returns the table, and for a reader seated at it marks who is away. Raises NOT_FOUND."""
        async with self._stores.connection() as db:
            table = await store.get_table(db, table_id)
            if table.next_table_id:
                table.latest_table_id = await store.latest_after(db, table.id)
        if table.state == TABLE_STATE_GATHERING and reader_id in seating.seated_ids(table):
            # Whoever asks is here.
            seating.mark_away(table, await self._away_from(table) - {reader_id})
        return table

    async def of_player(self, player_id: str) -> list[Table]:
        """Returns the tables at which the player is seated and whose match has not ended."""
        async with self._stores.connection() as db:
            tables = await store.unfinished_tables_of(db, player_id)
        return [table for table in tables if not await self._table_service.is_over(table)]

    async def open(self, table: Table, player_id: str, pair_id: str = "") -> Table:
        """Stores a new table with the player in seat 0, or returns the one that a repeat has opened."""

        async def add(change: Change, arrival: Arrival, check: SeatCheck) -> Table:
            if arrival.table:
                return arrival.table
            await self._admission.admit(change, table, arrival, check)
            partner = await _partner(change.db, pair_id, arrival.me)
            if partner:
                await self._admission.check_partner_welcome(change.db, table, partner)
            seated = deepcopy(table)
            seating.sit(seated, arrival.me.player, 0, partner)
            await _add(change, seated, arrival)
            if partner:
                await partner_calls.call_to_seat(change, arrival.me.player, partner.id, seated)
            return seated

        opened = await self._admission.attempt(
            player_id, table.id, add, one_write=not (pair_id or table.club_id), opens_practice=table.practice
        )
        return await self._matches.start_if_full(opened)

    async def take_seat(
        self, table_id: str, player_id: str, seat: int | None, *, pair_id: str = "", opposite_id: str = ""
    ) -> Table:
        """Seats the player, and starts the match if the table is then full.

        With no seat named it takes the best one, opposite the player `opposite_id` if that is free.
        """

        async def sit(change: Change, arrival: Arrival, check: SeatCheck) -> Table:
            me, table = arrival.me, arrival.table
            if table is None:
                raise store.table_gone()
            own_seat = seating.seat_of(table, me.id)
            is_gathering = table.state == TABLE_STATE_GATHERING
            if own_seat is not None and not is_gathering and seat in (None, own_seat):
                return table
            partner = None if seating.has_fixed_seats(table) else await _partner(change.db, pair_id, me)
            chosen = seating.best_seat(table, me.id, opposite_id) if seat is None else seat
            seating.sit(table, me.player, chosen, partner)
            if own_seat is None:
                await self._admission.admit(change, table, arrival, check)
            else:
                seating.check_held_seats(table, arrival.held_for)
            if partner and partner in seating.kept_for(table):
                await self._admission.check_partner_welcome(change.db, table, partner)
                await _invite(change, table, me, [partner])
                await partner_calls.call_to_seat(change, me.player, partner.id, table)
            await save_seating(change, table, arrival)
            return table

        if not is_table_id(table_id):
            raise store.table_gone()
        table = await self._admission.attempt(player_id, table_id, sit, one_write=not pair_id)
        return await self._matches.start_if_full(table)

    async def leave_seat(self, table_id: str, player_id: str) -> None:
        async with self._stores.change() as change:
            table = await store.get_table(change.db, table_id, lock=True)
            seating.check_gathering(table)
            if player_id in seating.placed_ids(table):
                await stand_up(change, table, [player_id])

    async def decline_seat(self, table_id: str, player_id: str) -> None:
        """Ends the player's invitations to the table, and frees a seat kept for them."""
        async with self._stores.change() as change:
            table = await store.get_table(change.db, table_id, lock=True)
            await invitations.drop_for_table(change, table_id, player_id)
            if any(player.id == player_id for player in seating.kept_for(table)):
                await stand_up(change, table, [player_id])

    async def free_seat(self, table_id: str, by_id: str, player_id: str) -> None:
        """Lets one player free another's seat. Raises as `seating.check_may_free` does, or SEAT_TAKEN."""
        async with self._stores.transaction() as db:
            await accounts.get_caller(db, by_id)
            table = await store.get_table(db, table_id)
        away = await self._away_from(table)
        async with self._stores.change() as change:
            table = await store.get_table(change.db, table_id, lock=True)
            seating.mark_away(table, away)
            seating.check_may_free(table, by_id, player_id)
            if player_id != by_id and await seat_waits.is_being_called(change.db, table_id, player_id):
                raise seating.seat_is_held()
            if player_id != by_id and player_id in away.intersection(seating.seated_ids(table)):
                await notes.add(change, [notes.Note(player_id, WAIT_NOTE_KIND_SEAT_LOST_AWAY, table_id)])
            if player_id in seating.placed_ids(table):
                await stand_up(change, table, [player_id])

    async def leave_all(self, player_id: str) -> None:
        """Takes the player from every table that is still gathering."""
        async with self._stores.change() as change:
            await accounts.lock_players(change.db, player_id)
            for table in await store.lock_gathering_of(change.db, player_id):
                await stand_up(change, table, [player_id])

    async def play_again(self, finished: Table, player_id: str) -> Table:
        """Seats the player at the latest table that follows a finished one, opening it if nobody has."""
        await self._check_may_play_again(finished, player_id)
        if not finished.next_table_id:
            if table := await self._admission.attempt(
                player_id, finished.id, self._open_next, one_write=False
            ):
                return await self._matches.start_if_full(table)
            finished = await self.find(finished.id)
        return await self.take_seat(finished.latest_table_id, player_id, None)

    async def check_not_playing(self, player_id: str) -> None:
        """Raises ALREADY_SEATED for a player in a match, or UNAVAILABLE if that cannot be known."""
        try:
            await self._table_service.check_seat(player_id)
        except RefusedError as refusal:
            SeatCheck(refusal).check_not_playing()

    async def _check_may_play_again(self, finished: Table, player_id: str) -> None:
        if seating.seat_of(finished, player_id) is None:
            raise forbidden("one more is for those who played at this table", reason="one_more_not_yours")
        if not await self._table_service.is_over(finished):
            raise forbidden("the match at this table is not over", reason="one_more_too_early")
        if finished.tournament_id:
            raise forbidden("a tournament's table has no sequel", reason="one_more_in_tournament")
        if finished.state != TABLE_STATE_FINISHED:
            raise unavailable("the match's result")

    async def _open_next(self, change: Change, arrival: Arrival, check: SeatCheck) -> Table | None:
        """Opens the table that follows a finished one, or returns None if somebody else just has."""
        me, finished = arrival.me, arrival.table
        if finished is None:
            raise store.table_gone()
        if finished.next_table_id:
            return None
        table = seating.next_table(finished, new_table_id())
        seating.stand(table, await self._admission.unable_to_come(change.db, table, me.id))
        # A block cannot refuse the opener, since the seats of those whom it concerns have just been freed.
        await self._admission.admit(change, table, arrival._replace(is_blocked=False), check)
        seating.sit(table, me.player, 0)
        await _add(change, table, arrival, previous_id=finished.id)
        finished.next_table_id = table.id
        await store.raise_revision(change.db, finished)
        announce_table(change, finished, [])
        return table

    async def _away_from(self, table: Table) -> set[str]:
        """Returns those seated who are known to be offline."""
        with suppress(RefusedError):
            return await self._grace.absent_among(seating.seated_ids(table)) or set()
        return set()


async def _add(change: Change, table: Table, opener: Arrival, previous_id: str | None = None) -> None:
    seating.settle_host(table)
    await add_table(change.db, table, origin_of_opened(table), opener=opener, previous_id=previous_id)
    await _invite(change, table, opener.me, seating.kept_for(table))
    announce_table(change, table, [opener.me.id])


async def _partner(db: AsyncConnection, pair_id: str, me: Person) -> Player | None:
    return await pairs.playing_partner(db, pair_id, me.id) if pair_id else None


async def _invite(change: Change, table: Table, host: Person, players: list[Player]) -> None:
    for player in players:
        invitation = Invitation(
            kind=INVITATION_KIND_TABLE, sender=host.player, recipient=player, table_id=table.id
        )
        await invitations.send(change, invitation)
