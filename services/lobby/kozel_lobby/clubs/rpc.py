import hmac

from kozel.v1 import club_pb2 as pb
from kozel.v1.club_pb2_grpc import ClubServiceServicer
from kozel_api.refusal import bad_request, forbidden, stale
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.names import LONGEST_TITLE
from kozel_lobby.accounts.texts import clean_line, clean_text
from kozel_lobby.clubs import announcement_store, calls, membership, roles, store
from kozel_lobby.clubs.events import Announced, AnnouncementDeleted
from kozel_lobby.clubs.pages import ClubPages
from kozel_lobby.clubs.settings import EMBLEMS, LONGEST_TEXT, checked, merged
from kozel_lobby.storage.ids import RequestIds, checked_id, new_id
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import seating
from kozel_lobby.tables import store as tables
from kozel_runtime.rpc.metadata import Context, caller_of, signed_in

FOUNDINGS = RateLimit("new clubs", 5, 86_400)
ANNOUNCEMENTS = RateLimit("announcements", 20, 3600)
CALLS = RateLimit("calls of a club", 6, 3600)


class ClubService(ClubServiceServicer):
    def __init__(self, stores: Stores, pages: ClubPages, ids: RequestIds) -> None:
        self._stores = stores
        self._pages = pages
        self._ids = ids

    async def FoundClub(self, request: pb.FoundClubRequest, context: Context) -> pb.FoundClubResponse:
        player_id, settings = signed_in(context).player_id, checked(request.settings)
        club_id = self._ids.of("club", player_id, request.request_id)
        async with (
            self._stores.rate_limits.reserve(FOUNDINGS, player_id) as charge,
            self._stores.change() as change,
        ):
            me = await accounts.get_caller(change.db, player_id, lock=True)
            me.check_account()
            me.check_not_muted()
            if await store.add_club(change.db, club_id, settings, new_id()):
                await membership.join(change, pb.Club(id=club_id), me.id, pb.ROLE_OWNER)
                charge()
            return pb.FoundClubResponse(club=await store.get_club(change.db, club_id, me.id))

    async def GetClub(self, request: pb.GetClubRequest, context: Context) -> pb.GetClubResponse:
        return await self._pages.of(request.club_id, caller_of(context).player_id)

    async def ListClubs(self, request: pb.ListClubsRequest, context: Context) -> pb.ListClubsResponse:
        player_id, search = caller_of(context).player_id, clean_line(request.search, LONGEST_TITLE)
        async with self._stores.transaction() as db:
            others = await store.largest_clubs(db, search, player_id)
            return pb.ListClubsResponse(
                mine=await store.clubs_of(db, player_id),
                others=(club for club in others if club.your_role < pb.ROLE_APPLICANT),
            )

    async def EditClub(self, request: pb.EditClubRequest, context: Context) -> pb.EditClubResponse:
        player_id = signed_in(context).player_id
        async with self._stores.change() as change:
            db = change.db
            club = await store.lock_as_officer(db, request.club_id, player_id)
            if request.HasField("settings"):
                (await accounts.get_caller(db, player_id)).check_not_muted()
                seen = request.seen if request.HasField("seen") else club.settings
                await store.save_settings(db, club.id, merged(club.settings, seen, checked(request.settings)))
            if request.emblem:
                if request.emblem > EMBLEMS:
                    raise bad_request(f"emblem is from 1 to {EMBLEMS}")
                await store.set_columns(db, club.id, emblem=request.emblem)
            if request.new_code:
                await store.set_columns(db, club.id, code=new_id())
            change.notice.changed_pages.append(request.club_id)
        return pb.EditClubResponse()

    async def JoinClub(self, request: pb.JoinClubRequest, context: Context) -> pb.JoinClubResponse:
        player_id = signed_in(context).player_id
        async with self._stores.change() as change:
            (await accounts.get_caller(change.db, player_id, lock=True)).check_account()
            club = await store.get_club(change.db, request.club_id, player_id, lock=True)
            has_code = hmac.compare_digest(
                request.code.encode(), (await store.code_of(change.db, club.id)).encode()
            )
            role = roles.role_on_joining(club.your_role, club.settings.admission, has_code=has_code)
            if role != club.your_role:
                await membership.join(change, club, player_id, role)
        return pb.JoinClubResponse(role=role)

    async def LeaveClub(self, request: pb.LeaveClubRequest, context: Context) -> pb.LeaveClubResponse:
        player_id = signed_in(context).player_id
        async with self._stores.change() as change:
            await membership.leave(
                change, await store.get_club(change.db, request.club_id, player_id, lock=True), player_id
            )
        return pb.LeaveClubResponse()

    async def SetRole(self, request: pb.SetRoleRequest, context: Context) -> pb.SetRoleResponse:
        player_id = signed_in(context).player_id
        async with self._stores.change() as change:
            club = await store.lock_as_officer(change.db, request.club_id, player_id)
            was = await store.role_of(change.db, club.id, checked_id(request.player_id, "player"))
            if was != request.role:
                if request.HasField("seen") and request.seen != was:
                    raise stale("this player's role has changed meanwhile", reason="role_changed")
                roles.check_change(club.your_role, was, request.role)
                if request.role == pb.ROLE_OWNER:
                    await membership.give_role(change, club, player_id, club.your_role, pb.ROLE_OFFICER)
                await membership.give_role(change, club, request.player_id, was, request.role)
        return pb.SetRoleResponse()

    async def Announce(self, request: pb.AnnounceRequest, context: Context) -> pb.AnnounceResponse:
        player_id, text = signed_in(context).player_id, clean_text(request.text, LONGEST_TEXT)
        if not text:
            raise bad_request("an announcement has some text", reason="announcement_empty")
        async with (
            self._stores.rate_limits.reserve(ANNOUNCEMENTS, player_id) as charge,
            self._stores.change() as change,
        ):
            db = change.db
            me = await accounts.get_caller(db, player_id)
            me.check_not_muted()
            club = await store.lock_as_officer(db, request.club_id, me.id)
            charge()
            announcement_id = self._ids.of("announcement", me.id, request.request_id)
            announcement = pb.Announcement(id=announcement_id, author=me.player, text=text)
            if await announcement_store.add(db, club.id, announcement):
                await change.emit(Announced(club.id, announcement))
            change.notice.changed_pages.append(club.id)
        return pb.AnnounceResponse()

    async def DeleteAnnouncement(
        self, request: pb.DeleteAnnouncementRequest, context: Context
    ) -> pb.DeleteAnnouncementResponse:
        player_id = signed_in(context).player_id
        async with self._stores.change() as change:
            db = change.db
            await store.check_member(db, request.club_id, player_id, pb.ROLE_OFFICER)
            await announcement_store.remove(db, request.club_id, request.announcement_id)
            await change.emit(AnnouncementDeleted(request.club_id, request.announcement_id))
            change.notice.changed_pages.append(request.club_id)
        return pb.DeleteAnnouncementResponse()

    async def CallClub(self, request: pb.CallClubRequest, context: Context) -> pb.CallClubResponse:
        player_id = signed_in(context).player_id
        async with (
            self._stores.rate_limits.reserve(CALLS, player_id) as charge,
            self._stores.change() as change,
        ):
            table = await tables.get_table(change.db, request.table_id, lock=True)
            if not table.club_id or table.tournament_id or seating.seat_of(table, player_id) is None:
                raise forbidden(
                    "a club is called by somebody seated at one of its tables", reason="call_not_seated"
                )
            await store.check_member(change.db, table.club_id, player_id)
            seating.check_gathering(table)
            charge()
            await calls.call(change, table, player_id)
        return pb.CallClubResponse()
