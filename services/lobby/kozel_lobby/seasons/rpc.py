from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import season_pb2 as pb
from kozel.v1.club_pb2 import ADMISSION_BY_LINK, ROLE_MEMBER, ROLE_OFFICER, Club
from kozel.v1.season_pb2_grpc import SeasonServiceServicer
from kozel_api.refusal import bad_request, not_found, too_many
from kozel_lobby.accounts import store as accounts
from kozel_lobby.clubs import store as clubs
from kozel_lobby.clubs.roles import check_role
from kozel_lobby.people import pairs
from kozel_lobby.seasons import rules, store
from kozel_lobby.seasons.pages import SeasonPages, leading_pairs_in, name_standing_pairs
from kozel_lobby.seasons.rules import StoredSeason
from kozel_lobby.seasons.titles import titles_of
from kozel_lobby.storage.ids import RequestIds, checked_id
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import store as tournaments
from kozel_runtime.rpc.metadata import Context, caller_of, signed_in

MAX_SEASONS, MAX_TITLES = 100, 100
CHANGES = RateLimit("changes of seasons", 200, 3600)


class SeasonService(SeasonServiceServicer):
    def __init__(self, stores: Stores, pages: SeasonPages, ids: RequestIds, time_zone: str) -> None:
        self._stores = stores
        self._pages = pages
        self._ids = ids
        self._time_zone = time_zone

    async def CreateSeason(
        self, request: pb.CreateSeasonRequest, context: Context
    ) -> pb.CreateSeasonResponse:
        player_id = signed_in(context).player_id
        season_id = self._ids.of("season", player_id, request.request_id)
        async with (
            self._stores.rate_limits.reserve(CHANGES, player_id) as charge,
            self._stores.transaction() as db,
        ):
            await clubs.lock_as_officer(db, request.club_id, player_id)
            (await accounts.get_caller(db, player_id)).check_not_muted()
            settings = rules.checked(request.settings, self._time_zone)
            others = await store.seasons_of(db, request.club_id)
            for other in others:
                # A second officer, or a second tab, has accepted the same defaults.
                if other.id == season_id or other.settings == settings:
                    return pb.CreateSeasonResponse(season_id=other.id)
            if len(others) >= MAX_SEASONS:
                raise too_many(MAX_SEASONS, "seasons a club", reason="too_many_seasons")
            charge()
            await store.save(db, StoredSeason(season_id, request.club_id, settings))
        return pb.CreateSeasonResponse(season_id=season_id)

    async def GetSeason(self, request: pb.GetSeasonRequest, context: Context) -> pb.GetSeasonResponse:
        async with self._stores.connection() as db:
            club_id = (await store.get_season(db, request.season_id)).club_id
        seasons = {one.summary.id: one for one in await self._pages.of_club(club_id)}
        if (found := seasons.pop(request.season_id, None)) is None:
            raise not_found("season", reason="season_gone")
        page = pb.GetSeasonResponse(season=found.summary, others=[one.summary for one in seasons.values()])
        page.MergeFrom(found.tables)
        async with self._stores.connection() as db:
            club = await clubs.get_club(db, club_id, caller_of(context).player_id)
            leading = leading_pairs_in([page.season, *page.others])
            await name_standing_pairs(db, [*leading, *(row.who for row in page.pairs)])
        page.club_id, page.club_name = club.id if _is_known(club) else "", club.settings.name
        page.may_edit = club.your_role >= ROLE_OFFICER
        for shown, evening in zip(page.evenings, found.inputs.evenings, strict=True):
            if club.your_role < ROLE_MEMBER and not evening.listed:
                shown.tournament_id = ""
        return page

    async def ListSeasons(self, request: pb.ListSeasonsRequest, context: Context) -> pb.ListSeasonsResponse:
        async with self._stores.connection() as db:
            club = await clubs.get_club(db, request.club_id, caller_of(context).player_id)
        if club.settings.admission == ADMISSION_BY_LINK:
            check_role(club.your_role)
        wanted = request.tournament_id
        answer = pb.ListSeasonsResponse(
            seasons=[
                summary
                for summary, (season, evenings, _), _ in await self._pages.of_club(request.club_id)
                if not wanted or wanted in {evening.id for evening in evenings} - season.left_out
            ]
        )
        async with self._stores.connection() as db:
            await name_standing_pairs(db, leading_pairs_in(answer.seasons))
        return answer

    async def EditSeason(self, request: pb.EditSeasonRequest, context: Context) -> pb.EditSeasonResponse:
        player_id = signed_in(context).player_id
        async with (
            self._stores.rate_limits.reserve(CHANGES, player_id) as charge,
            self._stores.transaction() as db,
        ):
            season = await _lock_season(db, request.season_id, player_id)
            await store.save(db, await self._edited(db, season, request, player_id))
            charge()
        return pb.EditSeasonResponse()

    async def DeleteSeason(
        self, request: pb.DeleteSeasonRequest, context: Context
    ) -> pb.DeleteSeasonResponse:
        player_id = signed_in(context).player_id
        async with self._stores.transaction() as db:
            await store.delete_season(db, (await _lock_season(db, request.season_id, player_id)).id)
        return pb.DeleteSeasonResponse()

    async def ListTitles(self, request: pb.ListTitlesRequest, context: Context) -> pb.ListTitlesResponse:
        reader_id = caller_of(context).player_id
        async with self._stores.connection() as db:
            if request.HasField("pair_id"):
                ids = {player.id for player in (await pairs.get_pair(db, request.pair_id)).pair.players}
            else:
                ids = {checked_id(request.player_id, "player")}
            club_ids = await store.clubs_with_seasons(db, min(ids))
            theirs = [await clubs.get_club(db, club_id, reader_id) for club_id in club_ids]
        titles: list[pb.SeasonTitle] = []
        for club in theirs:
            if _is_known(club) or reader_id in ids:
                titles += titles_of(ids, await self._pages.of_club(club.id), club.settings.name)
        titles.sort(key=lambda title: title.day, reverse=True)
        if titles:
            async with self._stores.connection() as db:
                await name_standing_pairs(db, (title.pair for title in titles))
        return pb.ListTitlesResponse(titles=titles[:MAX_TITLES])

    async def _edited(
        self, db: AsyncConnection, season: StoredSeason, request: pb.EditSeasonRequest, player_id: str
    ) -> StoredSeason:
        match request.WhichOneof("change"):
            case "settings":
                settings = rules.checked(request.settings, season.settings.time_zone)
                if settings.name != season.settings.name:
                    (await accounts.get_caller(db, player_id)).check_not_muted()
                return rules.with_settings(
                    season, settings, request.seen if request.HasField("seen") else None
                )
            case "leave_out":
                tournament = (await tournaments.get_tournament(db, request.leave_out)).tournament
                if tournament.settings.club_id != season.club_id:
                    raise not_found("tournament in this club")
                return replace(season, left_out=season.left_out | {tournament.id})
            case "put_back":
                return replace(season, left_out=season.left_out - {request.put_back})
            case "end" if request.end:
                return rules.ended(season, await tournaments.now(db))
        raise bad_request("the request names no change")


def _is_known(club: Club) -> bool:
    """Returns whether the reader may know of the club."""
    return club.settings.admission != ADMISSION_BY_LINK or club.your_role >= ROLE_MEMBER


async def _lock_season(db: AsyncConnection, season_id: str, player_id: str) -> StoredSeason:
    await clubs.lock_as_officer(db, (await store.get_season(db, season_id)).club_id, player_id)
    return await store.get_season(db, season_id)
