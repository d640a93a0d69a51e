from kozel.v1 import roster_pb2 as pb
from kozel.v1.club_pb2 import ROLE_OFFICER
from kozel.v1.tournament_pb2 import Tournament
from kozel_api.refusal import bad_request, too_many
from kozel_lobby.accounts import store as accounts
from kozel_lobby.clubs import store as clubs
from kozel_lobby.clubs.roster.editing import MAX_AT_ONCE
from kozel_lobby.clubs.roster.rpc import EDITS
from kozel_lobby.storage import requests
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import organisers
from kozel_lobby.tournaments.play.organiser_actions import check_authority
from kozel_lobby.tournaments.roster import attendance, history, linking, naming
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_runtime.rpc.metadata import Context, signed_in

LINKED_AT_ONCE = 20


class AttendanceService:
    """The methods of RosterService that change tournaments."""

    def __init__(self, stores: Stores, updater: TournamentUpdater, ids: RequestIds) -> None:
        self._stores = stores
        self._updater = updater
        self._ids = ids

    async def LinkTypedNames(
        self, request: pb.LinkTypedNamesRequest, context: Context
    ) -> pb.LinkTypedNamesResponse:
        player_id = signed_in(context).player_id
        await self._stores.rate_limits.spend(EDITS, player_id)
        async with self._stores.transaction() as db:
            await clubs.check_member(db, request.club_id, player_id, ROLE_OFFICER)
            ids = [one.id for one in reversed(await history.of_club(db, request.club_id)) if one.typed_names]
        for tournament_id in ids[:LINKED_AT_ONCE]:
            await linking.link(self._stores, self._updater, tournament_id)
        return pb.LinkTypedNamesResponse(linked=len(ids[:LINKED_AT_ONCE]), left=len(ids[LINKED_AT_ONCE:]))

    async def GetAttendance(
        self, request: pb.GetAttendanceRequest, context: Context
    ) -> pb.GetAttendanceResponse:
        async with self._stores.transaction() as db:
            tournament = await organisers.organised_by(
                db, request.tournament_id, signed_in(context).player_id
            )
            _check_has_roster(tournament)
            return pb.GetAttendanceResponse(attendees=await attendance.attendees(db, tournament))

    async def MarkAttendance(
        self, request: pb.MarkAttendanceRequest, context: Context
    ) -> pb.MarkAttendanceResponse:
        player_id = signed_in(context).player_id
        if max(len(request.people), len(request.pairs), len(request.absent_person_ids)) > MAX_AT_ONCE:
            raise too_many(MAX_AT_ONCE, "names at once", reason="too_many_names")
        await self._stores.rate_limits.spend(EDITS, player_id)
        async with (
            self._stores.change() as change,
            self._updater.changing_in(change, request.tournament_id) as (db, event),
        ):
            check_authority(await organisers.authority_of(db, event.tournament, player_id))
            _check_has_roster(event.tournament)
            if await requests.spend(db, self._ids.of("attendance", player_id, request.request_id)):
                newcomers = await naming.newcomers_for(db, event.tournament)
                await attendance.mark(change, event, request, player_id, newcomers)
                if newcomers.records:
                    (await accounts.get_caller(db, player_id)).check_not_muted()
        return pb.MarkAttendanceResponse()


def _check_has_roster(tournament: Tournament) -> None:
    if not naming.uses_roster(tournament.settings):
        raise bad_request("people are ticked for a club's in-person tournament")
