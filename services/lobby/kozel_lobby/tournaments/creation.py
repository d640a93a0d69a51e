"""A new tournament, which may be a copy of another."""

from collections.abc import Iterable
from copy import deepcopy

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.club_pb2 import ROLE_OFFICER
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import bad_request, too_many
from kozel_lobby.clubs import store as clubs
from kozel_lobby.clubs.roster import store as rosters
from kozel_lobby.clubs.roster.people import Roster
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Change
from kozel_lobby.tournaments import availability, organisers, store
from kozel_lobby.tournaments.play import organiser_actions, settings
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.roster import naming
from kozel_lobby.tournaments.updater import TournamentUpdater

MAX_UNFINISHED = 10
CREATIONS = RateLimit("new tournaments", 30, 86_400)


async def create(
    change: Change,
    updater: TournamentUpdater,
    tournament_id: str,
    by: str,
    request: pb.CreateTournamentRequest,
) -> None:
    """Stores the tournament that is asked for. The caller holds the lock of `by`, its organiser."""
    db, asked = change.db, request.settings
    source = (await store.get_tournament(db, request.copy_of)).tournament if request.copy_of else None
    if source and not request.HasField("settings"):
        asked = settings_of_copy(source)
        if await clubs.role_of(db, asked.club_id, by) < ROLE_OFFICER:
            asked.club_id = ""
    event = await new_event(db, updater, tournament_id, by, asked)
    if club_id := event.settings.club_id:
        await clubs.check_member(db, club_id, by, ROLE_OFFICER)
        change.notice.changed_pages.append(club_id)
    if await store.count_unfinished_of(db, by) >= MAX_UNFINISHED:
        raise too_many(MAX_UNFINISHED, "unfinished tournaments", reason="too_many_tournaments")
    authority = await organisers.authority_of(db, source, by) if source else pb.AUTHORITY_UNSPECIFIED
    if source and authority and source.settings.club_id == club_id:
        await copy_deputies(db, source, event)
    if source and request.copy_entries:
        organiser_actions.check_authority(authority)
        await _copy_entries(change, source, event, by)
    await updater.save(change, event, b"", {})


async def new_event(
    db: AsyncConnection,
    updater: TournamentUpdater,
    tournament_id: str,
    organiser_id: str,
    asked: pb.TournamentSettings,
) -> Event:
    """Returns a tournament that is not stored yet."""
    tournament = pb.Tournament(
        id=tournament_id, state=pb.TOURNAMENT_STATE_ENTERING, organiser=Player(id=organiser_id)
    )
    event = await updater.event_of(db, tournament)
    settings.set_up(event, asked)
    return event


def settings_of_copy(source: pb.Tournament) -> pb.TournamentSettings:
    copy = deepcopy(source.settings)
    copy.local_start = ""
    return copy


async def copy_deputies(db: AsyncConnection, source: pb.Tournament, event: Event) -> None:
    """Appoints those of the source's deputies who can still be one."""
    people = pb.Tournament(
        settings=event.settings, organiser=event.tournament.organiser, deputies=source.deputies
    )
    passed_over = {people.organiser.id, *(await availability.gone_from(db, people)).organisers}
    event.tournament.deputies.extend(one for one in source.deputies if one.id not in passed_over)


async def _copy_entries(change: Change, source: pb.Tournament, event: Event, by: str) -> None:
    was, now = source.settings, event.settings
    is_alike = was.club_id == now.club_id and bool(was.partners) == bool(now.partners)
    if not (was.in_person and now.in_person and is_alike):
        raise bad_request(
            "entries are copied between in-person tournaments of one club, both of pairs or both of people",
            reason="entries_not_copied",
        )
    took_part = [entry.pair for entry in source.entries if entry.seed or entry.state == pb.ENTRY_STATE_IN]
    if naming.uses_roster(now):
        took_part = _still_listed(await rosters.people_of(change.db, now.club_id), took_part)
    organiser_actions.enter_list(event, await naming.resolve_list(change, event, took_part), by)


def _still_listed(roster: Roster, pairs: Iterable[Pair]) -> list[Pair]:
    """Leaves out a pair with somebody who has been removed from the roster, or merged into one before."""
    listed, seen = [], set[str]()
    for pair in pairs:
        people = [roster.find(player.person_id) for player in pair.players if player.person_id]
        ids = {person.id for person in people if person and not person.is_removed} - seen
        if len(ids) == len(people):
            listed.append(pair)
            seen |= ids
    return listed
