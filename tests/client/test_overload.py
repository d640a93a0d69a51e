from unittest.mock import AsyncMock

import httpx
from websockets.asyncio.server import serve

from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.refusal import overloaded
from kozel_client import Client
from kozel_client.transport import Transport
from kozel_gateway.http.errors import error_response


async def test_the_client_waits_as_long_as_an_overloaded_site_asks_and_at_most_twice_that(monkeypatch):
    answers = [
        httpx.Response(503, content=error_response(overloaded(4)).body),
        httpx.Response(200, text="ok"),
    ]
    monkeypatch.setattr(httpx.AsyncClient, "request", AsyncMock(side_effect=answers))
    monkeypatch.setattr("kozel_client.backoff.asyncio", waiting := AsyncMock())
    assert await Transport("http://kozel.test", "", "", patience=60).fetch("GET", "/readyz") == b"ok"
    [call] = waiting.sleep.await_args_list
    assert 4 <= call.args[0] <= 8


async def test_a_spectator_tries_again_while_the_gateway_has_no_room():
    last = ServerFrame(view={"outcome": {"goats": [1]}})
    frames = [
        *(ServerFrame(error={"code": f"ERROR_CODE_{why}"}) for why in ("SERVER_FULL", "RATE_LIMITED")),
        last,
    ]

    async def answer(socket):
        await socket.recv()
        await socket.send(frames.pop(0).SerializeToString())

    async with (
        serve(answer, "127.0.0.1", 0, subprotocols=["kozel.v1"]) as server,
        Client(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}") as client,
    ):
        assert [view async for view in client.watch("tabletable22")] == [last.view]
