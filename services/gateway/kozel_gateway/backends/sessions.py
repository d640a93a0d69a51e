"""Caches each session's player, and keeps the lobby's list of the sessions that have ended."""

import asyncio

from cachetools import TTLCache

from kozel.internal.v1.lobby_pb2 import StreamNoticesResponse
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel_api.refusal import RefusedError
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.visitors.identity import Visitor
from kozel_gateway.visitors.rate_limits import AddressRate
from kozel_runtime.contracts.credentials import TICKET_SECONDS
from kozel_runtime.rpc.metadata import Caller


class Sessions:
    def __init__(self, lobby: LobbyClient, failed_sign_ins: AddressRate) -> None:
        self._lobby = lobby
        self._failed_sign_ins = failed_sign_ins
        # An entry may last for a whole match, since the lobby's notices tell of every session that ends.
        self._players: TTLCache[str, str] = TTLCache(maxsize=50_000, ttl=3600)
        self._revoked: TTLCache[str, bool] = TTLCache(maxsize=100_000, ttl=TICKET_SECONDS)
        # Until the lobby has first said which sessions have ended, `is_revoked` knows of none.
        self.knows_revoked = asyncio.Event()

    def is_revoked(self, session: str) -> bool:
        return session in self._revoked

    def forget(self, session: str) -> None:
        self._players.pop(session, None)

    async def caller_for(self, visitor: Visitor) -> Caller:
        """Returns who the visitor is, with no player if their session is unknown or has ended.

        Raises UNAVAILABLE if the lobby cannot be asked, and RATE_LIMITED after too many unknown sessions.
        """
        session, address = visitor.session, visitor.address or ""
        if not session or self.is_revoked(session):
            return Caller(address=address)
        player_id = self._players.get(session)
        if player_id is None:
            self._failed_sign_ins.check(visitor.address)
            try:
                player_id = await self._lobby.authenticate(session)
            except RefusedError as refusal:
                if refusal.code != ERROR_CODE_NOT_SIGNED_IN:
                    raise
                self._failed_sign_ins.spend(visitor.address)
                player_id = ""
            self._players[session] = player_id
        return Caller(player_id, session if player_id else "", address)

    def on_notice(self, notice: StreamNoticesResponse, after_gap: bool) -> None:
        if after_gap:
            self._players.clear()
        for session in notice.revoked_sessions:
            self.forget(session)
            self._revoked[session] = True
        self.knows_revoked.set()
