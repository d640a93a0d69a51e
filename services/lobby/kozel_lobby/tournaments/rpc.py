from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.tournament_pb2_grpc import TournamentServiceServicer
from kozel_api.paging import page_of, place_of
from kozel_api.people import players_and_pairs_in
from kozel_api.refusal import forbidden
from kozel_api.times import timestamp_at
from kozel_lobby.accounts import store as accounts
from kozel_lobby.clubs import store as clubs
from kozel_lobby.people import pairs
from kozel_lobby.storage import requests
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import creation, entrants, log_store, organisers, store
from kozel_lobby.tournaments.entry_import import EntryImport
from kozel_lobby.tournaments.events import OwnEntryChanging
from kozel_lobby.tournaments.pages import TournamentPages
from kozel_lobby.tournaments.play import entries, organiser_actions, staleness
from kozel_lobby.tournaments.roster import linking, naming
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_lobby.tournaments.views import fill_in_names, hide_clubs
from kozel_runtime.rpc.metadata import Context, caller_of, signed_in
from kozel_runtime.workers import Workers

LOG_PAGE_SIZE = 100
ORGANISER_ACTIONS = RateLimit("deeds of an organiser", 2000, 3600)
ENTERINGS = RateLimit("entries and withdrawals", 20, 600)


class TournamentService(TournamentServiceServicer):
    def __init__(
        self,
        stores: Stores,
        updater: TournamentUpdater,
        pages: TournamentPages,
        rating: RatingClient,
        ids: RequestIds,
        workers: Workers,
    ) -> None:
        self._stores = stores
        self._updater = updater
        self._rating = rating
        self._ids = ids
        self._pages = pages
        self._entry_import = EntryImport(stores, updater, ids, workers)

    async def CreateTournament(
        self, request: pb.CreateTournamentRequest, context: Context
    ) -> pb.CreateTournamentResponse:
        player_id = signed_in(context).player_id
        tournament_id = self._ids.of("tournament", player_id, request.request_id)
        async with (
            self._stores.rate_limits.reserve(creation.CREATIONS, player_id) as charge,
            self._stores.change() as change,
        ):
            me = await accounts.get_caller(change.db, player_id, lock=True)
            me.check_account()
            me.check_not_muted()
            if not await store.has(change.db, tournament_id):
                await creation.create(change, self._updater, tournament_id, me.id, request)
                charge()
        return pb.CreateTournamentResponse(
            tournament=(await self._pages.of(tournament_id, player_id)).tournament
        )

    async def GetTournament(
        self, request: pb.GetTournamentRequest, context: Context
    ) -> pb.GetTournamentResponse:
        return await self._pages.of(request.tournament_id, caller_of(context).player_id)

    async def ListTournaments(
        self, request: pb.ListTournamentsRequest, context: Context
    ) -> pb.ListTournamentsResponse:
        player_id = caller_of(context).player_id
        async with self._stores.transaction() as db:
            if request.club_id:
                await clubs.check_member(db, request.club_id, player_id)
            mine = await store.summaries_of(db, player_id, request.club_id)
            others = [one for one in await store.listed_summaries(db, request.club_id) if one not in mine]
            await hide_clubs(db, [one.settings for one in (*mine, *others)], player_id)
            return pb.ListTournamentsResponse(mine=mine, others=others, now=timestamp_at(await store.now(db)))

    async def ListTournamentLog(
        self, request: pb.ListTournamentLogRequest, context: Context
    ) -> pb.ListTournamentLogResponse:
        async with self._stores.transaction() as db:
            await store.head_of(db, request.tournament_id)
            place = place_of(request.page_token)
            found = await log_store.lines_of(db, request.tournament_id, place, LOG_PAGE_SIZE + 1)
            lines, token = page_of(found, LOG_PAGE_SIZE)
            await fill_in_names(db, lines)
            await hide_clubs(db, [line.deed.settings for line in lines], caller_of(context).player_id)
        return pb.ListTournamentLogResponse(lines=lines, next_page_token=token)

    async def EnterTournament(
        self, request: pb.EnterTournamentRequest, context: Context
    ) -> pb.EnterTournamentResponse:
        player_id = signed_in(context).player_id
        async with self._stores.transaction() as db:
            (await accounts.get_caller(db, player_id)).check_account()
            settings = (await store.get_tournament(db, request.tournament_id)).tournament.settings
            if settings.in_person:
                raise forbidden(
                    "the organiser enters the pairs of an in-person tournament", reason="entered_by_organiser"
                )
            named = Pair(players=[Player(id=player_id)])
            if not settings.partners:
                await pairs.playing_partner(db, request.pair_id, player_id)
                named = await pairs.own_pair(db, request.pair_id, player_id)
            pair = await entrants.stored_pair(db, named, settings)
        await self._stores.rate_limits.spend(ENTERINGS, player_id)
        points = await self._points(pair, settings)
        async with self._stores.change() as change:
            await change.emit(OwnEntryChanging(request.tournament_id, player_id, enters=True))
            async with self._updater.changing_in(change, request.tournament_id) as (_, event):
                event.check_not_over()
                number = organiser_actions.enter(event, pair, points, player_id).number
        return pb.EnterTournamentResponse(
            entry=(await self._pages.of(request.tournament_id, player_id)).tournament.entries[number - 1]
        )

    async def CheckInEntry(
        self, request: pb.CheckInEntryRequest, context: Context
    ) -> pb.CheckInEntryResponse:
        player_id = signed_in(context).player_id
        async with self._updater.changing(request.tournament_id) as (_, event):
            event.check_not_over()
            entries.check_in(event, player_id)
        return pb.CheckInEntryResponse()

    async def WithdrawEntry(
        self, request: pb.WithdrawEntryRequest, context: Context
    ) -> pb.WithdrawEntryResponse:
        player_id = signed_in(context).player_id
        await self._stores.rate_limits.spend(ENTERINGS, player_id)
        async with self._stores.change() as change:
            await change.emit(OwnEntryChanging(request.tournament_id, player_id, enters=False))
            async with self._updater.changing_in(change, request.tournament_id) as (_, event):
                organiser_actions.leave(event, player_id)
        return pb.WithdrawEntryResponse()

    async def Organise(self, request: pb.OrganiseRequest, context: Context) -> pb.OrganiseResponse:
        player_id, deed = signed_in(context).player_id, request.deed
        deed.DiscardUnknownFields()
        async with self._stores.transaction() as db:
            settings = (await organisers.organised_by(db, request.tournament_id, player_id)).settings
            await entrants.resolve(db, deed, settings)
            is_retitled = deed.HasField("settings") and deed.settings.name != settings.name
            if is_retitled or any(one.name for one in players_and_pairs_in(deed)):
                (await accounts.get_caller(db, player_id)).check_not_muted()
        await self._stores.rate_limits.spend(ORGANISER_ACTIONS, player_id)
        points = await self._points(deed.add, settings)
        async with (
            self._stores.change() as change,
            self._updater.changing_in(change, request.tournament_id) as (db, event),
        ):
            if await requests.spend(db, self._ids.of("deed", player_id, request.request_id)):
                rights = await organisers.rights_of(db, event.tournament, player_id)
                authority = rights.authority_over(event.tournament)
                await naming.resolve_deed(change, event, deed, request.seen)
                staleness.check(event, deed, request.seen)
                organiser_actions.apply(
                    event, deed, player_id, points, authority=authority, ask_first=request.ask_first
                )
                if rights.is_moderator and deed.WhichOneof("kind") in ("rename", "delete"):
                    await linking.erase_former_names(db, event)
        return pb.OrganiseResponse(
            tournament=(await self._pages.of(request.tournament_id, player_id)).tournament
        )

    async def ImportEntries(
        self, request: pb.ImportEntriesRequest, context: Context
    ) -> pb.ImportEntriesResponse:
        return await self._entry_import.read(signed_in(context).player_id, request)

    async def _points(self, pair: Pair, settings: pb.TournamentSettings) -> int:
        """Returns the rating to seed by: a standing pair's own, or else its players' mean."""
        subjects = [pair.id] if pair.id else [player.id for player in pair.players if player.id]
        points = [await self._rating.points(subject, settings.rules.variant) for subject in subjects]
        return sum(points) // len(points) if points else 0
