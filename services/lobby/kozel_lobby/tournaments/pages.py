"""A tournament's page. It is built once for each change, and only two fields differ between its readers."""

from typing import NamedTuple

from cachetools import TTLCache

from kozel.internal.v1.lobby_pb2 import ReadPageResponse
from kozel.v1 import tournament_pb2 as pb
from kozel.v1.club_pb2 import ROLE_MEMBER, ClubSettings
from kozel_api.times import timestamp_at
from kozel_lobby.storage.page_views import CACHE_SECONDS, MAX_CACHED, sessions_by_kind, version_of
from kozel_lobby.storage.shared_reads import SharedReads
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import organisers, store
from kozel_lobby.tournaments.organisers import Rights
from kozel_lobby.tournaments.play.formats import standings_of
from kozel_lobby.tournaments.play.placings import ranking_of
from kozel_lobby.tournaments.views import fill_in_names

# It is checked against the row's version at every read, so this only frees memory.
_BUILT_SECONDS = 60


class _Reader(NamedTuple):
    authority: pb.Authority.ValueType
    sees_club: bool


class _Built(NamedTuple):
    """A tournament in two parts, since a result changes no name."""

    version: int
    play: pb.Tournament
    # An encoded Tournament with only its club, organisers and entries, who have no names yet.
    people: bytes


class _Shared(NamedTuple):
    """What all readers share. The two parts are in the cache: copy them before changing them."""

    play: pb.Tournament
    people: pb.Tournament
    head: store.Head

    def reader_with(self, rights: Rights) -> _Reader:
        sees_club = bool(self.head.is_club_listed) or rights.role >= ROLE_MEMBER
        return _Reader(rights.authority_over(self.people), sees_club)

    def shown_to(self, reader: _Reader) -> pb.GetTournamentResponse:
        page = pb.GetTournamentResponse(tournament=self.play, your_authority=reader.authority)
        page.tournament.MergeFrom(self.people)
        page.tournament.club_name = ClubSettings.FromString(self.head.club_settings or b"").name
        if not reader.sees_club:
            page.tournament.settings.club_id = ""
        return page


class TournamentPages:
    """Serves tournaments' pages. A reader's rights are never cached, and are read after the page."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._shared = SharedReads(self._read)
        self._built: TTLCache[str, _Built] = TTLCache(MAX_CACHED, _BUILT_SECONDS)
        self._named: TTLCache[str, tuple[object, pb.Tournament]] = TTLCache(MAX_CACHED, CACHE_SECONDS)

    async def of(self, tournament_id: str, reader_id: str) -> pb.GetTournamentResponse:
        shared, rights = await self._shared.get(tournament_id), Rights()
        if reader_id:
            async with self._stores.connection() as db:
                rights = await organisers.rights_of(db, shared.people, reader_id)
        page = shared.shown_to(shared.reader_with(rights))
        page.now.CopyFrom(timestamp_at(shared.head.now))
        return page

    async def for_sessions(self, tournament_id: str, sessions: list[str]) -> ReadPageResponse:
        shared = await self._shared.get(tournament_id)
        async with self._stores.connection() as db:
            rights = await organisers.rights_by_session(db, shared.people, sessions)
        readers = {session: shared.reader_with(theirs) for session, theirs in rights.items()}
        response = ReadPageResponse(now=timestamp_at(shared.head.now))
        for reader, theirs in sessions_by_kind(readers, shared.reader_with(Rights())).items():
            page = shared.shown_to(reader).SerializeToString()
            # With the row's version, followers hear even of a change that is only in the log.
            version = version_of(page, shared.head.version)
            response.views.add(version=version, sessions=theirs, tournament=page)
        return response

    async def _read(self, tournament_id: str) -> _Shared:
        async with self._stores.connection() as db:
            head = await store.head_of(db, tournament_id)
            built = self._built.get(tournament_id)
            if built is None or built.version != head.version:
                stored = await store.get_tournament(db, tournament_id)
                built = self._built[tournament_id] = _build(stored.tournament, head.version)
            source = built.people, head.roster_version
            named_from, people = self._named.get(tournament_id, (None, None))
            if people is None or named_from != source:
                people = pb.Tournament.FromString(built.people)
                await fill_in_names(db, [people])
                self._named[tournament_id] = source, people
        return _Shared(built.play, people, head)


def _build(tournament: pb.Tournament, version: int) -> _Built:
    tournament.ranking = ranking_of(tournament)
    tournament.standings.extend(standings_of(tournament))
    people = pb.Tournament(
        settings=pb.TournamentSettings(club_id=tournament.settings.club_id),
        organiser=tournament.organiser,
        deputies=tournament.deputies,
        entries=tournament.entries,
    )
    for field in ("organiser", "deputies", "entries"):
        tournament.ClearField(field)
    return _Built(version, tournament, people.SerializeToString())
