"""The gateway's own calls to the lobby: sessions, names, the hall, what links lead to, and notices."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TypeAlias

from kozel.internal.v1 import lobby_pb2
from kozel.internal.v1.lobby_pb2_grpc import DirectoryServiceStub
from kozel.v1.arrangement_pb2 import Arrangement, GetArrangementRequest
from kozel.v1.arrangement_pb2_grpc import ArrangementServiceStub
from kozel.v1.club_evening_pb2 import ClubEvening, GetEveningCalendarRequest
from kozel.v1.club_evening_pb2_grpc import ClubEveningServiceStub
from kozel.v1.club_pb2 import Club, GetClubRequest
from kozel.v1.club_pb2_grpc import ClubServiceStub
from kozel.v1.lobby_pb2 import GetHallRequest, GetTableRequest, Hall, Table
from kozel.v1.lobby_pb2_grpc import LobbyServiceStub
from kozel.v1.meeting_pb2 import Booking, GetBookingRequest, GetEveningRequest
from kozel.v1.meeting_pb2_grpc import MeetingServiceStub
from kozel.v1.people_pb2 import GetInvitationRequest, Invitation
from kozel.v1.people_pb2_grpc import PeopleServiceStub
from kozel.v1.plan_pb2 import Evening
from kozel.v1.season_pb2 import GetSeasonRequest, GetSeasonResponse
from kozel.v1.season_pb2_grpc import SeasonServiceStub
from kozel.v1.tournament_pb2 import GetTournamentRequest, Tournament
from kozel.v1.tournament_pb2_grpc import TournamentServiceStub
from kozel_api.refusal import RefusedError, not_found, unavailable
from kozel_gateway.backends.call_queue import CallQueue
from kozel_runtime.jobs import note_round
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.streams import read_stream
from kozel_runtime.settings import CallsLobby

# It is given each notice, and whether others may have been missed before it.
NoticeHandler: TypeAlias = Callable[[lobby_pb2.StreamNoticesResponse, bool], None]


class LobbyClient(RpcClient[DirectoryServiceStub]):
    def __init__(self, settings: CallsLobby) -> None:
        super().__init__("lobby", settings.lobby_target, DirectoryServiceStub, settings)
        self.queue = CallQueue(self.name)
        self._get_hall = LobbyServiceStub(self.channel).GetHall
        self._get_table = LobbyServiceStub(self.channel).GetTable
        self._get_invitation = PeopleServiceStub(self.channel).GetInvitation
        self._get_club = ClubServiceStub(self.channel).GetClub
        self._get_calendar = ClubEveningServiceStub(self.channel).GetEveningCalendar
        self._meetings = MeetingServiceStub(self.channel)
        self._get_arrangement = ArrangementServiceStub(self.channel).GetArrangement
        self._get_season = SeasonServiceStub(self.channel).GetSeason
        self._get_tournament = TournamentServiceStub(self.channel).GetTournament

    async def authenticate(self, session: str) -> str:
        """Returns the id of the session's player, or raises NOT_SIGNED_IN."""
        request = lobby_pb2.AuthenticateRequest(session=session)
        return (await self.call(self.stub.Authenticate, request)).player_id

    async def players(self, request: lobby_pb2.GetPlayersRequest) -> lobby_pb2.GetPlayersResponse:
        if request.player_ids or request.pair_ids:
            return await self.call(self.stub.GetPlayers, request, seconds=2)
        return lobby_pb2.GetPlayersResponse()

    async def has_account(self, player_id: str) -> bool:
        found = await self.players(lobby_pb2.GetPlayersRequest(player_ids=[player_id], without_banned=True))
        return any(player.name and not player.guest for player in found.players)

    async def look_up(self, request: lobby_pb2.GetPlayersRequest) -> lobby_pb2.GetPlayersResponse:
        """Calls `players`, but returns nobody if the lobby is down: a page can do without its names."""
        with suppress(RefusedError):
            return await self.players(request)
        return lobby_pb2.GetPlayersResponse()

    async def report_presence(
        self, *, new_sessions: Iterable[str] = (), player_ids: Iterable[str] = ()
    ) -> Mapping[str, str]:
        """Tells the lobby who is online, and returns the player's id for each new session."""
        request = lobby_pb2.ReportPresenceRequest(new_sessions=new_sessions, player_ids=player_ids)
        return (await self.call(self.stub.ReportPresence, request)).player_ids

    async def hall(self) -> Hall:
        return (await self.call(self._get_hall, GetHallRequest())).hall

    async def table(self, table_id: str) -> Table:
        return (await self.call(self._get_table, GetTableRequest(table_id=table_id))).table

    async def invitation(self, invitation_id: str) -> Invitation:
        request = GetInvitationRequest(invitation_id=invitation_id)
        return (await self.call(self._get_invitation, request)).invitation

    async def club(self, club_id: str) -> Club:
        return (await self.call(self._get_club, GetClubRequest(club_id=club_id))).club

    async def tournament(self, tournament_id: str) -> Tournament:
        request = GetTournamentRequest(tournament_id=tournament_id)
        return (await self.call(self._get_tournament, request)).tournament

    async def season(self, season_id: str) -> GetSeasonResponse:
        return await self.call(self._get_season, GetSeasonRequest(season_id=season_id))

    async def booking(self, booking_id: str) -> Booking:
        return (await self.call(self._meetings.GetBooking, GetBookingRequest(booking_id=booking_id))).booking

    async def arrangement(self, arrangement_id: str) -> Arrangement:
        request = GetArrangementRequest(arrangement_id=arrangement_id)
        return (await self.call(self._get_arrangement, request)).arrangement

    async def evening(self) -> Evening:
        """Raises NOT_FOUND if the site has no regular evening."""
        answer = await self.call(self._meetings.GetEvening, GetEveningRequest())
        if not answer.HasField("evening"):
            raise not_found("evening")
        return answer.evening

    async def club_evening(self, calendar_key: str) -> ClubEvening:
        request = GetEveningCalendarRequest(calendar_key=calendar_key)
        return (await self.call(self._get_calendar, request)).evening

    async def read_download(self, token: str, page_token: str) -> lobby_pb2.ReadDownloadResponse:
        request = lobby_pb2.ReadDownloadRequest(token=token, page_token=page_token)
        return await self.call(self.stub.ReadDownload, request, seconds=20)

    async def picture(self, token: str) -> bytes:
        return (await self.call(self.stub.ReadPicture, lobby_pb2.ReadPictureRequest(token=token))).jpeg

    async def read_notices(self, *handlers: NoticeHandler) -> None:
        """Passes each notice to the handlers. Raises UNAVAILABLE when the stream breaks or falls silent."""
        call = self.stub.StreamNotices(lobby_pb2.StreamNoticesRequest(), metadata=self.credentials)
        after_gap = True

        def on_notice(notice: lobby_pb2.StreamNoticesResponse) -> None:
            nonlocal after_gap
            for handle in handlers:
                handle(notice, after_gap)
            after_gap = False
            note_round()

        try:
            await read_stream(call, on_notice, silence_seconds=3)
        finally:
            call.cancel()
        raise unavailable("the lobby's notices", dependency="lobby")
