"""A tournament as it is shown. It is stored with accounts' ids, and their names are looked up on reading."""

from collections.abc import Iterable

from cachetools import TTLCache
from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.tournament_pb2 import GetTournamentResponse, Tournament, TournamentSettings
from kozel_api.people import people_in
from kozel_api.times import timestamp_at
from kozel_lobby.accounts import store as accounts
from kozel_lobby.clubs import store as clubs
from kozel_lobby.people import pairs
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import availability, organisers, store
from kozel_lobby.tournaments.play.standings import ranking_of, standings_of


class Views:
    """Caches each tournament's view by its version. Only the club differs between readers."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._shown: TTLCache[str, tuple[int, Tournament]] = TTLCache(maxsize=64, ttl=5)

    async def of(self, tournament_id: str, reader_id: str) -> GetTournamentResponse:
        async with self._stores.transaction() as db:
            version, now = await store.version_of(db, tournament_id)
            shown = self._shown.get(tournament_id)
            if shown is None or shown[0] < version:
                tournament = (await store.get_tournament(db, tournament_id)).tournament
                tournament.ranking = ranking_of(tournament)
                tournament.standings.extend(standings_of(tournament))
                tournament.club_name = await clubs.name_of(db, tournament.settings.club_id)
                await fill_in_names(db, [tournament])
                self._shown[tournament_id] = shown = version, tournament
            authority = await organisers.authority_of(db, shown[1], reader_id)
            view = GetTournamentResponse(tournament=shown[1], now=timestamp_at(now), your_authority=authority)
            await hide_clubs(db, [view.tournament.settings], reader_id)
        return view


async def hide_clubs(db: AsyncConnection, shown: Iterable[TournamentSettings], reader_id: str) -> None:
    if of_clubs := [settings for settings in shown if settings.club_id]:
        known = await availability.clubs_open_to(db, reader_id, {settings.club_id for settings in of_clubs})
        for settings in of_clubs:
            if settings.club_id not in known:
                settings.club_id = ""


async def fill_in_names(db: AsyncConnection, messages: Iterable[Message]) -> None:
    nameless = [one for message in messages for one in people_in(message)]
    players = await accounts.find_players(db, [one.id for one in nameless if isinstance(one, Player)])
    found_pairs = await pairs.find_pairs(db, [one.id for one in nameless if isinstance(one, Pair)])
    for one in nameless:
        one.name = (players[one.id] if isinstance(one, Player) else found_pairs[one.id]).name
