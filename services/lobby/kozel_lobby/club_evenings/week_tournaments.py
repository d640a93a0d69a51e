"""The tournament of a week's evening: making it, and keeping it in step with the evening."""

from datetime import timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.club_pb2 import ROLE_OFFICER
from kozel_api.refusal import forbidden, too_late, too_many
from kozel_lobby.club_evenings import entry_sync, store
from kozel_lobby.club_evenings.schedule import Occurrence, Schedule
from kozel_lobby.club_evenings.store import Evening
from kozel_lobby.clubs import store as clubs
from kozel_lobby.storage.ids import new_id
from kozel_lobby.storage.stores import Change
from kozel_lobby.tournaments import creation
from kozel_lobby.tournaments import store as tournaments
from kozel_lobby.tournaments.play import organiser_actions
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.updater import TournamentUpdater

# These do not count against their organiser's own limit, so that other tournaments hold up no evening.
MAX_UNFINISHED = 10
# For this long an evening's results may still be typed in.
_UNSTARTED_LIFE = timedelta(weeks=2)


async def last_of(db: AsyncConnection, evening: Evening) -> pb.Tournament | None:
    """Returns the evening's latest tournament, or else the club's latest of its kind."""
    schedule = evening.schedule

    def is_alike(one: pb.TournamentSummary | None) -> bool:
        return (
            one is not None
            and one.state != pb.TOURNAMENT_STATE_CANCELLED
            # A league lasts for weeks.
            and not one.settings.round_days
            and one.settings.in_person == schedule.settings.in_person
        )

    last = next(
        filter(is_alike, (schedule.of(week).tournament for week in sorted(schedule.weeks, reverse=True))),
        None,
    )
    if last is None:
        others = filter(is_alike, await tournaments.listed_summaries(db, evening.club_id))
        last = max(others, key=lambda one: one.held_at.seconds, default=None)
    return (await tournaments.get_tournament(db, last.id)).tournament if last else None


def may_make(role: int, last: pb.Tournament | None, player_id: str) -> bool:
    return role >= ROLE_OFFICER or (last is not None and any(one.id == player_id for one in last.deputies))


class WeekTournaments:
    """Makes and changes weeks' tournaments. The caller holds the evening's lock."""

    def __init__(self, updater: TournamentUpdater) -> None:
        self._updater = updater

    async def make(
        self, change: Change, evening: Evening, one: Occurrence, by: str, asked: pb.TournamentSettings | None
    ) -> pb.TournamentSummary:
        """Stores a tournament for the week."""
        db, last = change.db, await last_of(change.db, evening)
        if not may_make(await clubs.role_of(db, evening.club_id, by), last, by):
            raise forbidden(
                "this is for the club's officers and the last tournament's deputies", reason="not_officer"
            )
        await self._make_room(change, evening)
        # An account's deletion locks the club and then the player, so a row may refer to one only after this.
        club = (await clubs.get_club(db, evening.club_id, by, lock=True)).settings
        if asked is None:
            asked = (
                creation.settings_of_copy(last)
                if last
                else pb.TournamentSettings(rules=club.rules if club.rules.pairs else None, clock=club.clock)
            )
            asked.name = evening.schedule.settings.name
        asked.club_id, asked.in_person = evening.club_id, evening.schedule.settings.in_person
        _set_start(asked, evening, one)
        # The organiser is always an officer, so a deputy who makes the tournament gains no rights by it.
        officers = [member.player.id for member in await clubs.members_of(db, evening.club_id, ROLE_OFFICER)]
        organiser = next(one for one in (by, last.organiser.id if last else "", *officers) if one in officers)
        event = await creation.new_event(db, self._updater, new_id(), organiser, asked)
        if last:
            await creation.copy_deputies(db, last, event)
        await self._updater.save(change, event, b"", {})
        if asked.in_person:
            coming = await store.coming_ids(db, evening, one.week)
            async with self._updater.changing_in(change, event.tournament.id) as (_, stored):
                stored.tournament.held_on = _day_of(evening, one)
                await entry_sync.tick(change, stored, coming, by)
        return pb.TournamentSummary(id=event.tournament.id, state=event.tournament.state)

    async def follow(
        self, change: Change, evening: Evening, before: Schedule, by: str, *, refuse_started: bool
    ) -> None:
        """Moves the tournaments of the moved weeks, and cancels those of the skipped.

        All are cancelled if the evening goes online, or back. One that has started is left alone, or
        with `refuse_started` raises TOO_LATE.
        """
        is_other_kind = evening.schedule.settings.in_person != before.settings.in_person
        for was in before.ahead(evening.now):
            one = evening.schedule.of(was.week)
            is_as_it_was = (one.starts_at, one.skipped) == (was.starts_at, was.skipped) and not is_other_kind
            if was.tournament is None or is_as_it_was:
                continue
            async with self._updater.changing_in(change, was.tournament.id) as (_, event):
                if event.has_started:
                    if refuse_started:
                        raise too_late("the evening's tournament has started", reason="evening_has_started")
                elif one.skipped or is_other_kind:
                    _act(event, pb.Deed(cancel=True), by)
                elif event.settings.in_person:
                    _act(event, pb.Deed(held_on=_day_of(evening, one)), by)
                else:
                    deed = pb.Deed(settings=event.settings)
                    _set_start(deed.settings, evening, one)
                    _act(event, deed, by)

    async def _make_room(self, change: Change, evening: Evening) -> None:
        """Cancels the tournaments of evenings that came to nothing. Raises TOO_MANY."""
        unfinished = 0
        for one in map(evening.schedule.of, sorted(evening.schedule.weeks)):
            if one.tournament is None or one.tournament.state == pb.TOURNAMENT_STATE_FINISHED:
                continue
            # An organiser may have put it off, on its own page.
            at = max(one.starts_at.timestamp(), one.tournament.held_at.seconds)
            is_old = at < (evening.now - _UNSTARTED_LIFE).timestamp()
            if is_old and one.tournament.state == pb.TOURNAMENT_STATE_ENTERING:
                async with self._updater.changing_in(change, one.tournament.id) as (_, event):
                    if not event.has_started:
                        _act(event, pb.Deed(cancel=True), "")
            else:
                unfinished += 1
        if unfinished >= MAX_UNFINISHED:
            raise too_many(MAX_UNFINISHED, "unfinished tournaments of an evening", reason="too_many_evenings")


def _set_start(settings: pb.TournamentSettings, evening: Evening, one: Occurrence) -> None:
    """Sets an online start. In person the organiser starts it, since only they see who has come."""
    is_timed = not settings.in_person and evening.now < one.starts_at
    settings.local_start = evening.schedule.local(one.starts_at) if is_timed else ""
    settings.time_zone = evening.schedule.settings.time_zone


def _day_of(evening: Evening, one: Occurrence) -> str:
    return one.starts_at.astimezone(evening.schedule.zone).date().isoformat()


def _act(event: Event, deed: pb.Deed, by: str) -> None:
    organiser_actions.apply(event, deed, by, authority=pb.AUTHORITY_FULL)
