"""What the gateway asks the lobby, and hears from it: sessions, names, the hall and notices."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

import grpc
from cachetools import TTLCache
from google.protobuf.message import Message

from kozel.internal.v1 import lobby_pb2
from kozel.internal.v1.lobby_pb2_grpc import DirectoryServiceStub
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel.v1.lobby_pb2 import GetHallRequest, Hall
from kozel.v1.lobby_pb2_grpc import LobbyServiceStub
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.tournament_pb2 import GetTournamentRequest, Tournament
from kozel.v1.tournament_pb2_grpc import TournamentServiceStub
from kozel_api.people import people_in
from kozel_api.refusal import RefusedError, unavailable
from kozel_gateway.visitors.identity import Visitor
from kozel_gateway.visitors.rate_limits import AddressRate
from kozel_runtime.contracts.credentials import TICKET_SECONDS
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.rpc.metadata import Caller
from kozel_runtime.rpc.streams import Silence
from kozel_runtime.tasks import first_to_end


class Directory:
    def __init__(self, lobby: RpcClient[DirectoryServiceStub], failed_sign_ins: AddressRate) -> None:
        self._lobby = lobby
        self._get_hall = LobbyServiceStub(lobby.channel).GetHall
        self._get_tournament = TournamentServiceStub(lobby.channel).GetTournament
        self._failed_sign_ins = failed_sign_ins
        self._players: TTLCache[str, str] = TTLCache(maxsize=50_000, ttl=60)
        self._revoked: TTLCache[str, bool] = TTLCache(maxsize=100_000, ttl=TICKET_SECONDS)
        # Until the lobby has first said which sessions have ended, `is_revoked` knows of none.
        self.knows_revoked = asyncio.Event()

    def is_revoked(self, session: str) -> bool:
        return session in self._revoked

    def forget(self, session: str) -> None:
        self._players.pop(session, None)

    async def caller_for(self, visitor: Visitor) -> Caller:
        """A session that cannot be looked up raises UNAVAILABLE.

        It is never taken for one that does not exist.
        """
        session, address = visitor.session, visitor.address or ""
        if not session or self.is_revoked(session):
            return Caller(address=address)
        player_id = self._players.get(session)
        if player_id is None:
            self._failed_sign_ins.check(visitor.address)
            request = lobby_pb2.AuthenticateRequest(session=session)
            try:
                player_id = (await self._lobby.call(self._lobby.stub.Authenticate, request)).player_id
            except RefusedError as refusal:
                if refusal.code != ERROR_CODE_NOT_SIGNED_IN:
                    raise
                self._failed_sign_ins.spend(visitor.address)
                player_id = ""
            self._players[session] = player_id
        return Caller(player_id, session if player_id else "", address)

    async def named(
        self, player_ids: Iterable[str], pair_ids: Iterable[str] = ()
    ) -> dict[str, Player | Pair]:
        """By id. Without the lobby there are none: a match is still worth showing without its names."""
        request = lobby_pb2.GetPlayersRequest(player_ids=set(player_ids), pair_ids=set(pair_ids))
        if request.player_ids or request.pair_ids:
            with suppress(RefusedError):
                found = await self._lobby.call(self._lobby.stub.GetPlayers, request, seconds=2)
                everyone: list[Player | Pair] = [*found.players, *found.pairs]
                return {one.id: one for one in everyone}
        return {}

    async def fill_in_names(self, message: Message) -> None:
        nameless = list(people_in(message))
        named = await self.named(
            (one.id for one in nameless if isinstance(one, Player)),
            (one.id for one in nameless if isinstance(one, Pair)),
        )
        for one in nameless:
            if one.id in named:
                one.ParseFromString(named[one.id].SerializeToString())

    async def report_presence(
        self, *, new_sessions: Iterable[str] = (), player_ids: Iterable[str] = ()
    ) -> Mapping[str, str]:
        """Returns whose the sessions are."""
        request = lobby_pb2.ReportPresenceRequest(new_sessions=new_sessions, player_ids=player_ids)
        return (await self._lobby.call(self._lobby.stub.ReportPresence, request)).player_ids

    async def hall(self) -> Hall:
        return (await self._lobby.call(self._get_hall, GetHallRequest())).hall

    async def tournament(self, tournament_id: str) -> Tournament:
        return (
            await self._lobby.call(self._get_tournament, GetTournamentRequest(tournament_id=tournament_id))
        ).tournament

    async def read_download(self, token: str, page_token: str) -> lobby_pb2.ReadDownloadResponse:
        request = lobby_pb2.ReadDownloadRequest(token=token, page_token=page_token)
        return await self._lobby.call(self._lobby.stub.ReadDownload, request, seconds=20)

    async def listen(self, hear: Callable[[lobby_pb2.StreamNoticesResponse, bool], None]) -> None:
        """Until the stream breaks.

        `hear` is also told whether a notice is the first, after which any may be missed.
        """
        call = self._lobby.stub.StreamNotices(
            lobby_pb2.StreamNoticesRequest(), metadata=self._lobby.credentials
        )
        silence = Silence(3)

        async def read() -> None:
            is_first = True
            async for notice in call:
                silence.heard()
                for session in notice.revoked_sessions:
                    self._revoked[session] = True
                self.knows_revoked.set()
                hear(notice, is_first)
                is_first = False

        try:
            with suppress(grpc.RpcError):
                await first_to_end(read(), silence.wait())
        finally:
            call.cancel()
        raise unavailable("the lobby's notices")
