"""Every change to a tournament goes one way: lock it, read its tables, change it, advance it, store it."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.tournament_pb2 import Tournament, TournamentCall
from kozel_api.refusal import RefusedError
from kozel_lobby import metrics
from kozel_lobby.clubs import ladder_store
from kozel_lobby.storage import outages
from kozel_lobby.storage.ids import new_table_id
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tournaments import availability, log_store, people_store, store
from kozel_lobby.tournaments.calls import call_players
from kozel_lobby.tournaments.events import TournamentChanged
from kozel_lobby.tournaments.game_tables import GameTables
from kozel_lobby.tournaments.play import gone, lifecycle, results
from kozel_lobby.tournaments.play.calls import calls_of, taking_part
from kozel_lobby.tournaments.play.event import Event, Uptime
from kozel_lobby.tournaments.play.games import games_of
from kozel_lobby.tournaments.play.ladder_corrections import corrections_of
from kozel_lobby.tournaments.play.league import deadline_of
from kozel_lobby.tournaments.play.sheets import drop_outdated
from kozel_runtime.jobs import stepwise
from kozel_runtime.logs import log


class Changing(NamedTuple):
    db: AsyncConnection
    event: Event


class TournamentUpdater:
    """Applies changes. It keeps no state, so any replica can make the next change, and a crash loses none."""

    def __init__(self, stores: Stores, time_scale: float) -> None:
        self._stores = stores
        self._scale = time_scale

    async def event_of(self, db: AsyncConnection, tournament: Tournament) -> Event:
        worked_at, seconds_up, _ = await outages.read_uptime(db)
        return Event(
            tournament, await store.now(db), new_table_id, self._scale, Uptime(worked_at, seconds_up)
        )

    @asynccontextmanager
    async def changing(self, tournament_id: str) -> AsyncIterator[Changing]:
        """Yields the tournament, locked and up to date, and then stores what was done to it."""
        async with self._stores.change() as change, self.changing_in(change, tournament_id) as changing:
            yield changing

    @asynccontextmanager
    async def changing_in(self, change: Change, tournament_id: str) -> AsyncIterator[Changing]:
        """Does the same as `changing`, inside the caller's transaction."""
        tournament, due_at = await store.get_tournament(change.db, tournament_id, lock=True)
        event, tables = await self.event_of(change.db, tournament), GameTables(change)
        before, calls = tournament.SerializeToString(), calls_of(event)
        took_part, plan = taking_part(event), _plan_fields(tournament)
        overruled, late_by = _count_overruled(tournament), event.now - due_at.timestamp() if due_at else 0
        event.gone = await availability.gone_from(change.db, tournament)
        results.read_tables(event, await tables.statuses(event), late_by)
        gone.apply(event)
        lifecycle.advance(event)
        yield Changing(change.db, event)
        await self.save(change, event, before, calls)
        await _note_who_is_out(change, event, took_part)
        if _plan_fields(tournament) != plan:
            change.notice.changed_inboxes.extend(took_part)
        await tables.sync_with(event)
        is_corrected = any(line.deed.result.round or line.deed.reopen.round for line in event.log)
        if is_corrected or _count_overruled(tournament) != overruled:
            await _correct_ladder(change.db, tournament)
            change.notice.changed_pages.extend(filter(None, [tournament.settings.club_id]))

    async def save(
        self, change: Change, event: Event, before: bytes, calls_before: dict[str, TournamentCall | None]
    ) -> None:
        """Advances and stores the tournament, and notifies those for whom it has changed."""
        db, tournament = change.db, event.tournament
        # A change may have brought in somebody who has just gone.
        gone.apply(event)
        lifecycle.advance(event)
        drop_outdated(tournament)
        if event.log or tournament.SerializeToString() != before:
            await store.save(db, tournament)
            calls = dict.fromkeys(calls_before) | calls_of(event)
            changed = {
                one: call
                for one, call in calls.items()
                if one not in calls_before or calls_before[one] != call
            }
            await people_store.save_calls(db, tournament.id, changed)
            await call_players(change, event, calls_before, changed)
            for line in event.log:
                line.at.CopyFrom(event.after(0))
            await log_store.add(db, tournament.id, event.log)
            change.notice.changed_inboxes.extend(changed)
            change.notice.changed_pages.append(tournament.id)
            await change.emit(TournamentChanged(tournament, before))
        await store.set_due(db, tournament.id, lifecycle.next_due(event))

    async def advance_due(self) -> None:
        async with self._stores.transaction() as db:
            due = await store.due_ids(db)
        await self.advance(due)

    async def review(self) -> None:
        """Catches up with departures and corrections for which an older release stored no event."""
        async with self._stores.transaction() as db:
            ids = await store.ids_to_review(db)
        await self.advance(ids, with_ladder=True)

    async def advance(self, ids: Iterable[str], *, with_ladder: bool = False) -> None:
        for tournament_id in stepwise(ids):
            try:
                async with self.changing(tournament_id) as (db, event):
                    if with_ladder:
                        await _correct_ladder(db, event.tournament)
            except Exception as failure:
                if isinstance(failure, RefusedError) and failure.is_passing:
                    raise
                # One that is broken must not stop the others, or the lobby.
                log.exception("a tournament failed", tournament=tournament_id)
                metrics.FAILED_TOURNAMENTS.inc()
                async with self._stores.transaction() as db:
                    await store.set_due(db, tournament_id, await store.now(db) + 60)


async def _note_who_is_out(change: Change, event: Event, took_part: set[str]) -> None:
    now_in = taking_part(event)
    if changed := took_part ^ now_in:
        await people_store.note_out(change.db, event.tournament.id, changed, took_part - now_in)
        change.notice.changed_inboxes.extend(changed)


def _plan_fields(tournament: Tournament) -> tuple[object, ...]:
    """Returns the fields that its players see among their plans on the first page."""
    deadline = deadline_of(tournament)
    return (
        tournament.state,
        tournament.settings.name,
        tournament.starts_at.seconds,
        deadline and deadline.seconds,
    )


def _count_overruled(tournament: Tournament) -> int:
    return sum(bool(game.overruled_winner) for game in games_of(tournament))


async def _correct_ladder(db: AsyncConnection, tournament: Tournament) -> None:
    if club_id := tournament.settings.club_id:
        if not tournament.settings.in_person:
            lines = await log_store.lines_of(db, tournament.id)
            await ladder_store.correct(db, club_id, tournament.id, corrections_of(tournament, lines.values()))
        await store.note_ladder_followed(db, tournament.id)
