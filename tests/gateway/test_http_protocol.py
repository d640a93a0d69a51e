"""The bounds on a request, and the count of connections. The tests set off the deadline themselves."""

import asyncio
import re

import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse

from kozel_gateway.visitors.connections import Connections, CountedProtocol, counting_requests
from kozel_runtime.http.protocol import MAX_HEAD_BYTES, MAX_HEADERS, MAX_PIPELINED, REQUEST_SECONDS
from tests.gateway.in_process import FakeTransport, server_parts, settings, settle

GET = b"GET / HTTP/1.1\r\n\r\n"
CHUNKED = b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
PROXY = "10.0.0.1"
IDLE_SECONDS = 620


def post(path=b"/", headers=b""):
    """The head of a request with a body of two bytes."""
    return b"POST %s HTTP/1.1\r\nContent-Length: 2\r\n%s\r\n" % (path, headers)


def statuses(transport):
    return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+)", transport.written)]


class Server:
    """It answers with the body and the visitor's address: /early before the body, and /slow when told to."""

    def __init__(self):
        self.go_on = asyncio.Event()
        self.connections = Connections(max_total=6, max_per_address=3)
        self._settings = settings()
        app = counting_requests(self._answer, self.connections, self._settings)
        self.parts = server_parts(app, forwarded_allow_ips=PROXY, timeout_keep_alive=IDLE_SECONDS)
        self.transports = []

    async def connect(self, data=b"", peer="192.0.2.1"):
        self.transports.append(
            FakeTransport(CountedProtocol(self.connections, self._settings, **self.parts), peer)
        )
        await self.transports[-1].receive(data)
        return self.transports[-1]

    async def _answer(self, scope, receive, send):
        body, more = b"", scope["path"] != "/early"
        while more:
            message = await receive()
            body, more = body + message.get("body", b""), message.get("more_body")
        if scope["path"] == "/slow":
            await self.go_on.wait()
        await JSONResponse([body.decode(), Request(scope).client.host])(scope, receive, send)


@pytest.fixture
async def server(caplog):
    server = Server()
    yield server
    for transport in server.transports:
        transport.close()
    await settle()
    server.go_on.set()
    await settle()
    assert (len(server.connections), server.parts["server_state"].tasks) == (0, set())
    assert not caplog.get_records("call") + caplog.records


@pytest.fixture
async def wait(monkeypatch):
    """Moves the event loop's clock on."""
    loop = asyncio.get_running_loop()
    now = loop.time()
    monkeypatch.setattr(loop, "time", lambda: now)

    async def wait(seconds):
        nonlocal now
        now += seconds
        await settle()

    return wait


def head_of(size):
    start, end = b"GET / HTTP/1.1\r\nCookie: ", b"\r\n\r\n"
    return start + b"a" * (size - len(start) - len(end)) + end


@pytest.mark.parametrize("piece", [1000, 10**6])
@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (head_of(MAX_HEAD_BYTES), [200]),
        (head_of(MAX_HEAD_BYTES + 1), [431]),
        (b"GET /" + b"a" * 100_000, [431]),
        (b"\r\n" * 100_000, [431]),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * MAX_HEADERS + b"\r\n", [200]),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * (MAX_HEADERS + 1) + b"\r\n", [431]),
        (CHUNKED + b"0\r\nTrailer: " + b"a" * 100_000, [431]),
        (CHUNKED + b"1;" + b"a" * 100_000, [431]),
        (CHUNKED + b"18000\r\n" + b"a" * 0x18000 + b"\r\n0\r\n\r\n", [200]),
        (b"CONNECT kozel.test:80 HTTP/1.1\r\n\r\n", [400]),
        (b"\x16\x03\x01", [400]),
    ],
    ids=lambda value: str(value[:24]),
)
async def test_all_but_a_body_is_capped_however_it_arrives(server, sent, expected, piece):
    transport = await server.connect()
    for start in range(0, len(sent), piece):
        await transport.receive(sent[start : start + piece])
    assert (statuses(transport), transport.is_closing()) == (expected, expected != [200])


async def test_each_request_of_a_connection_has_the_whole_cap(server):
    transport = await server.connect()
    for _ in range(3):
        await transport.receive(head_of(MAX_HEAD_BYTES))
    assert statuses(transport) == [200] * 3


@pytest.mark.parametrize(
    ("first", "drip", "expected"),
    [
        (b"", b"", []),
        (b"", b"\r\n", []),
        (b"GET / HTTP/1.1\r\nHost: ", b"a", [408]),
        (post(), b"", [408]),
        (CHUNKED, b"1\r\na\r\n", [408]),
        (GET, b"\r\n", [200]),
        (GET + b"GET /", b"a", [200, 408]),
        (GET + post(), b"", [200, 408]),
        (CHUNKED.replace(b"/", b"/early", 1), b"1\r\na\r\n", [200]),
    ],
)
async def test_no_trickle_keeps_a_connection_for_30_seconds(wait, server, first, drip, expected):
    transport = await server.connect(first)
    for second in range(29):
        assert second > 20 or not transport.is_closing()
        await transport.receive(drip)
        await wait(1)
    assert (transport.is_closing(), statuses(transport)) == (True, expected)


