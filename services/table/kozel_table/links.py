"""The gateways' streams: their connections' comings, commands and goings."""

from collections.abc import AsyncIterator

from kozel.internal.v1.table_pb2 import Attach, Inbound, LinkRequest, LinkResponse
from kozel.v1.table_pb2 import Command
from kozel_api.refusal import RefusedError, not_found, too_many
from kozel_runtime import tracing
from kozel_runtime.batches import Silence
from kozel_runtime.chores import Errands, first_to_end
from kozel_table.holding import Connection, Holding, Link
from kozel_table.replica import Replica
from kozel_table.store import Store

MAX_SPECTATORS = 2000
_SILENCE_SECONDS = 3


class Links:
    def __init__(self, replica: Replica, store: Store) -> None:
        self._replica = replica
        self._store = store
        self._errands = Errands()

    async def serve(self, requests: AsyncIterator[LinkRequest]) -> AsyncIterator[LinkResponse]:
        link = Link()
        self._errands.start(self._listen(link, requests))
        async for batch in link.outbox:
            yield LinkResponse(items=batch)

    async def close(self) -> None:
        await self._errands.cancel()

    async def _listen(self, link: Link, requests: AsyncIterator[LinkRequest]) -> None:
        """A gateway's connections expire with its stream, or when it has been silent for too long."""
        silence = Silence(_SILENCE_SECONDS)

        async def read() -> None:
            async for request in requests:
                silence.heard()
                if link.outbox.closed:
                    return
                for item in request.items:
                    self._take(Connection(link, item.connection), item)

        try:
            await first_to_end(read(), silence.wait())
        finally:
            link.outbox.close()
            for number in list(link.stays):
                self._detach(Connection(link, number), our_fault=True)

    def _take(self, connection: Connection, item: Inbound) -> None:
        match item.WhichOneof("kind"):
            case "command":
                with tracing.span_under(item.traceparent, "table command"):
                    self._command(connection, item.command)
            case "attach" if item.attach.spectator:
                self._watch(connection, item.attach.table_id)
            case "attach":
                self._attach(connection, item.attach)
            case "detach":
                self._detach(connection, our_fault=False)

    def _attach(self, connection: Connection, attach: Attach) -> None:
        holding = self._replica.tables.get(attach.table_id)
        if holding is None or not holding.table.game.is_seat_of(attach.seat, attach.player_id):
            connection.link.say_gone(connection.number)
            return
        connection.link.stays[connection.number] = holding
        self._replica.run(holding, lambda table, now: table.attach(connection, attach.seat, now))

    def _watch(self, connection: Connection, table_id: str) -> None:
        link, holding = connection.link, self._replica.tables.get(table_id)
        if holding is None:
            link.say_gone(connection.number)
        elif not holding.table.game.public:
            link.turn_away(connection.number, not_found("public table"))
        elif connection.number not in link.stays and len(holding.table.company.spectators) >= MAX_SPECTATORS:
            link.turn_away(connection.number, too_many(MAX_SPECTATORS, "spectators at a table"))
        else:
            link.stays[connection.number] = holding
            self._replica.run(holding, lambda table, now: table.watch(connection, now))

    def _detach(self, connection: Connection, *, our_fault: bool) -> None:
        if holding := connection.link.stays.pop(connection.number, None):
            self._replica.run(holding, lambda table, now: table.detach(connection, now, our_fault=our_fault))

    def _command(self, connection: Connection, command: Command) -> None:
        holding = connection.link.stays.get(connection.number)
        if holding is None:
            connection.link.say_gone(connection.number)
        elif command.HasField("take_back"):
            self._errands.start(self._take_back(holding, connection, command))
        else:
            self._replica.run(holding, lambda table, now: table.command(connection, command, now))

    async def _take_back(self, holding: Holding, connection: Connection, command: Command) -> None:
        """Only Redis knows whether the player has sat down at another table since."""
        seat = holding.table.company.seat_of(connection)
        if seat is None:
            return
        try:
            claim = await self._store.claim_of(holding.table.game.seats[seat].player_id)
        except RefusedError:
            # The gateway finds the table again when Redis is back, and the client then repeats its command.
            self._detach(connection, our_fault=True)
            connection.link.say_gone(connection.number)
            return
        given_up = claim is None or claim[0] != holding.id
        self._replica.run(
            holding, lambda table, now: table.command(connection, command, now, seat_given_up=given_up)
        )
