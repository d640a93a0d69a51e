"""The gateways' streams: their connections' comings, commands and goings."""

from collections.abc import AsyncIterator
from typing import Any, cast

from kozel.internal.v1.table_pb2 import Attach, Inbound, LinkRequest, LinkResponse
from kozel.v1.errors_pb2 import ERROR_CODE_SERVER_FULL
from kozel.v1.table_pb2 import Command
from kozel_api.refusal import RefusedError, not_found
from kozel_runtime import tracing
from kozel_runtime.rpc.streams import Silence
from kozel_runtime.tasks import BackgroundTasks, first_to_end
from kozel_table.holding import Connection, Holding, Link
from kozel_table.replica import Replica
from kozel_table.store import Store

MAX_SPECTATORS = 2000
_SILENCE_SECONDS = 3


class Links:
    def __init__(self, replica: Replica, store: Store) -> None:
        self._replica = replica
        self._store = store
        self._background = BackgroundTasks()

    async def serve(self, requests: AsyncIterator[LinkRequest]) -> AsyncIterator[LinkResponse]:
        link = Link()
        self._background.start(self._listen(link, requests))
        async for batch in link.outbox:
            yield LinkResponse(items=cast(Any, batch))

    async def close(self) -> None:
        await self._background.cancel()

    async def find_seats_given_up(self) -> None:
        """A player may watch a bot play their seat in one tab, and sit down elsewhere in another."""
        watched = [
            (holding, seat)
            for holding in self._replica.tables.values()
            for seat in holding.table.company.connections
            if holding.table.game.seats[seat].bot and seat not in holding.table.company.given_up
        ]
        for holding, seat in watched:
            await self._check_claim(holding, seat)

    async def _listen(self, link: Link, requests: AsyncIterator[LinkRequest]) -> None:
        """A gateway's connections expire with its stream, or when it has been silent for too long."""
        silence = Silence(_SILENCE_SECONDS)

        async def read() -> None:
            async for request in requests:
                silence.heard()
                if link.outbox.closed:
                    return
                for item in request.items:
                    self._take(link, item)

        try:
            await first_to_end(read(), silence.wait())
        finally:
            link.outbox.close()
            for number in list(link.connections):
                self._detach(link, number, our_fault=True)

    def _take(self, link: Link, item: Inbound) -> None:
        match item.WhichOneof("kind"):
            case "command":
                with tracing.span_under(item.traceparent, "table command"):
                    self._command(link, item.connection, item.command)
            case "attach" if item.attach.spectator:
                self._watch(link, item.connection, item.attach.table_id)
            case "attach":
                self._attach(link, item.connection, item.attach)
            case "detach":
                self._detach(link, item.connection, our_fault=False)

    def _attach(self, link: Link, number: int, attach: Attach) -> None:
        holding = self._replica.tables.get(attach.table_id)
        if holding is None or not holding.table.game.is_seat_of(attach.seat, attach.player_id):
            link.say_gone(number)
            return
        connection = link.connections.setdefault(number, Connection(link, number, holding))
        self._replica.run(holding, lambda table, now: table.attach(connection, attach.seat, now))
        if holding.table.game.seats[attach.seat].bot:
            self._background.start(self._check_claim(holding, attach.seat))

    def _watch(self, link: Link, number: int, table_id: str) -> None:
        holding = self._replica.tables.get(table_id)
        if holding is None:
            link.say_gone(number)
        elif not holding.table.game.public:
            link.turn_away(number, not_found("public table"))
        elif number not in link.connections and len(holding.table.company.spectators) >= MAX_SPECTATORS:
            message = f"a table may have {MAX_SPECTATORS} spectators"
            link.turn_away(
                number, RefusedError(ERROR_CODE_SERVER_FULL, message, reason="too_many_spectators")
            )
        else:
            connection = link.connections.setdefault(number, Connection(link, number, holding))
            self._replica.run(holding, lambda table, now: table.watch(connection, now))

    def _detach(self, link: Link, number: int, *, our_fault: bool) -> None:
        if connection := link.connections.pop(number, None):
            self._replica.run(
                connection.holding, lambda table, now: table.detach(connection, now, our_fault=our_fault)
            )

    def _command(self, link: Link, number: int, command: Command) -> None:
        connection = link.connections.get(number)
        if connection is None:
            link.say_gone(number)
        elif command.HasField("take_back"):
            self._background.start(self._take_back(connection, command))
        else:
            self._replica.run(connection.holding, lambda table, now: table.command(connection, command, now))

    async def _take_back(self, connection: Connection, command: Command) -> None:
        """Only Redis knows whether the player has sat down at another table since."""
        holding = connection.holding
        seat = holding.table.company.seat_of(connection)
        if seat is None:
            return
        try:
            await self._check_claim(holding, seat)
        except RefusedError:
            # The gateway finds the table again when Redis is back, and the client then repeats its command.
            self._detach(connection.link, connection.number, our_fault=True)
            connection.link.say_gone(connection.number)
            return
        self._replica.run(holding, lambda table, now: table.command(connection, command, now))

    async def _check_claim(self, holding: Holding, seat: int) -> None:
        claim = await self._store.claim_of(holding.table.game.seats[seat].player_id)
        if claim is None or claim[0] != holding.id:
            self._replica.run(holding, lambda table, now: table.give_up(seat, now))
