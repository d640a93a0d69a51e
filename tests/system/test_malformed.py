"""Whatever a client sends, it gets the answer that is due, and the match at the next table goes on."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import NamedTuple

import httpx
import pytest
from google.protobuf import json_format
from google.protobuf.message import DecodeError
from hypothesis import given, reject
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kozel.v1.round_pb2 import Action, Placement
from kozel.v1.socket_pb2 import ClientFrame, ServerFrame
from kozel.v1.table_pb2 import Command
from kozel_api.faults import refusing_faults
from kozel_api.moves import move_from_proto
from kozel_api.public import PUBLIC_METHODS
from kozel_cli.load.run import LoadRun
from kozel_client import RefusedError
from kozel_engine import TILES, Deal, Match, Rules, Tile
from kozel_runtime.contracts.credentials import is_table_id
from tests.seeded import seeded
from tests.system.playing import SHORT, live_match

BINARY, JSON = "kozel.v1", "kozel.v1.json"
MAX_FRAME_BYTES = 4096
# The only bad frames that close the socket are those that are too long.
TOO_BIG = 1009
METHODS = [method for method in PUBLIC_METHODS.values() if method.name not in ("SignOut", "DeleteAccount")]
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


class Seated(NamedTuple):
    headers: dict[str, str]
    ticket: str
    hand: list[Tile]


@pytest.fixture(scope="module")
def seated(stack):
    """The leader's seat at a table without a clock."""

    async def sit():
        async with live_match(stack.url, Rules(), turn_seconds=0) as table:
            leader = await table.mover()
            client = table.clients[leader.view.your_seat]
            ticket = (await client.table(table.id)).ticket
            return Seated({"Authorization": f"Bearer {client.token}"}, ticket, list(leader.hand))

    return asyncio.run(sit())


def answer_to(stack, seated, subprotocol, make_frame):
    """Sends a frame on a seated socket. Returns the name of the error, or the code of the close."""

    def send(**frame):
        frame = ClientFrame(**frame)
        socket.send(frame.SerializeToString() if subprotocol == BINARY else json_format.MessageToJson(frame))

    def next_frame(*kinds):
        while True:
            data = socket.recv(30)
            frame = (
                ServerFrame.FromString(data)
                if subprotocol == BINARY
                else json_format.Parse(data, ServerFrame())
            )
            if any(map(frame.HasField, kinds)):
                return frame

    with connect(
        f"ws{stack.url[4:]}/ws", subprotocols=[subprotocol], additional_headers=seated.headers
    ) as socket:
        send(join={"ticket": seated.ticket})
        socket.send(make_frame(next_frame("view").view))
        try:
            reply = next_frame("error", "answer")
            # An error must leave the socket open.
            send(ping={})
            next_frame("heartbeat")
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code
        return RefusedError.of(reply.error if reply.HasField("error") else reply.answer.error).name


def binary(**frame):
    return ClientFrame(**frame).SerializeToString()


