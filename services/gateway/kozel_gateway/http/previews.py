"""Finds out what a link leads to, for a messenger that asks. A browser never waits for it.

Everything is read as by a caller with no session, so a preview tells no more than the link does.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress

from cachetools import TTLCache

from kozel.internal.v1.lobby_pb2 import GetPlayersRequest
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_FOUND
from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, TABLE_STATE_GATHERING
from kozel.v1.meeting_pb2 import BOOKING_STATE_OPENED
from kozel_api.refusal import RefusedError
from kozel_gateway import metrics
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.backends.rating import RatingClient
from kozel_gateway.http import preview_words as words
from kozel_gateway.http.link_preview import Preview, plain_preview
from kozel_gateway.visitors.rate_limits import AddressRate

# No more links than the cache holds are read in its time, which bounds the load on the lobby.
MAX_CACHED, CACHE_SECONDS = 50, 5
LONGEST_WAIT_SECONDS = 1.5

_LINK = re.compile(
    r"(?:(t|b|i|clubs|tournaments|seasons|matches|puzzles)/([a-z2-7]{10,16})|evening)(?![a-zA-Z0-9])"
)
_MESSENGER = re.compile(r"^WhatsApp/|TelegramBot|Twitterbot|facebookexternalhit|vkShare|Discordbot")
_OUTCOMES = {outcome: metrics.PREVIEWS.labels(outcome) for outcome in ("read", "not_found", "failed")}


def is_browser(headers: Mapping[str, str]) -> bool:
    """Tells a browser by two headers that few others send. Only the second is sent on plain http too."""
    has_marks = "sec-fetch-mode" in headers or "upgrade-insecure-requests" in headers
    return has_marks and not _MESSENGER.search(headers.get("user-agent", ""))


class Previews:
    def __init__(self, lobby: LobbyClient, rating: RatingClient, rate: AddressRate, zone: str) -> None:
        self._lobby = lobby
        self._rating = rating
        self._rate = rate
        self._zone = zone
        self._reads: TTLCache[str, asyncio.Task[Preview | None]] = TTLCache(MAX_CACHED, CACHE_SECONDS)

    async def of(self, path: str, headers: Mapping[str, str], address: str | None) -> Preview:
        """Returns the plain preview for a browser, past a limit, and if the link cannot be read in time."""
        link = _LINK.match(path)
        if link and not is_browser(headers) and (read := self._shared_read(link, address)):
            return await asyncio.shield(read) or plain_preview(path)
        return plain_preview(path)

    def _shared_read(self, link: re.Match[str], address: str | None) -> asyncio.Task[Preview | None] | None:
        if read := self._reads.get(link[0]):
            return read
        if len(self._reads) >= MAX_CACHED:
            metrics.LIMITED.labels("previews").inc()
            return None
        with suppress(RefusedError):
            self._rate.spend(address)
            read = self._reads[link[0]] = asyncio.create_task(self._read(link[1] or link[0], link[2]))
        return read

    async def _read(self, section: str, subject_id: str) -> Preview | None:
        readers: dict[str, Callable[[str], Awaitable[Preview]]] = {
            "t": self._table,
            "b": self._booking,
            "evening": lambda _: self._evening(),
            "i": self._invitation,
            "clubs": self._club,
            "tournaments": self._tournament,
            "seasons": self._season,
            "matches": self._match,
            "puzzles": self._puzzle,
        }
        preview, outcome = None, "failed"
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS), self._lobby.queue.turn():
                preview, outcome = await readers[section](subject_id), "read"
        except RefusedError as refusal:
            outcome = "not_found" if refusal.code == ERROR_CODE_NOT_FOUND else outcome
        except TimeoutError:
            pass
        _OUTCOMES[outcome].inc()
        return preview

    async def _table(self, table_id: str) -> Preview:
        table = await self._lobby.table(table_id)
        if table.latest_table_id:
            # The link of any of the evening's tables leads to the latest.
            table = await self._lobby.table(table.latest_table_id)
        if table.state == TABLE_STATE_FINISHED:
            return await self._match(table.id)
        names = await self._names([table.host_id, *(place.player.id for place in table.places)])
        return words.table_preview(table, names)

    async def _booking(self, booking_id: str) -> Preview:
        booking = await self._lobby.booking(booking_id)
        if booking.state == BOOKING_STATE_OPENED and booking.table.state != TABLE_STATE_GATHERING:
            return await self._table(booking_id)
        return words.booking_preview(booking, await self._names([booking.table.host_id]), self._zone)

    async def _evening(self) -> Preview:
        return words.evening_preview(await self._lobby.evening(), self._zone)

    async def _invitation(self, invitation_id: str) -> Preview:
        invitation = await self._lobby.invitation(invitation_id)
        if invitation.table_id:
            return await self._table(invitation.table_id)
        return words.invitation_preview(invitation, await self._names([invitation.sender.id]))

    async def _club(self, club_id: str) -> Preview:
        return words.club_preview(await self._lobby.club(club_id))

    async def _tournament(self, tournament_id: str) -> Preview:
        tournament = await self._lobby.tournament(tournament_id)
        winners = (player.id for pair in words.winners_of(tournament) for player in pair.players)
        return words.tournament_preview(tournament, await self._names(winners))

    async def _season(self, season_id: str) -> Preview:
        page = await self._lobby.season(season_id)
        leaders = (player.id for pair in words.leaders_of(page.season) for player in pair.players)
        return words.season_preview(page, await self._names(leaders))

    async def _match(self, match_id: str) -> Preview:
        summary = await self._rating.summary(match_id)
        return words.match_preview(summary, await self._names(seat.player.id for seat in summary.seats))

    async def _puzzle(self, puzzle_id: str) -> Preview:
        return words.puzzle_preview(await self._rating.puzzle(puzzle_id))

    async def _names(self, player_ids: Iterable[str]) -> words.Names:
        """Leaves out the deleted and the banned, since a messenger keeps what it has been given."""
        request = GetPlayersRequest(player_ids=filter(None, player_ids), without_banned=True)
        return {player.id: player for player in (await self._lobby.look_up(request)).players if player.name}