async def test_the_deadline_is_for_each_request_and_not_for_our_answer(wait, server):
    transport = await server.connect()
    for part in (post(b"/early"), b"{}", post(b"/slow") + b"{}"):
        await transport.receive(part)
        await wait(REQUEST_SECONDS - 1)
    await wait(100)
    server.go_on.set()
    await settle()
    assert (statuses(transport), transport.is_closing()) == ([200, 200], False)
    await wait(IDLE_SECONDS + 1)
    assert transport.is_closing()


async def test_a_request_after_a_long_rest_has_its_whole_time_and_no_more(wait, server):
    transport = await server.connect(GET)
    for rest in (REQUEST_SECONDS - 1, 600):
        await wait(rest)
        await transport.receive(post())
        await wait(REQUEST_SECONDS - 1)
        await transport.receive(b"{}")
    await wait(600)
    await transport.receive(post())
    await wait(REQUEST_SECONDS + 1)
    assert (statuses(transport), transport.is_closing()) == ([200, 200, 200, 408], True)


@pytest.mark.parametrize("is_split", [False, True])
@pytest.mark.parametrize(
    ("head", "body"),
    [(post(), b"{}"), (CHUNKED, b"2\r\n{}\r\n0\r\n\r\n"), (post(headers=b"Connection: close\r\n"), b"{}")],
)
async def test_an_offer_of_http2_is_declined_and_the_body_kept(server, head, body, is_split):
    head = (
        head[:-2] + b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n\r\n"
    )
    transport = await server.connect()
    for part in [head, body] if is_split else [head + body]:
        await transport.receive(part)
    assert (statuses(transport), transport.written.endswith(b'["{}","192.0.2.1"]')) == ([200], True)


async def test_a_long_pipeline_is_cut_short_and_a_short_one_is_not(server):
    short, long = await server.connect(GET * 3), await server.connect(GET * 1000)
    await settle(50)
    assert (statuses(short), short.is_closing()) == ([200] * 3, False)
    assert (statuses(long), long.is_closing()) == ([200] * (MAX_PIPELINED + 1), True)


async def test_a_client_that_hangs_up_on_its_pipeline_is_written_nothing(server):
    transport = await server.connect(post(b"/slow") + b"{}" + GET)
    transport.close()
    await settle()
    server.go_on.set()
    await settle()
    assert statuses(transport) == []


async def test_a_trailer_cannot_forge_the_address(server):
    head = CHUNKED[:-2] + b"X-Forwarded-For: 192.0.2.7\r\n\r\n"
    transport = await server.connect(head + b"0\r\nX-Forwarded-For: 192.0.2.66\r\n\r\n", PROXY)
    assert transport.written.endswith(b'"192.0.2.7"]')


async def test_a_hoarder_loses_its_oldest_connections_and_locks_out_nobody_at_its_address(server):
    other = await server.connect(peer="192.0.2.2")
    hoard = [await server.connect(start) for start in (b"", b"GET /", post(), b"", b"")]
    assert statuses(await server.connect(GET)) == [200]
    assert [transport.is_closing() for transport in (other, *hoard)] == [
        False,
        True,
        True,
        True,
        False,
        False,
    ]


async def test_a_connection_in_use_outlasts_idle_ones(server):
    used, idle, _ = [await server.connect() for _ in range(3)]
    await used.receive(GET)
    await server.connect()
    assert (used.is_closing(), idle.is_closing()) == (False, True)


@pytest.mark.parametrize(("peer", "closed"), [(PROXY, 0), ("192.0.2.1", 2)])
async def test_only_a_trusted_proxys_connections_count_under_its_visitors(server, peer, closed):
    transports = [
        await server.connect(post(headers=b"X-Forwarded-For: 198.51.100.%d\r\n" % number), peer)
        for number in range(5)
    ]
    assert sum(transport.is_closing() for transport in transports) == closed


async def test_one_visitor_cannot_hoard_a_proxys_connections(server):
    transports = [
        await server.connect(post(headers=b"X-Forwarded-For: 198.51.100.1\r\n"), PROXY) for _ in range(5)
    ]
    assert [transport.is_closing() for transport in transports] == [True, True, False, False, False]


async def test_many_addresses_together_have_a_limit_too(server):
    transports = [await server.connect(peer=f"192.0.2.{number}") for number in range(8)]
    assert [transport.is_closing() for transport in transports] == [True] * 2 + [False] * 6
