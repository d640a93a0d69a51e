"""Which sessions, tickets and origins are let in, and what they may then see."""

import base64

import grpc
import httpx
import pytest
from websockets.exceptions import InvalidStatus

from kozel.internal.v1 import admin_pb2, lobby_pb2, rating_pb2, table_pb2
from kozel_runtime.rpc.metadata import SECRET
from tests.json_frames import ask, json_socket
from tests.system.http_api import GUEST, ME, OPEN, code
from tests.system.playing import fill_table, guests, live_match

INTERNAL = {
    f"/{service.full_name}/{method.name}": child
    for protos, child in {
        table_pb2: "table-0",
        admin_pb2: "table-0",
        lobby_pb2: "lobby-0",
        rating_pb2: "rating-0",
    }.items()
    for service in protos.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}


def test_a_script_speaks_plain_json_with_a_bearer_token(web):
    signed_in = web.post(GUEST, json={"name": "  Әлия   К. "})
    assert (signed_in.json()["player"]["name"], dict(web.cookies)) == ("Әлия К.", {})
    web.headers["Authorization"] = f"Bearer {signed_in.json()['token']}"
    request = {"rules": {"variant": "sea", "lone_six": 40}, "requestId": "mine"}
    table = web.post(OPEN, json=request).json()["table"]
    assert (table["rules"]["target"], table["yourSeat"], table["clock"]["turnSeconds"]) == (125, 0, 30)
    assert web.post(OPEN, json=request).json()["table"]["id"] == table["id"]
    bad = web.post(OPEN, json={"rules": {"players": 5}})
    assert (code(bad), bad.json()["details"][0]["debug"]["setting"]) == ((400, "BAD_RULES"), "players")
    assert "treshold" in web.post(OPEN, json={"rules": {"treshold": 5}}).json()["message"]


def test_a_browser_gets_a_cookie_that_its_scripts_cannot_read_and_other_sites_cannot_use(stack, web):
    signed_in = web.post(GUEST, json={"name": "Olga"}, headers={"Origin": stack.url})
    cookie = signed_in.headers["set-cookie"].lower()
    assert (
        signed_in.json()["token"],
        "httponly" in cookie,
        "samesite=lax" in cookie,
        "secure;" in cookie + ";",
    ) == ("", True, True, False)
    assert web.post(ME, json={}, headers={"Origin": stack.url}).json()["player"]["name"] == "Olga"
    for origin in (
        {},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": stack.url + "0"},
    ):
        assert code(web.post(ME, json={}, headers=origin)) == (403, "BAD_ORIGIN")


def test_each_visit_renews_the_cookie_of_a_live_session(stack, web):
    web.headers["Origin"] = stack.url
    given = web.post(GUEST, json={"name": "Olga"}).headers["set-cookie"]
    assert f"Max-Age={400 * 86_400}" in given
    assert web.post(ME, json={}).headers["set-cookie"] == given
    token = httpx.post(stack.url + GUEST, json={"name": "Марат"}).json()["token"]
    for headers in ({"Authorization": f"Bearer {token}"}, {"Cookie": "kozel_session=ended"}):
        assert "set-cookie" not in web.post(ME, json={}, headers=headers).headers


def test_a_link_with_the_end_of_a_sentence_stuck_to_it_is_a_page(web):
    for path in ("/t/abcdefghijkl.", "/t/abcdefghijkl.Приходите", "/clubs/abc/def).", "/people."):
        assert web.get(path).headers["content-type"].startswith("text/html")
    assert [web.get(path).status_code for path in ("/wp-login.php", "/.git/config")] == [404] * 2


async def test_a_socket_with_a_cookie_needs_our_origin(stack):
    cookie = {"Cookie": "kozel_session=anything"}
    async with json_socket(stack.url, headers=cookie, origin=stack.url) as socket:
        assert await ask(socket, {"ping": {}}, "heartbeat") == {}
    for origin in (None, "http://elsewhere.example"):
        with pytest.raises(InvalidStatus, match="403"):
            await json_socket(stack.url, headers=cookie, origin=origin)


def test_pages_have_a_strict_policy_and_metrics_are_not_public(web):
    for path in ("/", "/t/abcdefghijkl", "/matches/abcdefghijkl"):
        page = web.get(path)
        assert page.text.lower().startswith("<!doctype html>")
        assert page.headers["content-security-policy"].startswith("default-src 'self';")
        assert "unsafe" not in page.headers["content-security-policy"]
    assert [web.get(path).status_code for path in ("/metrics", "/%2e%2e/main.py", "/assets/gone.js")] == [
        404
    ] * 3


@pytest.mark.parametrize("method", INTERNAL)
async def test_an_internal_method_has_no_route_and_needs_the_secret(stack, web, method):
    assert code(web.post(f"/api{method}", json={})) == (404, "NOT_FOUND")
    async with grpc.aio.insecure_channel(f"127.0.0.1:{stack.port(INTERNAL[method])}") as channel:
        for metadata in ((), ((SECRET, "x" * 32),)):
            with pytest.raises(grpc.aio.AioRpcError) as raised:
                await channel.unary_unary(method)(b"", metadata=metadata, timeout=30)
            assert raised.value.code() is grpc.StatusCode.PERMISSION_DENIED


async def test_a_caller_cannot_name_itself_in_a_header(stack, web):
    async with guests(stack.url, 1) as [victim]:
        assert code(web.post(OPEN, json={}, headers={"kozel-player": (await victim.me()).id})) == (
            401,
            "NOT_SIGNED_IN",
        )


async def test_a_ticket_seats_only_the_session_that_it_was_given_to(stack):
    async with guests(stack.url) as clients, json_socket(stack.url, clients[1].token) as socket:
        table_id = await fill_table(clients)
        own, others = [(await client.table(table_id)).ticket for client in (clients[1], clients[0])]
        other_seat = base64.urlsafe_b64encode(
            base64.urlsafe_b64decode(own).replace(b"\x10\x01\x1a", b"\x10\x02\x1a")
        ).decode()
        for ticket in (others, other_seat, "", "ә"):
            assert (await ask(socket, {"join": {"ticket": ticket}}, "error"))[
                "code"
            ] == "ERROR_CODE_BAD_TICKET"
        answer = await ask(socket, {"command": {"id": "1", "leave": {}}}, "answer")
        assert answer["error"]["code"] == "ERROR_CODE_NOT_JOINED"
        assert (await ask(socket, {"join": {"ticket": own}}, "view"))["yourSeat"] == 1


async def test_no_secret_and_no_player_or_table_is_in_a_metric_and_no_secret_in_a_log(stack):
    async with live_match(stack.url) as table:
        await table.finish()
        player = await table.clients[0].me()
    services = [child for child in stack.children if child.split("-")[0] not in ("redis", "nats", "postgres")]
    metrics = "".join(httpx.get(f"{stack.ops_url(child)}/metrics").text for child in services)
    logs = "".join(map(stack.log, stack.children))
    assert 'kozel_moves_total{by="player"}' in metrics
    assert not [secret for secret in (stack.secret, table.clients[0].token) if secret in metrics + logs]
    assert not [name for name in (table.id, player.id) if name in metrics]
