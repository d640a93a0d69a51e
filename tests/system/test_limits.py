import asyncio
import itertools
import json
import socket
from contextlib import AsyncExitStack, ExitStack, suppress
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from kozel_engine import Rules
from kozel_gateway.http.api import MAX_FILES_AT_ONCE
from kozel_gateway.http.bodies import MAX_BODY_BYTES
from kozel_gateway.sockets.server import MAX_FRAME_BYTES, MAX_SOCKETS_A_SESSION
from tests.fuzz.socket_run import handshake
from tests.json_frames import ask, json_socket, next_with
from tests.metrics import metric
from tests.puzzles.solving import first_attempt
from tests.refusals import refusal
from tests.stack import Stack
from tests.system.http_api import GUEST, ME, code
from tests.system.playing import guests, live_match
from tests.waiting import eventually

CHECK = "/api/kozel.v1.ArchiveService/CheckRecord"
ATTEMPT = "/api/kozel.v1.PuzzleService/AttemptPuzzle"
OPERATOR = "the-operators-own-token"
ADDRESSES = (f"2001:db8:{number:x}::1" for number in itertools.count(1))


@pytest.fixture(scope="module")
def strict(servers, tmp_path_factory):
    """A stack with low limits, which trusts a proxy at 127.0.0.2."""
    limits = {
        "address_guests_per_hour": 3,
        "address_failed_sign_ins_per_minute": 3,
        "address_max_sockets": 3,
        "address_file_checks_per_minute": 1,
        "address_puzzle_attempts_per_hour": 2,
        "address_max_connections": 20,
    }
    site = {
        "trusted_proxies": "127.0.0.2",
        "operator_token": OPERATOR,
        "practice_tables": False,
        "max_tables": 1,
    }
    with Stack(tmp_path_factory.mktemp("strict"), address_limits=True, **limits, **site) as stack:
        yield stack


def from_address(stack, local, **headers):
    return httpx.Client(
        base_url=stack.url, transport=httpx.HTTPTransport(local_address=local), headers=headers
    )


def through_proxy(stack, **headers):
    return from_address(stack, "127.0.0.2", **{"X-Forwarded-For": next(ADDRESSES)}, **headers)


def sign_ins(web, count, headers=dict):
    return [web.post(GUEST, json={"name": "Guest"}, headers=headers()).status_code for _ in range(count)]


def test_new_guests_are_limited_by_address_and_a_strangers_forwarding_header_is_not_believed(strict):
    with from_address(strict, "127.0.0.3") as web:
        assert sign_ins(web, 4, lambda: {"X-Forwarded-For": next(ADDRESSES)}) == [200, 200, 200, 429]
        assert sign_ins(web, 1, lambda: {"Kozel-Operator-Token": "not-the-operators-token"}) == [429]
        assert sign_ins(web, 4, lambda: {"Kozel-Operator-Token": OPERATOR}) == [200] * 4
        [detail] = web.post(GUEST, json={"name": "Guest"}).json()["details"]
        assert 3000 < detail["debug"]["waitSeconds"] <= 3600


def test_behind_a_configured_proxy_each_visitor_counts_alone_and_https_makes_the_cookie_secure(strict):
    origin = strict.url.replace("http:", "https:")
    for _ in range(2):
        with through_proxy(strict, Origin=origin, **{"X-Forwarded-Proto": "https"}) as web:
            assert "Secure" in web.post(GUEST, json={"name": "Guest"}).headers["set-cookie"]
            assert sign_ins(web, 3) == [200, 200, 429]


def test_guessing_sessions_is_limited(strict):
    with through_proxy(strict) as web:
        guesses = [web.post(ME, json={}, headers={"Authorization": f"Bearer guess{n}"}) for n in range(4)]
    assert [guess.status_code for guess in guesses] == [200, 200, 200, 429]


def test_attempts_at_puzzles_are_limited_whatever_the_devices_key(strict):
    with through_proxy(strict, **{"Content-Type": "application/proto"}) as web:
        answers = [web.post(ATTEMPT, content=first_attempt().SerializeToString()) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]


def test_file_checks_are_limited(strict):
    with through_proxy(strict) as web:
        checks = [web.post(CHECK, json={"file": "e30="}) for _ in range(2)]
    assert (checks[0].json()["fault"]["code"], code(checks[1])) == (
        "ERROR_CODE_BAD_RECORD",
        (429, "RATE_LIMITED"),
    )


async def test_sockets_are_limited_by_address(strict):
    async with AsyncExitStack() as closing:
        for expected in ("heartbeat", "heartbeat", "heartbeat", "error"):
            opened = await closing.enter_async_context(json_socket(strict.url, local_addr=("127.0.0.4", 0)))
            if expected == "heartbeat":
                await ask(opened, {"ping": {}}, expected)
        assert (await next_with(opened, "error"))["code"] == "ERROR_CODE_RATE_LIMITED"


