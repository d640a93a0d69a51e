"""A player's seat at a table, with its view and its commands."""

import asyncio
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Self

from kozel.v1 import errors_pb2 as errors
from kozel.v1.socket_pb2 import Answer
from kozel.v1.table_pb2 import AskHint, Command, Leave, TableView, TakeBack
from kozel_api.moves import move_from_proto, move_to_proto
from kozel_api.refusal import RefusedError
from kozel_client.deal_check import DealCheck, DealWarning
from kozel_client.seat_connection import SeatConnection
from kozel_client.seat_state import SeatState
from kozel_client.transport import Transport
from kozel_engine import Move, Tile

# The errors that mean the table went on without the move, as when a clock ran out.
OVERTAKEN = (
    errors.ERROR_CODE_STALE,
    errors.ERROR_CODE_PAUSED,
    errors.ERROR_CODE_BOT_HAS_SEAT,
    errors.ERROR_CODE_MATCH_OVER,
)


class Seat:
    """A place at a table, from `Client.join`. Entering it waits for the match to start.

    A command returns once the server has stored it, and raises RefusedError if the server refuses it.
    """

    def __init__(
        self,
        transport: Transport,
        table_id: str,
        last_view: Callable[[], Awaitable[TableView]],
        *,
        auto_ready: bool,
        on_change: Callable[["Seat"], None] | None,
    ) -> None:
        self._state = SeatState(auto_ready=auto_ready)
        self._connection = SeatConnection(transport, table_id, self._state, last_view, self._note_change)
        self._on_change = on_change
        self._changed = asyncio.Event()
        self._answers: dict[str, Answer | None] = {}
        self._checks_seen = 0

    async def __aenter__(self) -> Self:
        self._running = asyncio.create_task(self._connection.run())
        self._running.add_done_callback(lambda _: self._changed.set())
        try:
            await self.wait_for(lambda view: bool(view.seats))
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_exception: object) -> None:
        if not self._state.is_over:
            self._running.cancel()
        await asyncio.gather(self._running, return_exceptions=True)

    @property
    def view(self) -> TableView:
        """The table as this seat sees it now."""
        return self._state.view

    @property
    def hand(self) -> list[Tile]:
        return [Tile.parse(tile) for tile in self.view.hand.tiles]

    @property
    def legal_moves(self) -> list[Move]:
        return [move_from_proto(action) for action in self.view.hand.legal]

    @property
    def deal_checks(self) -> list[DealCheck]:
        """A check for each round that has ended. An alarming one also issues a DealWarning."""
        return self._state.deal_checker.checks

    async def wait_for(self, condition: Callable[[TableView], object]) -> None:
        """Waits until the condition holds of the view. Raises RefusedError if the match ends first."""
        while not condition(self.view):
            if self._running.done():
                self._running.result()
                raise RefusedError(errors.ERROR_CODE_MATCH_OVER, "the match is over")
            self._changed.clear()
            await self._changed.wait()

    async def wait_for_turn(self) -> bool:
        """Waits for this seat's turn. Returns False if the match ends first."""
        await self.wait_for(lambda _: self._state.is_my_turn or self._state.is_over)
        return not self._state.is_over

    async def turns(self) -> AsyncIterator[list[Move]]:
        """Yields the legal moves each time that there are tiles to lay. It knocks and draws by itself."""
        while await self.wait_for_turn():
            moves = self.legal_moves
            if moves[0].placements:
                yield moves
                continue
            try:
                await self.play(moves[0])
            except RefusedError as refusal:
                if refusal.code not in OVERTAKEN:
                    raise

    async def play(self, move: Move | str) -> None:
        await self._send(Command(play=move_to_proto(Move.parse(move) if isinstance(move, str) else move)))

    async def ready(self) -> None:
        """Says that this player is ready for the next round."""
        await self._send(Command(ready=len(self.view.rounds)))

    async def pause(self, wanted: bool = True) -> None:
        """Offers or agrees to a pause; with False, declines or ends one."""
        await self._send(Command(pause=wanted))

    async def resign(self, wanted: bool = True) -> None:
        """Offers or agrees to resign; with False, takes the offer back or declines the partner's."""
        await self._send(Command(resign=wanted))

    async def leave(self) -> None:
        """Hands the seat to a bot."""
        await self._send(Command(leave=Leave()))

    async def take_back(self) -> None:
        """Takes the seat back from a bot."""
        await self._send(Command(take_back=TakeBack()))

    async def ask_hint(self) -> None:
        """Asks for the bot's choice at a practice table. It comes a moment later, as `view.hand.hint`."""
        await self._send(Command(ask_hint=AskHint()))

    async def _send(self, command: Command) -> None:
        command_id = self._state.submit(command)
        self._answers[command_id] = None
        try:
            self._collect_answers()
            await self._connection.flush()
            await self.wait_for(lambda _: self._answers[command_id])
        finally:
            answer = self._answers.pop(command_id)
        if answer and answer.HasField("error"):
            raise RefusedError.of(answer.error)

    def _collect_answers(self) -> None:
        for answer in self._state.answers:
            if answer.command_id in self._answers:
                self._answers[answer.command_id] = answer
        self._state.answers.clear()

    def _note_change(self) -> None:
        self._collect_answers()
        for check in self.deal_checks[self._checks_seen :]:
            if check.is_alarming:
                warnings.warn(
                    f"table {self.view.table_id}, round {check.round}: {check.reason}",
                    DealWarning,
                    stacklevel=1,
                )
        self._checks_seen = len(self.deal_checks)
        self._changed.set()
        if self._on_change:
            self._on_change(self)
