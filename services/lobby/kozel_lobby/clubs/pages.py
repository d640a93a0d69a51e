"""A club's page. It is read once for all who ask together, and its readers differ only by their role."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, TypeAlias

from cachetools import TTLCache
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.lobby_pb2 import ReadPageResponse
from kozel.v1 import club_pb2 as pb
from kozel.v1.plan_pb2 import Plan
from kozel.v1.tournament_pb2 import TournamentSummary
from kozel_lobby.accounts import session_store
from kozel_lobby.clubs import announcement_store, ladder, ladder_store, store
from kozel_lobby.clubs.fingerprint import listing_fingerprint
from kozel_lobby.clubs.roles import Role
from kozel_lobby.clubs.roster.people import Roster
from kozel_lobby.clubs.roster.store import people_of
from kozel_lobby.clubs.roster.views import summary_of
from kozel_lobby.storage.page_views import CACHE_SECONDS, MAX_CACHED, sessions_by_kind, version_of
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.shared_reads import SharedReads
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import store as tables

MAX_TABLES = 20

ListTournaments: TypeAlias = Callable[[AsyncConnection, str], Awaitable[list[TournamentSummary]]]
ListBookings: TypeAlias = Callable[[AsyncConnection, str], Awaitable[list[Plan]]]
ListTypedRecords: TypeAlias = Callable[[AsyncConnection, str], Awaitable[list[ladder.TypedRecord]]]


class _Listing(NamedTuple):
    """The part that is costly to build: everybody with a role, and the ladder."""

    fingerprint: object
    members: list[pb.Member]
    roles: Mapping[str, Role]
    rungs: list[pb.Rung]


class _Shared(NamedTuple):
    for_officers: pb.GetClubResponse
    roles: Mapping[str, Role]

    def role_of(self, player_id: str) -> Role:
        return self.roles.get(player_id, pb.ROLE_UNSPECIFIED)

    def shown_to(self, role: Role) -> pb.GetClubResponse:
        whole = self.for_officers
        page = pb.GetClubResponse(club=whole.club)
        page.club.your_role = role
        if role >= pb.ROLE_MEMBER:
            is_officer = role >= pb.ROLE_OFFICER
            # Those who are not members come last.
            page.members.extend(whole.members[: None if is_officer else self._member_count()])
            page.announcements.extend(whole.announcements)
            page.tables.extend(whole.tables)
            page.booked_tables.extend(whole.booked_tables)
            page.ladder.extend(whole.ladder)
            page.tournaments.extend(whole.tournaments)
            page.code = whole.code if is_officer else ""
            page.roster.CopyFrom(whole.roster)
            page.roster.claim_count *= is_officer
        return page

    def _member_count(self) -> int:
        return sum(role >= pb.ROLE_MEMBER for role in self.roles.values())


class ClubPages:
    def __init__(
        self,
        stores: Stores,
        rating: RatingClient,
        list_tournaments: ListTournaments,
        list_bookings: ListBookings,
        list_typed_records: ListTypedRecords,
    ) -> None:
        self._stores = stores
        self._rating = rating
        self._list_tournaments = list_tournaments
        self._list_bookings = list_bookings
        self._list_typed_records = list_typed_records
        self._shared = SharedReads(self._read)
        self._listings: TTLCache[str, _Listing] = TTLCache(MAX_CACHED, CACHE_SECONDS)

    async def of(self, club_id: str, reader_id: str) -> pb.GetClubResponse:
        async with self._stores.connection() as db:
            club = await store.get_club(db, club_id, reader_id)
        if club.your_role < pb.ROLE_MEMBER:
            return pb.GetClubResponse(club=club)
        shared = await self._shared.get(club_id)
        return shared.shown_to(shared.role_of(reader_id))

    async def for_sessions(self, club_id: str, sessions: list[str]) -> ReadPageResponse:
        shared = await self._shared.get(club_id)
        async with self._stores.connection() as db:
            players = await session_store.players_of_sessions(db, sessions)
        roles = {session: shared.role_of(player_id) for session, player_id in players.items()}
        response = ReadPageResponse()
        for role, theirs in sessions_by_kind(roles, pb.ROLE_UNSPECIFIED).items():
            page = shared.shown_to(role).SerializeToString()
            response.views.add(version=version_of(page), sessions=theirs, club=page)
        return response

    async def _read(self, club_id: str) -> _Shared:
        async with self._stores.connection() as db:
            page = pb.GetClubResponse(
                club=await store.get_club(db, club_id, ""),
                code=await store.code_of(db, club_id),
                roster=await summary_of(db, club_id),
                announcements=await announcement_store.of_club(db, club_id),
                tables=await tables.unfinished_in_club(db, club_id, MAX_TABLES),
                booked_tables=await self._list_bookings(db, club_id),
                tournaments=await self._list_tournaments(db, club_id),
            )
        # Roles are read last, so that nobody is shown what was written after they had lost theirs.
        listing = await self._listing(club_id, page.club.settings.rules.variant)
        online = await self._stores.presence.online(
            [player_id for player_id, role in listing.roles.items() if role >= pb.ROLE_MEMBER]
        )
        by_id = dict(zip(listing.roles, listing.members, strict=True))
        page.members.extend([member for player_id, member in by_id.items() if player_id in online])
        for member in page.members:
            member.online = True
        page.members.extend([member for player_id, member in by_id.items() if player_id not in online])
        page.ladder.extend(listing.rungs)
        return _Shared(page, listing.roles)

    async def _listing(self, club_id: str, variant: str) -> _Listing:
        async with self._stores.connection() as db:
            typed = await self._list_typed_records(db, club_id)
            fingerprint = variant, await listing_fingerprint(db, club_id), typed
            if (cached := self._listings.get(club_id)) and cached.fingerprint == fingerprint:
                return cached
            records = await ladder_store.standing_records(db, club_id, only_best=not typed)
            people = await people_of(db, club_id) if typed else Roster()
            members = await store.members_of(db, club_id, pb.ROLE_REMOVED)
        players = {member.player.id: member.player for member in members}
        roles = {player_id: member.role for player_id, member in zip(players, members, strict=True)}
        rungs = await ladder.contenders(records, typed, players, people)
        ratings = await self._rating.ratings([rung.pair.id for rung in rungs if rung.pair.id], variant)
        rungs = ladder.ranked(rungs, ratings)
        listing = self._listings[club_id] = _Listing(fingerprint, members, roles, rungs)
        return listing
