"""The socket fuzzer's first inputs: every kind of request, frame and command."""

from google.protobuf.json_format import MessageToJson
from websockets.frames import Opcode

from kozel.v1.socket_pb2 import ClientFrame
from kozel_api.moves import move_to_proto
from tests.fuzz.socket_run import END_OF_MESSAGE, TABLE, TICKETS, Mode, frame, handshake, table_for

PING = ClientFrame(ping={}).SerializeToString()
ODD_VALUES = [
    *("null", "true", "[]", "{}", "[null]", "-1", "1e999", "NaN", "4294967296"),
    *(r'"\ud800"', '"ә"', '""'),
]
COMMANDS = {
    "entropy": b"random",
    "ready": 1,
    "pause": True,
    "resign": True,
    "leave": {},
    "take_back": {},
    "ask_hint": {},
}


def join(seat):
    return ClientFrame(join={"ticket": TICKETS[seat]})


def first_move(mode):
    harness = table_for(mode)
    move = harness.new_command(play=move_to_proto(harness.legal[0]))
    return [join(harness.mover), ClientFrame(command=move)]


def as_input(mode, frames):
    messages = (
        MessageToJson(each, indent=None).encode() if Mode.JSON in mode else each.SerializeToString()
        for each in frames
    )
    return bytes([mode | Mode.OPENED | Mode.MESSAGES, 0]) + END_OF_MESSAGE.join(messages)


def words():
    """Yields the fuzzer's dictionary: the words that it would not find by chance."""
    kinds = [ClientFrame.DESCRIPTOR]
    for kind in kinds:
        for field in kind.fields:
            yield f'"{field.json_name}":'
            if field.message_type and field.message_type not in kinds:
                kinds.append(field.message_type)
    yield from ODD_VALUES
    yield from (END_OF_MESSAGE, b"\r\nContent-Length: 1", b"\r\nTransfer-Encoding: chunked", b"\r\nOrigin: ")


def seeds():
    commands = [ClientFrame(command={"id": kind, kind: value}) for kind, value in COMMANDS.items()]
    others = [
        ClientFrame(follow={"table_id": TABLE}),
        ClientFrame(watch={"table_id": TABLE}),
        ClientFrame(listen={"inbox": True, "hall": True, "page_id": TABLE, "page_updates": True}),
        ClientFrame(ping={}),
    ]
    for form in (Mode(0), Mode.JSON):
        yield as_input(form, others)
        for table in (Mode(0), Mode.DEALT, Mode.DEALT | Mode.PRACTICE):
            yield as_input(form | table, [join(0), *commands, join(2), *commands])
        for table in (Mode.DEALT, Mode.DEALT | Mode.SEA):
            yield as_input(form | table, first_move(table))

    in_parts = frame(Opcode.BINARY, PING[:1], fin=False) + frame(Opcode.PING, b"?")
    for frames in (
        in_parts + frame(Opcode.CONT, PING[1:]),
        frame(Opcode.TEXT, b"\xd2", fin=False) + frame(Opcode.CONT, b"\x9a"),
        frame(Opcode.PONG, b"") + frame(Opcode.CLOSE, b"\x03\xe8bye") + frame(Opcode.BINARY, PING),
        frame(Opcode.BINARY, bytes(4097)),
        frame(Opcode.BINARY, PING) * 450,
        frame(Opcode.PING, b"") * 450,
    ):
        yield bytes([Mode.OPENED, 0]) + frames

    post = b"POST /api HTTP/1.1\r\nHost: kozel.test\r\n"
    for request in (
        handshake(),
        handshake(more="Cookie: kozel_session=token\r\nOrigin: https://kozel.test\r\n"),
        handshake(more="X-Forwarded-For: 2001:db8::1, 192.0.2.1\r\nX-Forwarded-Proto: https\r\n"),
        handshake(more="Kozel-Operator-Token: x\r\nSec-WebSocket-Extensions: permessage-deflate\r\n"),
        post + b"Connection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 2\r\n\r\n{}" + handshake(),
        post + b"Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\nLate: 1\r\n\r\n",
        b"GET / HTTP/1.1\r\n\r\n" * 12,
    ):
        for size in (0, 1, min(len(request), 255)):
            yield bytes([0, size]) + request + frame(Opcode.BINARY, PING)
