"""Handles what gateways send: a client attaching (joining or reconnecting), a command, a client detaching."""

from collections.abc import AsyncIterator
from typing import Any, cast

from kozel.internal.v1.table_pb2 import Attach, Inbound, LinkRequest, LinkResponse
from kozel.v1.errors_pb2 import ERROR_CODE_SERVER_FULL
from kozel.v1.table_pb2 import Command
from kozel_api.refusal import RefusedError, not_found
from kozel_runtime import tracing
from kozel_runtime.jobs import stepwise
from kozel_runtime.rpc.streams import SilenceTimeout
from kozel_runtime.tasks import BackgroundTasks, first_to_end
from kozel_table.owned_table import Connection, GatewayStream, OwnedTable
from kozel_table.play.table import Table
from kozel_table.replica import Replica
from kozel_table.store import Store

MAX_SPECTATORS = 2000
_SILENCE_SECONDS = 3


class GatewayStreams:
    def __init__(self, replica: Replica, store: Store) -> None:
        self._replica = replica
        self._store = store
        self._background = BackgroundTasks()

    async def serve(self, requests: AsyncIterator[LinkRequest]) -> AsyncIterator[LinkResponse]:
        stream = GatewayStream()
        self._background.start(self._listen(stream, requests))
        async for batch in stream.outbox:
            yield LinkResponse(items=cast(Any, batch))

    async def close(self) -> None:
        await self._background.cancel()

    async def check_given_up_seats(self) -> None:
        """Finds connected players whose seat a bot holds, and who have since sat down elsewhere.

        A player may watch a bot play their seat in one tab, and join another table in a second.
        """
        watched = [
            (owned, seat)
            for owned in self._replica.tables.values()
            if owned.table.game.seats_taken_by_bots
            for seat in owned.table.attendance.connections
            if owned.table.game.seats[seat].bot and seat not in owned.table.attendance.given_up
        ]
        for owned, seat in stepwise(watched):
            await self._check_claim(owned, seat)

    async def _listen(self, stream: GatewayStream, requests: AsyncIterator[LinkRequest]) -> None:
        """Handles a stream's items until it ends or falls silent, then detaches its connections."""
        silence = SilenceTimeout(_SILENCE_SECONDS)

        async def read() -> None:
            async for request in requests:
                silence.heard()
                if stream.outbox.closed:
                    return
                for item in request.items:
                    self._handle(stream, item)
                self._replica.alarms.fire_due()

        self._replica.journal.gateways += 1
        try:
            await first_to_end(read(), silence.wait())
        finally:
            self._replica.journal.gateways -= 1
            stream.outbox.close()
            for number in list(stream.connections):
                self._detach(stream, number, our_fault=True)

    def _handle(self, stream: GatewayStream, item: Inbound) -> None:
        match item.WhichOneof("kind"):
            case "command" if not item.traceparent:
                self._command(stream, item.connection, item.command)
            case "command":
                with tracing.span_under(item.traceparent, "table command"):
                    self._command(stream, item.connection, item.command)
            case "attach" if item.attach.spectator:
                self._watch(stream, item.connection, item.attach.table_id)
            case "attach":
                self._attach(stream, item.connection, item.attach)
            case "detach":
                self._detach(stream, item.connection, our_fault=False)

    def _attach(self, stream: GatewayStream, number: int, attach: Attach) -> None:
        owned = self._replica.open_table(attach.table_id)
        if owned is None or not owned.table.game.is_seat_of(attach.seat, attach.player_id):
            stream.send_gone(number)
            return
        connection = stream.connections.setdefault(number, Connection(stream, number, owned))
        self._replica.run(
            owned, lambda table, now: table.attach(connection, attach.seat, now, hidden=attach.hidden)
        )
        if owned.table.game.seats[attach.seat].bot:
            self._background.start(self._check_claim(owned, attach.seat))

    def _watch(self, stream: GatewayStream, number: int, table_id: str) -> None:
        owned = self._replica.open_table(table_id)
        if owned is None:
            stream.send_gone(number)
        elif not owned.table.game.public:
            stream.refuse(number, not_found("public table"))
        elif number not in stream.connections and len(owned.table.attendance.spectators) >= MAX_SPECTATORS:
            message = f"a table may have {MAX_SPECTATORS} spectators"
            stream.refuse(number, RefusedError(ERROR_CODE_SERVER_FULL, message, reason="too_many_spectators"))
        else:
            connection = stream.connections.setdefault(number, Connection(stream, number, owned))
            self._replica.run(owned, Table.watch, connection)

    def _detach(self, stream: GatewayStream, number: int, *, our_fault: bool) -> None:
        if connection := stream.connections.get(number):
            self._replica.detach(connection, our_fault=our_fault)

    def _command(self, stream: GatewayStream, number: int, command: Command) -> None:
        connection = stream.connections.get(number)
        if connection is None:
            stream.send_gone(number)
        elif command.HasField("take_back"):
            self._background.start(self._take_back(connection, command))
        else:
            self._replica.run(connection.owned, Table.command, connection, command)

    async def _take_back(self, connection: Connection, command: Command) -> None:
        """Runs a `take_back` after asking Redis whether the player has sat down at another table."""
        owned = connection.owned
        seat = owned.table.attendance.seat_of(connection)
        if seat is None:
            return
        try:
            await self._check_claim(owned, seat)
        except RefusedError:
            # The gateway finds the table again when Redis is back, and the client then repeats its command.
            self._detach(connection.stream, connection.number, our_fault=True)
            connection.stream.send_gone(connection.number)
            return
        self._replica.run(owned, Table.command, connection, command)

    async def _check_claim(self, owned: OwnedTable, seat: int) -> None:
        """Marks the seat as given up if its player's claim is no longer for this table."""
        claim = await self._store.claim_of(owned.table.game.seats[seat].player_id)
        if claim is None or claim[0] != owned.id:
            self._replica.run(owned, Table.give_up, seat)
