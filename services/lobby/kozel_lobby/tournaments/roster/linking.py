"""Rewriting the typed names in stored tournaments and their logs, one tournament at a time."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.tournament_pb2 import LogLine, Tournament
from kozel_lobby.clubs.roster import store as rosters
from kozel_lobby.clubs.roster.events import RosterChanged
from kozel_lobby.storage.outbox import PersonRemoved
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tournaments import log_store, store
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.roster import history, naming, typed_names
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_runtime.jobs import stepwise


def register(stores: Stores, updater: TournamentUpdater) -> None:
    stores.on(RosterChanged, _refresh_pages)
    stores.outbox.on(PersonRemoved, partial(_erase, stores, updater))


async def link(stores: Stores, updater: TournamentUpdater, tournament_id: str) -> None:
    async with stores.change() as change, updater.changing_in(change, tournament_id) as (db, event):
        newcomers = await naming.newcomers_for(db, event.tournament)
        await _rewrite(db, event.tournament, partial(typed_names.link, newcomers=newcomers))
        await newcomers.save(change, event.settings.club_id)
        await rosters.raise_version(db, event.settings.club_id)
        change.notice.changed_pages.append(event.settings.club_id)


async def erase_former_names(db: AsyncConnection, event: Event) -> None:
    """Erases the typed names that the tournament no longer shows. The caller stores the event."""
    await _rewrite(
        db, event.tournament, lambda now, lines: typed_names.erase_former(now, [*event.log, *lines])
    )


async def _erase(stores: Stores, updater: TournamentUpdater, removal: PersonRemoved) -> None:
    async with stores.transaction() as db:
        roster = await rosters.people_of(db, removal.club_id)
        rows = await history.in_person_of(db, removal.club_id)
    if ids := [one.id for one in roster.records.values() if one.removed and (one.names or one.account)]:
        for row in stepwise(rows):
            async with updater.changing(row.id) as (db, event):
                await _rewrite(db, event.tournament, partial(typed_names.erase, roster=roster))
        async with stores.transaction() as db:
            await rosters.update_records(db, ids, names=[], player_id=None)


async def _rewrite(
    db: AsyncConnection, tournament: Tournament, edit: Callable[[Tournament, Sequence[LogLine]], None]
) -> None:
    """Edits a tournament that the updater will store, and stores the lines of its log that have changed."""
    lines = await log_store.lines_of(db, tournament.id)
    before = deepcopy(lines)
    edit(tournament, list(lines.values()))
    for number, line in lines.items():
        if line != before[number]:
            await log_store.replace(db, tournament.id, number, line)


async def _refresh_pages(change: Change, event: RosterChanged) -> None:
    summaries = await store.listed_summaries(change.db, event.club_id)
    change.notice.changed_pages.extend(one.id for one in summaries if one.settings.in_person)