KNOWN_FRAMES = {
    "empty": (BINARY, b"", "bad_request"),
    "no protobuf": (BINARY, b"\xff\xff", "bad_request"),
    "an unknown field alone": (BINARY, b"\x78\x01", "bad_request"),
    "text on a binary socket": (BINARY, '{"ping": {}}', "bad_request"),
    "as long as a frame may be": (BINARY, bytes(MAX_FRAME_BYTES), "bad_request"),
    "a byte too long": (BINARY, bytes(MAX_FRAME_BYTES + 1), TOO_BIG),
    "a made-up ticket": (BINARY, binary(join={"ticket": "made up"}), "bad_ticket"),
    "following no table": (BINARY, binary(follow={"table_id": "<b>"}), "not_found"),
    "watching no table": (BINARY, binary(watch={"table_id": ""}), "not_found"),
    "listening to no page": (BINARY, binary(listen={"page_id": "a" * 17}), "not_found"),
    "a command with no id": (BINARY, binary(command={"pause": True}), "bad_request"),
    "a command with a long id": (BINARY, binary(command={"id": "a" * 41, "pause": True}), "bad_request"),
    "a command to do nothing": (BINARY, binary(command={"id": "idle"}), "bad_request"),
    "a move with no version": (BINARY, binary(command={"id": "blind", "play": {}}), "stale"),
    "too much entropy": (BINARY, binary(command={"id": "much", "entropy": bytes(33)}), "bad_request"),
    "entropy after the deal": (BINARY, binary(command={"id": "late", "entropy": b"1"}), "too_late"),
    "bytes on a JSON socket": (JSON, binary(ping={}), "bad_request"),
    "no JSON": (JSON, "{ping}", "bad_request"),
    "no object": (JSON, "[]", "bad_request"),
    "an empty object": (JSON, "{}", "bad_request"),
    "a misspelt key": (JSON, '{"pong": {}}', "bad_request"),
    "two bodies": (JSON, '{"ping": {}, "listen": {}}', "bad_request"),
    "a number for a text": (JSON, '{"join": {"ticket": 1}}', "bad_request"),
    "half a character": (JSON, '{"join": {"ticket": "\\ud800"}}', "bad_request"),
    "nested too deep": (JSON, '{"a":' * 800, "bad_request"),
    "too long in bytes, not in letters": (JSON, "ә" * (MAX_FRAME_BYTES // 2 + 1), TOO_BIG),
}


@pytest.mark.parametrize(("subprotocol", "data", "expected"), KNOWN_FRAMES.values(), ids=KNOWN_FRAMES)
def test_a_bad_frame_gets_its_own_answer(stack, seated, subprotocol, data, expected):
    assert answer_to(stack, seated, subprotocol, lambda view: data) == expected


def decoded(subprotocol, data):
    """Returns an empty frame for what is no frame under this subprotocol."""
    with suppress(DecodeError, json_format.ParseError):
        if subprotocol == BINARY and isinstance(data, bytes):
            return ClientFrame.FromString(data)
        if subprotocol == JSON and isinstance(data, str) and data.lstrip().startswith("{"):
            return json_format.Parse(data, ClientFrame())
    return ClientFrame()


def expected_answer(subprotocol, data):
    """Returns the answer that random data must get. Rejects the example if it is a frame that makes sense."""
    if len(data.encode() if isinstance(data, str) else data) > MAX_FRAME_BYTES:
        return TOO_BIG
    frame = decoded(subprotocol, data)
    match kind := frame.WhichOneof("body"):
        case None:
            return "bad_request"
        case "join":
            return "bad_ticket"
        case "follow" | "watch" if not is_table_id(getattr(frame, kind).table_id):
            return "not_found"
        case "command" if not is_command_id(frame.command.id) or not frame.command.WhichOneof("kind"):
            return "bad_request"
        case "command" if frame.command.HasField("play"):
            return "stale"
    return reject()


def is_command_id(text):
    return 1 <= len(text) <= 40


@seeded(100)
@given(data=st.binary(max_size=60) | st.text(max_size=10))
def test_a_malformed_binary_frame(stack, seated, data):
    expected = expected_answer(BINARY, data)
    assert answer_to(stack, seated, BINARY, lambda view: data) == expected


@seeded(100)
@given(data=values.map(json.dumps) | st.text(max_size=30) | st.binary(max_size=5))
def test_a_malformed_json_frame(stack, seated, data):
    expected = expected_answer(JSON, data)
    assert answer_to(stack, seated, JSON, lambda view: data) == expected


tiles = st.sampled_from(["0-0", "6-5", "7-7", "1-", "", "1" * 500]) | st.text(max_size=5).filter(
    lambda text: "1" not in text
)
placements = st.builds(Placement, tile=tiles, end=st.integers(-1, 6), face_down=st.booleans())


def the_engines_refusal(hand, action):
    """Returns the name of the error with which the engine refuses this first lead from this hand."""
    rest = [tile for tile in TILES if tile not in hand]
    round_ = Match(Rules(redeal=False)).deal(
        Deal((tuple(hand), *(tuple(rest[at : at + 7]) for at in (0, 7, 14))))
    )
    with pytest.raises(RefusedError) as raised, refusing_faults():
        round_.check(move_from_proto(action))
    return raised.value.name


@seeded(100)
@given(
    action=st.builds(Action, kind=st.integers(-1, 5), placements=st.lists(placements, max_size=6)),
    id_=st.text(max_size=45),
)
def test_a_nonsensical_move_by_the_seat_whose_turn_it_is(stack, seated, action, id_):
    def frame(view):
        return binary(command=Command(id=id_, version=view.version, play=action))

    expected = the_engines_refusal(seated.hand, action) if is_command_id(id_) else "bad_request"
    assert answer_to(stack, seated, BINARY, frame) == expected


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
