"""Clients that are not ours: curl, connect-python, and other sites' pages."""

import gzip
import json
import socket
import subprocess
from urllib.parse import urlsplit

import pytest
from connectrpc.client import ConnectClientSync
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo

from kozel.v1 import account_pb2, lobby_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_BAD_RULES, Error
from kozel_cli.programs import find
from kozel_gateway.http.bodies import MAX_BODY_BYTES
from tests.system.http_api import GUEST, ME, OPEN, code

ELSEWHERE = {"Origin": "https://elsewhere.example"}
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def bearer(web):
    return {"Authorization": f"Bearer {web.post(GUEST, json={'name': 'Olga'}).json()['token']}"}


def test_curl_offers_http2_and_gets_the_table_that_it_asked_for(stack, bearer):
    command = [find("curl"), "-sSv", "--http2", stack.url + OPEN, "-d", '{"rules": {"target": 25}}']
    command += [f"-H{name}: {value}" for name, value in (bearer | JSON).items()]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "> Upgrade: h2c" in ran.stderr
    assert json.loads(ran.stdout)["table"]["rules"]["target"] == 25


@pytest.mark.parametrize("options", [{}, {"proto_json": True, "timeout_ms": 60_000}])
def test_connect_python_works_as_it_comes(stack, options):
    def call(protos, service, name, headers=None, /, **fields):
        """As a generated client does."""
        asked, answer = getattr(protos, f"{name}Request"), getattr(protos, f"{name}Response")
        method = MethodInfo(
            name=name,
            service_name=f"kozel.v1.{service}",
            input=asked,
            output=answer,
            idempotency_level=IdempotencyLevel.UNKNOWN,
        )
        with ConnectClientSync(f"{stack.url}/api", **options) as client:
            return client.execute_unary(request=asked(**fields), method=method, headers=headers)

    token = call(account_pb2, "AccountService", "SignInAsGuest", name="Әлия").token
    bearer = {"Authorization": f"Bearer {token}"}
    assert call(account_pb2, "AccountService", "GetMe", bearer).player.name == "Әлия"
    assert call(lobby_pb2, "LobbyService", "OpenTable", bearer, rules={"target": 25}).table.rules.target == 25
    with pytest.raises(ConnectError) as raised:
        call(lobby_pb2, "LobbyService", "OpenTable", bearer, rules={"players": 5})
    detail = Error.FromString(raised.value.details[0].value)
    assert (raised.value.code, detail.code) == (Code.INVALID_ARGUMENT, ERROR_CODE_BAD_RULES)


def test_a_packed_body_has_the_limit_of_a_plain_one_and_an_unknown_packing_is_refused(web):
    def post(body, encoding):
        return web.post(ME, content=body, headers=JSON | {"Content-Encoding": encoding})

    largest = b"{}".ljust(MAX_BODY_BYTES)
    assert [post(gzip.compress(largest), "GZip").status_code, post(b"{}", "identity").status_code] == [
        200
    ] * 2
    assert code(post(gzip.compress(largest + b" "), "gzip")) == (413, "TOO_LARGE")
    refused = post(b"{}", "br")
    assert (refused.json()["code"], refused.headers["accept-encoding"]) == ("unimplemented", "gzip")


@pytest.mark.parametrize("given", ["", "-1", "1.5", "1" * 11])
def test_a_timeout_that_is_no_number_of_milliseconds_is_refused(web, given):
    assert code(web.post(ME, json={}, headers={"Connect-Timeout-Ms": given})) == (400, "BAD_REQUEST")


def test_a_timeout_covers_the_body(stack):
    with socket.create_connection(("127.0.0.1", urlsplit(stack.url).port), timeout=60) as client:
        headers = "Content-Type: application/json\r\nContent-Length: 2\r\nConnect-Timeout-Ms: 20"
        client.sendall(f"POST {ME} HTTP/1.1\r\nHost: kozel.test\r\n{headers}\r\n\r\n".encode())
        assert client.recv(12) == b"HTTP/1.1 504"


def test_another_sites_page_signs_in_and_calls_with_a_bearer_token(web):
    wanted = "authorization,connect-protocol-version,connect-timeout-ms,content-type"
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": wanted}
    preflight = web.options(ME, headers=ELSEWHERE | asking)
    assert (preflight.status_code, preflight.headers["access-control-allow-headers"]) == (200, wanted)
    signed_in = web.post(GUEST, json={"name": "Olga"}, headers=ELSEWHERE)
    bearer = ELSEWHERE | {"Authorization": f"Bearer {signed_in.json()['token']}"}
    me, refused = web.post(ME, json={}, headers=bearer), web.post(OPEN, json=[], headers=bearer)
    assert (me.json()["player"]["name"], refused.status_code) == ("Olga", 400)
    for response in (preflight, signed_in, me, refused, web.get("/matches/x.json", headers=ELSEWHERE)):
        assert response.headers["access-control-allow-origin"] == "*"
        assert not {"access-control-allow-credentials", "set-cookie"} & set(response.headers)


def test_another_sites_page_gets_nothing_by_the_cookie(stack, web):
    web.post(GUEST, json={"name": "Olga"}, headers={"Origin": stack.url})
    refused = web.post(ME, json={}, headers=ELSEWHERE)
    assert code(refused) == (403, "BAD_ORIGIN")
    assert not [name for name in refused.headers if name.startswith("access-control-")]


def test_our_own_page_behind_a_proxy_that_loses_the_host_is_told_so_and_given_no_token(web):
    headers = ELSEWHERE | {"Sec-Fetch-Site": "same-origin"}
    assert code(web.post(GUEST, json={"name": "Olga"}, headers=headers)) == (403, "BAD_ORIGIN")
