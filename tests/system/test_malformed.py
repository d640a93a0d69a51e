"""Whatever a client sends, it gets an error or a close, and the match at the next table goes on."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import pytest
from google.protobuf import json_format
from google.protobuf.message import DecodeError
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kozel.v1.errors_pb2 import ERROR_CODE_INTERNAL
from kozel.v1.round_pb2 import Action, Placement
from kozel.v1.socket_pb2 import ClientFrame, Join, ServerFrame
from kozel.v1.table_pb2 import Command
from kozel_api.public import PUBLIC_SERVICES
from kozel_cli.load.run import LoadRun
from kozel_engine import Rules
from tests.seeded import seeded
from tests.system.playing import SHORT, live_match

METHODS = [
    method
    for service in PUBLIC_SERVICES
    for method in service.methods
    if method.name not in ("SignOut", "DeleteAccount")
]
KEYS = [
    "join",
    "command",
    "follow",
    "ticket",
    "id",
    "play",
    "kind",
    "placements",
    "tile",
    "players",
    "target",
    "variant",
    "turnSeconds",
]
texts = st.text(max_size=30) | st.sampled_from(
    ["\0", "\ud800", "<b>", "' OR 1=1 --", "a" * 3000, "abcdefghijkl", "9" * 30]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=8,
)


@pytest.fixture(scope="module", autouse=True)
def next_table(stack):
    run, over = LoadRun(stack.url, SHORT, think=0.05), Event()
    with ThreadPoolExecutor() as threads:
        playing = threads.submit(asyncio.run, run.play_table(1, iter(over.is_set, True)))
        yield
        over.set()
        playing.result()
    assert (run.tally.is_clean, run.tally.matches > 0, run.tally.moves_by_server) == (True, True, 0)
    assert not [
        child for child in ("gateway-0", "lobby-0", "table-0", "rating-0") if "Traceback" in stack.log(child)
    ]


@pytest.fixture(scope="module")
def seated(stack):
    """A token and a ticket for the leader's seat at a table without a clock."""

    async def sit():
        async with live_match(stack.url, Rules(), turn_seconds=0) as table:
            client = table.clients[(await table.mover()).view.your_seat]
            return {"Authorization": f"Bearer {client.token}"}, (await client.table(table.id)).ticket

    return asyncio.run(sit())


def replies_to(stack, seated, subprotocol, make_frame):
    """The error with which a seated socket's frame is answered; None if the socket is closed for it."""
    is_binary = subprotocol == "kozel.v1"

    def frames():
        while True:
            data = socket.recv(30)
            yield ServerFrame.FromString(data) if is_binary else json_format.Parse(data, ServerFrame())

    with connect(f"ws{stack.url[4:]}/ws", subprotocols=[subprotocol], additional_headers=seated[0]) as socket:
        join = ClientFrame(join=Join(ticket=seated[1]))
        socket.send(join.SerializeToString() if is_binary else json_format.MessageToJson(join))
        view = next(frame.view for frame in frames() if frame.HasField("view"))
        socket.send(make_frame(view))
        try:
            reply = next(frame for frame in frames() if frame.HasField("error") or frame.HasField("answer"))
        except ConnectionClosed:
            return None
        return reply.error if reply.HasField("error") else reply.answer.error


def is_no_ping(data):
    try:
        return not ClientFrame.FromString(data).HasField("ping")
    except DecodeError:
        return True


def check(error):
    assert error is None or error.code not in (0, ERROR_CODE_INTERNAL)


@seeded(100)
@given(data=st.binary(max_size=60).filter(is_no_ping) | st.text(max_size=10) | st.just(bytes(5000)))
def test_a_malformed_binary_frame(stack, seated, data):
    check(replies_to(stack, seated, "kozel.v1", lambda view: data))


@seeded(100)
@given(data=values.map(json.dumps) | st.text(max_size=30) | st.binary(max_size=5) | st.just('{"a":' * 800))
def test_a_malformed_json_frame(stack, seated, data):
    check(replies_to(stack, seated, "kozel.v1.json", lambda view: data))


tiles = st.sampled_from(["0-0", "6-5", "7-7", "1-", "", "1" * 500]) | st.text(max_size=5).filter(
    lambda text: "1" not in text
)
placements = st.builds(Placement, tile=tiles, end=st.integers(-1, 6), face_down=st.booleans())


@seeded(100)
@given(
    action=st.builds(Action, kind=st.integers(-1, 5), placements=st.lists(placements, max_size=6)),
    id_=st.text(max_size=45),
)
def test_a_nonsensical_move_by_the_seat_whose_turn_it_is(stack, seated, action, id_):
    def frame(view):
        return ClientFrame(command=Command(id=id_, version=view.version, play=action)).SerializeToString()

    check(replies_to(stack, seated, "kozel.v1", frame))


@pytest.fixture(scope="module")
def web(stack):
    with httpx.Client(base_url=stack.url) as client:
        token = client.post("/api/kozel.v1.AccountService/SignInAsGuest", json={"name": "Noise"}).json()[
            "token"
        ]
        client.headers["Authorization"] = f"Bearer {token}"
        yield client


@seeded(500)
@given(
    method=st.sampled_from(METHODS),
    form=st.sampled_from(["json", "json", "json", "proto", "xml"]),
    data=st.data(),
)
def test_a_malformed_request(web, method, form, data):
    own_keys = st.sampled_from([field.json_name for field in method.input_type.fields] or ["x"])
    as_json = (st.dictionaries(own_keys, texts | values) | values).map(
        lambda value: json.dumps(value).encode()
    )
    body = data.draw(as_json | st.binary(max_size=40))
    path = f"/api/{method.containing_service.full_name}/{method.name}"
    response = web.post(path, content=body, headers={"Content-Type": f"application/{form}"})
    # Some of these happen to be well formed.
    assert response.status_code == 200 or (response.status_code < 500 and response.json()["details"])


@seeded(100)
@given(
    verb=st.sampled_from(["GET", "POST", "PUT", "HEAD"]),
    start=st.sampled_from(["/", "/api/", "/matches/", "/ws"]),
    rest=st.binary(max_size=12),
)
def test_a_malformed_path(web, verb, start, rest):
    assert web.request(verb, start + "".join(f"%{byte:02x}" for byte in rest) + ".json").status_code in (
        404,
        405,
    )
