"""Stores what a pass has decided, and places and withdraws its calls."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import partial

from kozel.v1.lobby_pb2 import TABLE_STATE_STARTING, Table
from kozel_lobby import metrics
from kozel_lobby.accounts import store as accounts
from kozel_lobby.calls import outbox
from kozel_lobby.queue import check_store, store
from kozel_lobby.queue.call_words import call_for, topic_of
from kozel_lobby.queue.check_store import MemberRow
from kozel_lobby.queue.pool.model import Check, Plan, Start, Waiter
from kozel_lobby.queue.pool_reader import Snapshot
from kozel_lobby.queue.status import drop
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import notes, seat_waits, seating
from kozel_lobby.tables import store as tables
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.seat_changes import save_seating, stand_up
from kozel_lobby.tables.seat_store import add_table
from kozel_lobby.tables.settings import standard_table


class PoolWriter:
    """Writes the plan of one pass, in a transaction that holds the queue's lock."""

    def __init__(
        self, change: Change, snapshot: Snapshot, plan: Plan, to_time: Callable[[float], datetime]
    ) -> None:
        self._change = change
        self._db = change.db
        self._snapshot = snapshot
        self._plan = plan
        self._to_time = to_time
        self._members = [row for check in snapshot.pool.checks for row in self._rows_of(check)]
        self._held_for = _held_for(self._members)
        held_before = _held_for(snapshot.members)
        self._holds_changed = {
            table.id
            for table in snapshot.tables.values()
            if self._held_for[table.id] != held_before[table.id]
            or len(self._held_for[table.id]) != table.held_seats
        }

    async def lock_tables(self) -> bool:
        """Locks the tables that the plan changes. Returns False if one is no longer as it was read."""
        plan = self._plan
        ids = {waiter.table_id for waiter in (*plan.removed, *plan.changed)} - {""} | self._holds_changed
        ids.update(start.check.id for start in plan.starts if start.check.is_at_table)
        locked = await tables.lock_gathering_among(self._db, ids) if ids else []
        return len(locked) == len(ids) and all(table == self._snapshot.tables[table.id] for table in locked)

    async def write(self) -> list[Table]:
        """Stores the plan, and returns the tables whose matches are to be started."""
        await self._write_members()
        await self._write_waits()
        await self._write_tables()
        if going := [waiter.player_id for waiter in self._plan.removed if not waiter.table_id]:
            await drop(self._change, await store.entries_linked_to(self._db, going), going)
        full = [await self._seat(start) for start in self._plan.starts]
        await notes.add(self._change, self._plan.notes)
        for check, member in self._plan.calls:
            seconds = (self._to_time(member.confirm_by) - self._to_time(member.asked_at)).total_seconds()
            await outbox.place(self._change, call_for(check, member, seconds), [member.player_id])
        return full

    async def _write_members(self) -> None:
        before, after = set(self._snapshot.members), set(self._members)
        await check_store.replace(self._db, before - after, after - before)
        changed_ids = {row.check_id for row in before ^ after}
        self._change.notice.changed_inboxes.extend(
            row.player_id for row in before | after if row.check_id in changed_ids
        )
        staying = {(row.player_id, row.check_id) for row in after if row.called}
        for row in before:
            if row.called and not row.confirmed_at and (row.player_id, row.check_id) not in staying:
                await outbox.withdraw(self._db, topic_of(row.check_id), [row.player_id])

    async def _write_waits(self) -> None:
        for waiter in self._plan.changed - self._plan.removed:
            values = {
                "call_until": self._time_or_none(waiter.call_until),
                "called_at": self._time_or_none(waiter.called_at),
                "unanswered": waiter.unanswered,
                "idle": waiter.is_idle,
                "small_game_at": self._time_or_none(waiter.accepted_small_game_at),
                "small_game_declined": waiter.has_declined_small_game,
            }
            if waiter.table_id:
                values["move_declined"] = waiter.has_declined_move
                await seat_waits.put(self._db, waiter.table_id, waiter.player_id, **values)
            else:
                await store.update_entries(self._db, [waiter.player_id], **values)
            self._change.notice.changed_inboxes.append(waiter.player_id)

    async def _write_tables(self) -> None:
        not_to_call = _by_table(one for one in self._plan.changed if one.call_until is None)
        unseated = _by_table(self._plan.removed)
        for table in self._snapshot.tables.values():
            ended = [
                one for one in table.places if one.will_be_called and one.player.id in not_to_call[table.id]
            ]
            for place in ended:
                place.will_be_called = False
            if table.id in self._holds_changed:
                await seat_waits.hold_seats(self._db, table, self._held_for[table.id])
            if unseated[table.id]:
                await stand_up(self._change, table, unseated[table.id])
            elif ended or table.id in self._holds_changed:
                await save_seating(self._change, table)

    async def _seat(self, start: Start) -> Table:
        check, newcomers = start.check, start.newcomers
        if check.is_at_table:
            table = self._snapshot.tables[check.id]
        else:
            table = standard_table(
                check.id, check.game.variant, rated=check.game.rated, players=check.game.seats
            )
        players = await accounts.find_players(self._db, [waiter.player_id for waiter in newcomers.values()])
        for seat, waiter in newcomers.items():
            seating.sit(table, players[waiter.player_id], seat)
        for place in table.places:
            place.will_be_called = False
        table.state = TABLE_STATE_STARTING
        if check.is_at_table:
            await seat_waits.mark_drawn(self._db, table.id, start.random_seats)
            await save_seating(self._change, table)
        else:
            await add_table(self._db, table, Origin.QUEUE, random_seats=start.random_seats)
        if check.game.seats < 4:
            await store.update_entries(
                self._db, [one.player_id for one in newcomers.values()], playing_at=table.id
            )
        else:
            queued = [waiter for waiter in newcomers.values() if not waiter.table_id]
            self._change.after_commit.append(partial(self._observe_waits, queued))
        # Notes about earlier failures no longer matter, now that they have a game.
        await notes.dismiss(self._db, seating.seated_ids(table))
        return table

    async def _observe_waits(self, waiters: Collection[Waiter]) -> None:
        for waiter in waiters:
            waited = self._to_time(self._snapshot.now) - self._to_time(waiter.since)
            metrics.QUEUE_WAIT_SECONDS.observe(waited.total_seconds())

    def _rows_of(self, check: Check) -> list[MemberRow]:
        shared = (
            check.id,
            *check.game,
            check.is_at_table,
            check.is_complete,
            check.ready_at_table,
            check.will_call,
        )
        return [
            MemberRow(
                member.player_id,
                *shared,
                member.from_table_id,
                self._to_time(member.asked_at),
                self._to_time(member.confirm_by),
                member.is_called,
                member.is_first_come,
                self._time_or_none(member.confirmed_at),
                member.has_declined,
            )
            for member in check.members.values()
        ]

    def _time_or_none(self, seconds: float | None) -> datetime | None:
        return None if seconds is None else self._to_time(seconds)


def _held_for(members: Sequence[MemberRow]) -> dict[str, set[str]]:
    """Returns, by table, those who were called from elsewhere and told that their seat is held."""
    held = defaultdict(set)
    for row in members:
        if (
            row.at_table
            and row.called
            and not (row.first_come or row.complete)
            and row.from_table_id != row.check_id
        ):
            held[row.check_id].add(row.player_id)
    return held


def _by_table(waiters: Iterable[Waiter]) -> dict[str, list[str]]:
    ids = defaultdict(list)
    for waiter in waiters:
        ids[waiter.table_id].append(waiter.player_id)
    return ids
