"""What the gateway does with requests that a proxy has forwarded."""

import pytest
from starlette.responses import JSONResponse

from kozel_gateway import metrics
from kozel_gateway.visitors.proxies import BehindProxies
from kozel_runtime.http.protocol import HttpProtocol
from tests.gateway.in_process import FakeTransport, server_parts, settings

PROXY, STRANGER, PLAYER = "10.0.0.1", "10.9.0.1", "192.0.2.7"
STRICT = {"trusted_proxies": "10.0.0.0/24", "require_trusted_proxy": True, "require_https": True}
SOCKET = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "a" * 21 + "A==",
}


def forwarded(scheme="https"):
    return {"X-Forwarded-For": PLAYER, "X-Forwarded-Proto": scheme}


async def ask(headers, peer=PROXY, line="GET /", **changes):
    """Returns the answer's text, and the addresses that the application saw."""
    seen = []

    async def app(scope, receive, send):
        seen.append(scope["client"][0])
        await JSONResponse(None)(scope, receive, send)

    parts = server_parts(BehindProxies(app, settings(**STRICT | changes)), proxy_headers=False)
    transport = FakeTransport(HttpProtocol(**parts), peer)
    head = "".join(f"{name}: {value}\r\n" for name, value in {"Host": "kozel.test:80", **headers}.items())
    await transport.receive(f"{line} HTTP/1.1\r\n{head}\r\n".encode())
    transport.close()
    return transport.written.decode(), seen


async def test_a_trusted_proxys_visitor_counts_as_themselves_and_is_told_to_stay_on_https():
    answer, seen = await ask(forwarded())
    assert (seen, "strict-transport-security: max-age=" in answer) == ([PLAYER], True)
    assert (await ask(forwarded("wss") | SOCKET))[1] == [PLAYER]


@pytest.mark.parametrize(
    ("headers", "peer", "reason", "named"),
    [
        (forwarded(), STRANGER, "untrusted", f"{STRANGER} is not in KOZEL_TRUSTED_PROXIES"),
        ({"X-Forwarded-Proto": "https"}, PROXY, "no_address", "no X-Forwarded-For"),
        ({"X-Forwarded-For": PLAYER}, PROXY, "no_scheme", "no X-Forwarded-Proto"),
    ],
)
async def test_a_proxy_that_is_set_up_wrongly_is_refused_by_name_and_counted(headers, peer, reason, named):
    before = metrics.PROXY_REFUSALS.labels(reason)._value.get()
    answer, seen = await ask(headers, peer)
    assert (answer.split()[1], named in answer, seen) == ("503", True, [])
    assert metrics.PROXY_REFUSALS.labels(reason)._value.get() == before + 1


async def test_plain_http_gets_no_page_call_or_socket():
    page, seen = await ask(forwarded("http"), line="GET /t/%D0%B0?b=1")
    assert (page.split()[1], "location: https://kozel.test/t/%D0%B0?b=1\r" in page, seen) == ("308", True, [])
    for headers, line in ((forwarded("http"), "POST /api/x"), (forwarded("ws") | SOCKET, "GET /ws")):
        answer, seen = await ask(headers, line=line)
        assert (answer.split()[1], seen) == ("403", [])


async def test_a_health_check_or_a_port_forward_is_let_in():
    answer, seen = await ask({}, STRANGER)
    assert (seen, "strict-transport" in answer) == ([STRANGER], False)


async def test_each_can_be_accepted_without_the_other():
    assert (await ask(forwarded(), STRANGER, require_trusted_proxy=False))[1] == [STRANGER]
    assert (await ask(forwarded("http"), STRANGER, require_trusted_proxy=False))[1] == []
    assert (await ask(forwarded("http"), require_https=False))[1] == [PLAYER]
    assert (await ask(forwarded("http"), STRANGER, require_https=False))[1] == []
