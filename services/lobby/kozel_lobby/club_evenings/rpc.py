import hmac

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import club_evening_pb2 as pb
from kozel.v1.club_pb2 import ROLE_MEMBER, ROLE_OFFICER
from kozel_api.refusal import not_found, stale
from kozel_lobby.accounts import store as accounts
from kozel_lobby.club_evenings import store, updater, views
from kozel_lobby.club_evenings.entry_sync import EntrySync
from kozel_lobby.club_evenings.schedule import Occurrence, checked_settings
from kozel_lobby.club_evenings.week_tournaments import WeekTournaments
from kozel_lobby.clubs import store as clubs
from kozel_lobby.storage.ids import RequestIds, is_id
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments.creation import CREATIONS
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_runtime.rpc.metadata import Context, signed_in

# Each change may send a call to the whole club.
CHANGES = RateLimit("changes of evenings", 30, 3600)
PROMISES = RateLimit("promises for evenings", 60, 600)


class ClubEveningService:
    def __init__(
        self, stores: Stores, tournaments: TournamentUpdater, entry_sync: EntrySync, ids: RequestIds
    ) -> None:
        self._stores = stores
        self._ids = ids
        self._tournaments = WeekTournaments(tournaments)
        self._entry_sync = entry_sync

    async def GetClubEvening(
        self, request: pb.GetClubEveningRequest, context: Context
    ) -> pb.GetClubEveningResponse:
        return pb.GetClubEveningResponse(
            evening=await self._page(request.club_id, signed_in(context).player_id)
        )

    async def SetClubEvening(
        self, request: pb.SetClubEveningRequest, context: Context
    ) -> pb.SetClubEveningResponse:
        player_id, club_id = signed_in(context).player_id, request.club_id
        await self._stores.rate_limits.spend(CHANGES, player_id)
        async with self._stores.change() as change:
            me = await accounts.get_caller(change.db, player_id)
            await clubs.check_member(change.db, club_id, player_id, ROLE_OFFICER)
            wanted = (
                checked_settings(request.settings) if request.HasField("settings") else pb.EveningSettings()
            )
            async with updater.changing(change, club_id) as evening:
                before = evening.schedule
                present = pb.EveningSettings() if before.stopped else before.settings
                if wanted != present:
                    if request.HasField("seen") and request.seen != present:
                        raise stale("the evening has been changed", reason="club_evening_changed")
                    if wanted.name:
                        if (wanted.name, wanted.place) != (present.name, present.place):
                            me.check_not_muted()
                        coming = await store.coming(change.db, evening, before.weeks_around(evening.now))
                        evening.schedule = before.with_settings(
                            wanted, list(filter(coming.get, coming)), evening.now
                        )
                    else:
                        evening.schedule = before.stopping()
                    await self._tournaments.follow(change, evening, before, player_id, refuse_started=False)
        return pb.SetClubEveningResponse(evening=await self._page(club_id, player_id))

    async def ChangeEveningWeek(
        self, request: pb.ChangeEveningWeekRequest, context: Context
    ) -> pb.ChangeEveningWeekResponse:
        player_id, club_id = signed_in(context).player_id, request.club_id
        await self._stores.rate_limits.spend(CHANGES, player_id)
        async with self._stores.change() as change:
            await clubs.check_member(change.db, club_id, player_id, ROLE_OFFICER)
            async with updater.changing(change, club_id) as evening:
                before = evening.schedule
                week = before.find(request.week, evening.now).week
                evening.schedule = (
                    before.skipping(week)
                    if request.skipped
                    else before.holding(week, request.local_start, evening.now)
                )
                await self._tournaments.follow(change, evening, before, player_id, refuse_started=True)
        return pb.ChangeEveningWeekResponse(evening=await self._page(club_id, player_id))

    async def AttendClubEvening(
        self, request: pb.AttendClubEveningRequest, context: Context
    ) -> pb.AttendClubEveningResponse:
        player_id, club_id = signed_in(context).player_id, request.club_id
        await self._stores.rate_limits.spend(PROMISES, player_id)
        async with self._stores.change() as change:
            db = change.db
            await accounts.get_caller(db, player_id, lock=True)
            await clubs.check_member(db, club_id, player_id)
            evening = await updater.read(change, club_id)
            one = evening.schedule.find(request.week, evening.now)
            if request.coming:
                _check_held(one)
            if await updater.set_promise(change, evening, one.week, player_id, coming=request.coming):
                await self._entry_sync.follow_promise(change, evening, one, player_id, coming=request.coming)
        return pb.AttendClubEveningResponse(evening=await self._page(club_id, player_id))

    async def MakeEveningTournament(
        self, request: pb.MakeEveningTournamentRequest, context: Context
    ) -> pb.MakeEveningTournamentResponse:
        player_id, club_id = signed_in(context).player_id, request.club_id
        asked = request.settings if request.HasField("settings") else None
        async with (
            self._stores.rate_limits.reserve(CREATIONS, player_id) as charge,
            self._stores.change() as change,
        ):
            me = await accounts.get_caller(change.db, player_id)
            await clubs.check_member(change.db, club_id, player_id)
            evening = await updater.read(change, club_id)
            one = evening.schedule.find(request.week, evening.now)
            _check_held(one)
            if one.tournament:
                return pb.MakeEveningTournamentResponse(tournament_id=one.tournament.id)
            if asked and asked.name != evening.schedule.settings.name:
                me.check_not_muted()
            made = await self._tournaments.make(change, evening, one, player_id, asked)
            charge()
            # This may place reminders, which refer to players, so it waits until the club is locked.
            async with updater.changing(change, club_id) as evening:
                evening.schedule = evening.schedule.with_tournament(one.week, made)
            if not evening.schedule.settings.in_person:
                self._entry_sync.enter_online(change, evening, one, made.id)
        return pb.MakeEveningTournamentResponse(tournament_id=made.id)

    async def GetEveningCalendar(
        self, request: pb.GetEveningCalendarRequest, context: Context
    ) -> pb.GetEveningCalendarResponse:
        club_id, player_id, *_ = [*request.calendar_key.split("-", 2), ""]
        if is_id(club_id) and is_id(player_id):
            async with self._stores.connection() as db:
                is_member = await clubs.role_of(db, club_id, player_id) >= ROLE_MEMBER
                if is_member and not await accounts.banned_among(db, [player_id]):
                    key = await self._key(db, club_id, player_id)
                    is_key = hmac.compare_digest(request.calendar_key.encode(), key.encode())
                    if is_key and (evening := await store.find(db, club_id)):
                        return pb.GetEveningCalendarResponse(evening=views.times_of(evening))
        raise not_found("calendar")

    async def _page(self, club_id: str, reader_id: str) -> pb.ClubEvening:
        async with self._stores.connection() as db:
            await clubs.check_member(db, club_id, reader_id)
            club, evening = await clubs.get_club(db, club_id, reader_id), await store.find(db, club_id)
            if evening is None or evening.schedule.stopped:
                return pb.ClubEvening(
                    club_id=club_id,
                    club_name=club.settings.name,
                    you_may_change=club.your_role >= ROLE_OFFICER,
                )
            page = await views.page_of(db, evening, reader_id, club.your_role)
            page.calendar_key = await self._key(db, club_id, reader_id)
        return page

    async def _key(self, db: AsyncConnection, club_id: str, player_id: str) -> str:
        """Returns a member's key to the calendar, which has the place and is fetched without a cookie.

        A new password ends the key, as it ends the sessions of whoever has had the account.
        """
        purpose = f"club-calendar/{(await accounts.get_person(db, player_id)).password_hash}"
        return f"{club_id}-{player_id}-{self._ids.of(purpose, player_id, club_id)}"


def _check_held(one: Occurrence) -> None:
    if one.skipped:
        raise stale("that week is skipped", reason="evening_skipped")
