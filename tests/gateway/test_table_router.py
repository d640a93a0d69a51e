"""What the router asks of table replicas, which are stubs here."""

import asyncio
import socket as sockets

import pytest

from kozel.internal.v1.table_pb2 import FAREWELL_GONE, Attach, LinkResponse, Outbound
from kozel.internal.v1.table_pb2_grpc import TableServiceStub
from kozel.v1.errors_pb2 import ERROR_CODE_MATCH_OVER
from kozel.v1.table_pb2 import Command, Version
from kozel_api.refusal import RefusedError
from kozel_gateway.backends import table_link
from kozel_gateway.sockets.table_router import TableRouter
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.settings import CallsTable
from tests.waiting import eventually

LAST = Version(epoch=1, step=9)


class Socket:
    def __init__(self):
        self.frames = asyncio.Queue()
        self.send = self.frames.put_nowait

    def send_frame(self, frame):
        if not frame.HasField("interruption"):
            self.send(frame)


class Replica:
    """Answers an attach with its own address if it has the table, and anything else with GONE."""

    credentials = ()

    def __init__(self, address, owners):
        self.stub = self
        self.is_closed = False
        self.answers = asyncio.Queue()
        self.attaches = []
        self._address, self._owners = address, owners

    async def connect(self, seconds):
        return True

    def Link(self, requests, metadata):
        self._reading = asyncio.create_task(self._read(requests))
        return self

    async def _read(self, requests):
        async for request in requests:
            self.answers.put_nowait(list(map(self._answer, request.items)))

    def _answer(self, item):
        if item.HasField("attach"):
            self.attaches.append(item.attach)
        if self._owners.get(item.attach.table_id) == self._address:
            return Outbound(connections=[item.connection], frames=[self._address.encode()])
        return Outbound(connections=[item.connection], farewell=FAREWELL_GONE)

    async def __aiter__(self):
        while (items := await self.answers.get()) is not None:
            yield LinkResponse(items=items)

    def cancel(self):
        self._reading.cancel()

    async def close(self):
        self.is_closed = True


class Tables:
    def __init__(self):
        self.owners = {"first": "a", "second": "a", "third": "b", "fourth": "a"}
        self.located = []
        self.replicas = {}

    async def owner_of(self, table_id):
        self.located.append(table_id)
        if table_id not in self.owners:
            raise RefusedError(ERROR_CODE_MATCH_OVER, "no match is running")
        return self.owners[table_id]

    def forget_owner(self, table_id, address):
        pass

    def forget_replica(self, address):
        pass

    def replica_at(self, address):
        self.replicas[address] = Replica(address, self.owners)
        return self.replicas[address]


@pytest.fixture
def tables():
    return Tables()


@pytest.fixture
async def router(tables):
    router = TableRouter(tables)
    yield router
    await router.close()


async def test_while_there_is_one_stream_a_table_is_located_only_if_it_is_not_there(router, tables):
    for table_id, owner in tables.owners.items():
        router.join(socket := Socket(), Attach(table_id=table_id))
        assert await socket.frames.get() == owner.encode()
    assert tables.located == ["first", "third", "fourth"]


@pytest.mark.parametrize("breaks", [False, True])
@pytest.mark.parametrize("sends", ["command", "join"])
async def test_an_ended_match_is_looked_for_only_when_the_client_sends_more(router, tables, breaks, sends):
    router.join(socket := Socket(), Attach(table_id="first"))
    await socket.frames.get()
    assert len(router) == 1
    replica = tables.replicas[tables.owners.pop("first")]
    end = Outbound(connections=[1], frames=[b"end"], version=LAST.SerializeToString(), is_over=True)
    replica.answers.put_nowait([end])
    assert await socket.frames.get() == b"end"

    async def is_closed():
        return replica.is_closed

    if breaks:
        replica.answers.put_nowait(None)
        await eventually(is_closed)
    assert (len(router), router.version_at(socket), tables.located) == (0, LAST, ["first"])
    assert socket.frames.empty()

    if sends == "command":
        router.command(socket, Command(id="late"))
    else:
        router.join(socket, Attach(table_id="first"))
    assert (await socket.frames.get()).error.code == ERROR_CODE_MATCH_OVER


async def test_a_tables_next_owner_is_told_that_a_page_is_hidden(router, tables):
    router.join(socket := Socket(), Attach(table_id="first"))
    await socket.frames.get()
    tables.owners["first"] = "b"
    router.command(socket, Command(id="hide", hidden=True))
    assert await socket.frames.get() == b"b"
    assert [attach.hidden for name in "ab" for attach in tables.replicas[name].attaches] == [False, True]


async def test_a_replica_that_accepts_a_connection_and_never_greets_is_given_up(router, tables, monkeypatch):
    monkeypatch.setattr(table_link, "_CONNECT_SECONDS", 0.05)
    monkeypatch.setattr(table_link, "_SILENCE_SECONDS", 600)
    with sockets.create_server(("127.0.0.1", 0)) as frozen:
        address, replica_at = f"127.0.0.1:{frozen.getsockname()[1]}", tables.replica_at

        def frozen_replica_at(_):
            tables.replica_at = replica_at
            settings = CallsTable(secret="s" * 32, table_target=address)
            return RpcClient("table", address, TableServiceStub, settings, balanced=False)

        tables.replica_at = frozen_replica_at
        router.join(socket := Socket(), Attach(table_id="first"))
        await eventually(lambda: not socket.frames.empty())
    assert (await socket.frames.get(), tables.located) == (b"a", ["first", "first"])
