"""The client's entry point: accounts, tables and the archive."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any, Self, TypeVar
from urllib.parse import quote

from google.protobuf.message import Message

from kozel.v1 import account_pb2, archive_pb2, lobby_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_FOUND
from kozel.v1.player_pb2 import Player
from kozel.v1.queue_pb2 import JoinQueueRequest
from kozel.v1.rules_pb2 import BotLevel, Clock
from kozel.v1.table_pb2 import TableView
from kozel_api.refusal import RefusedError
from kozel_api.rules import rules_to_proto
from kozel_client.backoff import Backoff
from kozel_client.quick_match import quick_match
from kozel_client.seat import Seat
from kozel_client.transport import Transport
from kozel_client.watching import watch
from kozel_engine import Rules

T = TypeVar("T")


class Client:
    """One player's session with a Kozel site.

    While the site cannot be reached it tries again, for `patience` seconds. A refusal raises RefusedError.
    """

    def __init__(self, url: str, *, token: str = "", operator_token: str = "", patience: float = 60) -> None:
        self._transport = Transport(url, token, operator_token, patience)
        self._call = self._transport.call

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self._transport.close()

    @property
    def token(self) -> str:
        """The session's token. Keep it to be the same player another time."""
        return self._transport.token

    def link_to(self, table_id: str) -> str:
        """Returns the table's address, for friends to open in a browser."""
        return f"{self._transport.url}/t/{table_id}"

    async def call(self, request: Message) -> Any:
        """Sends any request of the public API, and returns its response."""
        return await self._transport.ask(request)

    async def sign_in_as_guest(self, name: str) -> Player:
        request = account_pb2.SignInAsGuestRequest(name=name)
        reply = await self._call(request, account_pb2.SignInAsGuestResponse)
        self._transport.token = reply.token
        return reply.player

    async def register(self, name: str, password: str) -> str:
        """Turns this guest, or a new one, into an account, and returns its recovery code."""
        if not self.token:
            await self.sign_in_as_guest(name)
        request = account_pb2.RegisterRequest(name=name, password=password)
        return (await self._call(request, account_pb2.RegisterResponse)).recovery_code

    async def sign_in(self, name: str, password: str) -> Player:
        request = account_pb2.SignInRequest(name=name, password=password)
        reply = await self._call(request, account_pb2.SignInResponse)
        self._transport.token = reply.token
        return reply.player

    async def me(self) -> Player | None:
        reply = await self._call(account_pb2.GetMeRequest(), account_pb2.GetMeResponse)
        return reply.player if reply.HasField("player") else None

    async def sign_out(self, *, everywhere: bool = False) -> None:
        await self.call(account_pb2.SignOutRequest(everywhere=everywhere))
        self._transport.token = ""

    async def site(self) -> lobby_pb2.GetSiteResponse:
        return await self._call(lobby_pb2.GetSiteRequest(), lobby_pb2.GetSiteResponse)

    async def open_table(
        self,
        rules: Rules | Mapping[str, object] | None = None,
        *,
        turn_seconds: int = 30,
        reserve_seconds: int = 60,
        practice: bool = False,
        bot_level: BotLevel.ValueType = BotLevel.BOT_LEVEL_UNSPECIFIED,
        rated: bool = False,
        public: bool = False,
        pair_id: str = "",
    ) -> lobby_pb2.Table:
        """Opens a table with this player in seat 0. `turn_seconds=0` plays without a clock."""
        request = lobby_pb2.OpenTableRequest(
            rules=rules_to_proto(rules if isinstance(rules, Rules) else Rules.from_dict(rules or {})),
            clock=Clock(turn_seconds=turn_seconds, reserve_seconds=reserve_seconds),
            practice=practice,
            bot_level=bot_level,
            rated=rated,
            public=public,
            pair_id=pair_id,
            request_id=secrets.token_hex(16),
        )
        return (await self._call(request, lobby_pb2.OpenTableResponse)).table

    async def table(self, table_id: str) -> lobby_pb2.Table:
        request = lobby_pb2.GetTableRequest(table_id=table_id)
        return (await self._call(request, lobby_pb2.GetTableResponse)).table

    async def my_tables(self) -> list[lobby_pb2.Table]:
        request = lobby_pb2.ListMyTablesRequest()
        return list((await self._call(request, lobby_pb2.ListMyTablesResponse)).tables)

    async def quick_match(
        self,
        variant: str = "kozel",
        *,
        rated: bool = False,
        pair_id: str = "",
        any_game: bool = False,
        accept_casual: bool = False,
    ) -> lobby_pb2.Table:
        """Waits in the queue, confirms the match, and returns its table. Cancelling it leaves the queue.

        In a pair, both partners call it. `any_game` makes `variant` only the first choice, and
        `accept_casual` does the same for `rated`.
        """
        request = JoinQueueRequest(
            variant=variant, rated=rated, pair_id=pair_id, any_game=any_game, accept_casual=accept_casual
        )
        return await quick_match(self._transport, request)

    async def play_again(self, table_id: str) -> lobby_pb2.Table:
        request = lobby_pb2.PlayAgainRequest(table_id=table_id)
        return (await self._call(request, lobby_pb2.PlayAgainResponse)).table

    async def play_on(
        self,
        match_id: str,
        *,
        round: int,
        moves: int,
        seat: int,
        bot_level: BotLevel.ValueType = BotLevel.BOT_LEVEL_UNSPECIFIED,
        replaces_table_id: str = "",
    ) -> lobby_pb2.Table:
        """Starts a practice match from a position in a finished match, in which `seat` becomes seat 0."""
        request = lobby_pb2.PlayOnRequest(
            match_id=match_id,
            round=round,
            moves=moves,
            seat=seat,
            bot_level=bot_level,
            replaces_table_id=replaces_table_id,
            request_id=secrets.token_hex(16),
        )
        return (await self._call(request, lobby_pb2.PlayOnResponse)).table

    async def take_seat(self, table_id: str, seat: int, *, pair_id: str = "") -> lobby_pb2.Table:
        request = lobby_pb2.TakeSeatRequest(table_id=table_id, seat=seat, pair_id=pair_id)
        return (await self._call(request, lobby_pb2.TakeSeatResponse)).table

    async def leave_seat(self, table_id: str) -> None:
        await self.call(lobby_pb2.LeaveSeatRequest(table_id=table_id))

    def join(
        self, table_id: str, *, auto_ready: bool = True, on_change: Callable[[Seat], None] | None = None
    ) -> Seat:
        """Returns this player's seat at the table. Use it as `async with client.join(table.id) as seat`."""
        return Seat(
            self._transport,
            table_id,
            lambda: self.replay(table_id, wait=True),
            auto_ready=auto_ready,
            on_change=on_change,
        )

    def watch(self, table_id: str) -> AsyncIterator[TableView]:
        """Yields a public table as a spectator sees it, after each change, until the match is over."""
        return watch(self._transport, table_id, lambda wait: self.replay(table_id, wait=wait))

    async def history(self) -> AsyncIterator[archive_pb2.MatchSummary]:
        """Yields this player's finished matches, newest first."""
        request = archive_pb2.ListMatchesRequest()
        while True:
            page = await self._call(request, archive_pb2.ListMatchesResponse)
            for summary in page.matches:
                yield summary
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def replay(self, match_id: str, *, wait: bool = False) -> TableView:
        """Returns a finished match with every hand open. Pass `wait` for one that has only just ended."""
        request = archive_pb2.GetMatchRequest(match_id=match_id)
        reply = await self._from_archive(
            lambda: self._call(request, archive_pb2.GetMatchResponse), match_id, wait
        )
        return reply.view

    async def download(self, match_id: str, *, wait: bool = False) -> bytes:
        """Returns a finished match's file."""
        return await self._from_archive(
            lambda: self._transport.fetch("GET", f"/matches/{quote(match_id, safe='')}.json"), match_id, wait
        )

    async def _from_archive(self, fetch: Callable[[], Awaitable[T]], match_id: str, wait: bool) -> T:
        backoff = Backoff(self._transport.patience if wait else 0)
        # A match that has just ended is usually archived by the second try, without troubling the lobby.
        has_waited = not wait
        while True:
            try:
                return await fetch()
            except RefusedError as refusal:
                if refusal.code != ERROR_CODE_NOT_FOUND:
                    raise
                if has_waited and await self._is_lost(match_id):
                    message = "the server lost this match: it has no result, and nobody is penalised"
                    raise RefusedError(ERROR_CODE_NOT_FOUND, message, reason="match_lost") from None
                if not await backoff.wait():
                    raise
                has_waited = True

    async def _is_lost(self, table_id: str) -> bool:
        try:
            return (await self.table(table_id)).lost
        except RefusedError:
            return False
