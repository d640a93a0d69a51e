"""A change to an arrangement: lock it, change it, advance it, store it, and update its table and its calls.

It takes the occasion's lock and then, for a league's game, the tournament's. `leagues` holds only the
tournament's lock, so it never touches arrangements' reminders. A step that it leaves finds nothing to do.
"""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from copy import deepcopy

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, Table
from kozel.v1.tournament_pb2 import Game
from kozel_lobby.accounts import store as accounts
from kozel_lobby.arrangements import leagues, store
from kozel_lobby.arrangements.arrangement import Arrangement
from kozel_lobby.arrangements.calls import ArrangementCalls, announce_end
from kozel_lobby.meetings import reminders
from kozel_lobby.meetings.reminders import Due, Step
from kozel_lobby.people import pairs, relationships
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import store as tables
from kozel_lobby.tables.grace import Grace
from kozel_lobby.tables.origin import Origin
from kozel_lobby.tables.seat_changes import announce_table, notify_of_table
from kozel_lobby.tables.seat_store import add_table
from kozel_lobby.tables.seat_waits import mark_drawn
from kozel_lobby.tournaments.game_tables import drawn_seats_in
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.updater import TournamentUpdater

_ADVANCE = "arrangement-advance"


class ArrangementUpdater:
    def __init__(self, tournaments: TournamentUpdater, grace: Grace, time_scale: float) -> None:
        self._tournaments = tournaments
        self._grace = grace
        self._scale = time_scale

    def steps_by_name(self) -> dict[str, Step]:
        """Returns its own step, and those of leagues' deadlines."""
        return {_ADVANCE: self._step} | leagues.steps_by_name()

    async def _step(self, change: Change, due: Due) -> None:
        # A league's arrangement may have ended and been deleted since the step was set.
        if await store.find(change.db, [due.occasion]):
            await self.advance(change, due.occasion)

    async def advance(self, change: Change, arrangement_id: str) -> None:
        async with self.changing(change, arrangement_id):
            pass

    @asynccontextmanager
    async def changing(self, change: Change, arrangement_id: str) -> AsyncIterator[Arrangement]:
        """Yields the arrangement, locked, and then stores what was done to it. Raises NOT_FOUND."""
        db = change.db
        await reminders.lock(db, arrangement_id)
        async with AsyncExitStack() as locks:
            record, event = (await store.get(db, arrangement_id)).record, None
            if record.HasField("league"):
                # Locking the tournament locks the game's table too.
                changing = self._tournaments.changing_in(change, record.league.tournament_id)
                event = (await locks.enter_async_context(changing)).event
            elif record.table_id:
                await tables.lock_table(db, record.table_id)
            arrangement = await store.get(db, arrangement_id)
            before = deepcopy(arrangement.record)
            has_ended = arrangement.has_ended and arrangement.record.state != pb.ARRANGEMENT_STATE_PLAYED
            if not arrangement.has_ended and not await _can_be_played(db, arrangement, event):
                arrangement.end(pb.ARRANGEMENT_STATE_CANCELLED)
            arrangement.time_scale = self._scale
            yield arrangement
            if not has_ended:
                await self.save(change, arrangement, before, event)

    async def save(
        self, change: Change, arrangement: Arrangement, before: pb.Arrangement, event: Event | None = None
    ) -> None:
        db, record = change.db, arrangement.record
        arrangement.advance(await self._grace.deadline_clock(db, arrangement.wait.total_seconds()))
        await _place_calls(change, arrangement, before)
        arrangement.advanced_at = arrangement.now
        await store.save(db, [arrangement])
        if record.table_id != before.table_id:
            if before.table_id and not event:
                await _close_table(change, before.table_id)
            if record.table_id:
                await _open_table(change, arrangement, event)
        if event and (game := _game_of(event, arrangement)) and not arrangement.has_ended:
            # The tournament closes a table that its game no longer has.
            game.table_id = record.table_id
            game.ClearField("starts_at")
            if arrangement.starts_at:
                game.starts_at.CopyFrom(record.starts_at)
        if due_at := arrangement.next_due():
            await reminders.schedule(db, arrangement.id, _ADVANCE, due_at)
        else:
            await reminders.unschedule(db, arrangement.id)
        change.notice.changed_inboxes.extend(arrangement.player_ids)


async def can_meet(db: AsyncConnection, challenge: Arrangement) -> bool:
    """Returns whether both pairs stand, with nobody banned, and no block between them."""
    ours, theirs = challenge.ids_on(0), challenge.ids_on(1)
    for side in (ours, theirs):
        if not await pairs.pair_between(db, *side):
            return False
    for player_id in ours:
        if await relationships.any_block(db, player_id, theirs):
            return False
    return not await accounts.banned_among(db, challenge.player_ids)


async def _can_be_played(db: AsyncConnection, arrangement: Arrangement, event: Event | None) -> bool:
    if event:
        return _game_of(event, arrangement) is not None
    # A match that is starting can no longer be called off.
    return arrangement.table_state > TABLE_STATE_GATHERING or await can_meet(db, arrangement)


def _game_of(event: Event, arrangement: Arrangement) -> Game | None:
    return next((game for game in event.open_games() if game.arrangement_id == arrangement.id), None)


async def _place_calls(change: Change, arrangement: Arrangement, before: pb.Arrangement) -> None:
    calls, news = ArrangementCalls(change, arrangement), arrangement.record.steps[len(before.steps) :]
    if arrangement.has_ended:
        await announce_end(change, arrangement, news[-1].by.id if news else "")
    elif news:
        await calls.tell_of(news[-1])
    elif arrangement.is_time_to_remind:
        await calls.remind()
    if arrangement.is_time_to_call_absent:
        await calls.call_to_table(set(arrangement.player_ids).difference(arrangement.came_ids))


async def _open_table(change: Change, arrangement: Arrangement, event: Event | None) -> None:
    record = arrangement.record
    table = Table(
        id=record.table_id,
        state=TABLE_STATE_GATHERING,
        rules=record.rules,
        clock=record.clock,
        rated=record.rated,
        booked=True,
        arrangement_id=arrangement.id,
    )
    if event:
        table.public, table.tournament_id, table.club_id = True, event.tournament.id, event.settings.club_id
    for player_id in arrangement.player_ids:
        table.places.add().kept_for.id = player_id
    await add_table(change.db, table, Origin.TOURNAMENT if event else Origin.LINK)
    if event and (drawn_seats := drawn_seats_in(event)):
        await mark_drawn(change.db, table.id, drawn_seats)
    announce_table(change, await tables.get_table(change.db, table.id), [])


async def _close_table(change: Change, table_id: str) -> None:
    if table := await tables.find_table(change.db, table_id):
        notify_of_table(change, table)
        await tables.delete_table(change.db, table_id)