async def test_silent_connections_and_refused_sockets_are_limited_by_address(strict):
    async with AsyncExitStack() as closing:
        for number in range(30):
            reader, writer = await asyncio.open_connection(
                "127.0.0.1", urlsplit(strict.url).port, local_addr=("127.0.0.5", 0)
            )
            closing.callback(writer.close)
            if number < 10:
                # Three are admitted. The rest are told why not, and do not hang up.
                writer.write(handshake(more=""))
                await reader.readuntil(b"\r\n\r\n")
        await eventually(
            lambda: (
                metric(strict, "gateway-0", "kozel_limit_refusals_total", limit="address_connections") == 7
            )
        )
        with from_address(strict, "127.0.0.5") as web:
            assert web.get("/healthz").status_code == 200


async def test_a_full_server_refuses_new_tables_and_keeps_the_running_ones(strict):
    async with guests(strict.url, 3, operator_token=OPERATOR) as (first, second, late):
        assert await refusal(late.open_table(practice=True)) == "practice_off"
        assert await refusal(late.play_on("anymatch2222", round=1, moves=0, seat=0)) == "practice_off"
        table = await first.open_table(Rules(players=2))
        await second.take_seat(table.id, 1)
        assert await refusal(late.open_table()) == "server_full"
        assert httpx.get(f"{strict.url}/readyz").text == "not ready: server_full\n"
        async with first.join(table.id) as seat:
            await seat.resign()
        await late.open_table()


def test_a_large_body_is_refused_whether_or_not_it_says_its_length(stack):
    body = b" " * (MAX_BODY_BYTES + 1)
    for content in (body, iter([body])):
        response = httpx.post(
            stack.url + GUEST, content=content, headers={"Content-Type": "application/json"}
        )
        assert code(response) == (413, "TOO_LARGE")


async def test_a_large_frame_closes_the_socket(stack):
    async with json_socket(stack.url) as opened:
        await opened.send(" " * (MAX_FRAME_BYTES + 1))
        await opened.wait_closed()
        assert opened.close_code == 1009


async def test_a_flood_is_refused_and_then_cut_off(stack):
    async with json_socket(stack.url, max_queue=None) as opened:
        codes = set()

        async def flood():
            for _ in range(50):
                for _ in range(100):
                    await opened.send('{"ping": {}}')
                for _ in range(100):
                    codes.add(json.loads(await opened.recv()).get("error", {}).get("code"))

        with pytest.raises(ConnectionClosed):
            await flood()
    assert codes == {None, "ERROR_CODE_RATE_LIMITED"}


async def test_one_socket_too_many_closes_the_players_oldest(stack):
    async with guests(stack.url, 1) as [client], AsyncExitStack() as closing:
        sockets = []
        for _ in range(MAX_SOCKETS_A_SESSION + 1):
            sockets.append(await closing.enter_async_context(json_socket(stack.url, client.token)))
            await ask(sockets[-1], {"ping": {}}, "heartbeat")
        assert (await next_with(sockets[0], "error"))["code"] == "ERROR_CODE_TOO_MANY_SOCKETS"
        await ask(sockets[1], {"ping": {}}, "heartbeat")


async def test_a_reader_that_stalls_is_closed_and_its_table_goes_on(stack):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", urlsplit(stack.url).port))
    before = metric(stack, "gateway-0", "kozel_sockets_stalled_total")
    async with live_match(stack.url, Rules(target=501)) as table:
        join = {"join": {"ticket": (await table.clients[0].table(table.id)).ticket}}
        async with json_socket(stack.url, table.clients[0].token, sock=narrow, close_timeout=0) as stalled:
            await ask(stalled, join, "view")
            stalled.transport.pause_reading()
            await table.finish()

            async def is_closed():
                # A short match may leave the queue not quite full.
                with suppress(ConnectionClosed):
                    await stalled.send('{"ping": {}}')
                return metric(stack, "gateway-0", "kozel_sockets_stalled_total") > before

            await eventually(is_closed)
            stalled.transport.abort()


def test_file_checks_whose_bodies_never_come_do_not_block_the_rest(stack):
    head = (
        f"POST {CHECK} HTTP/1.1\r\nHost: kozel.test\r\nContent-Type: application/json\r\n"
        "Content-Length: 7000000\r\nExpect: 100-continue\r\n\r\n"
    )
    with ExitStack() as closing:
        for _ in range(MAX_FILES_AT_ONCE):
            stalled = closing.enter_context(socket.create_connection(("127.0.0.1", urlsplit(stack.url).port)))
            stalled.sendall(head.encode())
            assert stalled.recv(12) == b"HTTP/1.1 100"
        assert httpx.post(stack.url + CHECK, json={"file": "e30="}, timeout=60).status_code == 200


def test_a_default_kozel_up_limits_a_proxys_visitors_by_their_address_and_not_its_operator(stack):
    def is_limited(local, headers):
        """Twice the limit of file checks and one more, in case a minute ends among them."""
        with from_address(stack, local) as web:
            return any(web.post(CHECK, json=[], headers=headers()).status_code == 429 for _ in range(61))

    visitor = next(ADDRESSES)
    assert is_limited("127.0.0.1", lambda: {"X-Forwarded-For": f"{next(ADDRESSES)}, {visitor}"})
    assert not is_limited("127.0.0.1", lambda: {"X-Forwarded-For": next(ADDRESSES)})
    assert not is_limited("127.0.0.1", dict)
    assert is_limited("127.0.0.6", lambda: {"X-Forwarded-For": next(ADDRESSES)})
    assert is_limited("127.0.0.7", lambda: {"Origin": "https://elsewhere.example"})
