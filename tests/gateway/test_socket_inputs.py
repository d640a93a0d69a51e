"""The fuzzer's harness without the fuzzer: its seeds, and what it has found."""

import pytest
from websockets.frames import Opcode

from kozel_gateway.visitors.rate_limits import FRAME_BURST
from tests.fuzz.socket_run import Gateway, Mode, frame
from tests.fuzz.socket_seeds import PING, as_input, first_move, seeds


async def test_every_seed_runs_and_together_they_bring_every_answer_that_needs_no_lobby():
    frames = [each for seed in seeds() for each in await Gateway().run(seed)]
    expected = {"view", "update", "heartbeat", "table_changed", "page_changed", "error"}
    assert {each.WhichOneof("body") for each in frames} >= expected


@pytest.mark.parametrize("form", [Mode(0), Mode.JSON])
async def test_a_seeds_move_is_made_at_the_table(form):
    frames = await Gateway().run(as_input(form | Mode.DEALT, first_move(Mode.DEALT)))
    [answer] = [each.answer for each in frames if each.HasField("answer")]
    assert not answer.HasField("error")


@pytest.mark.parametrize(
    ("first", "repeated", "last"),
    [
        (b"", frame(Opcode.PING, b""), frame(Opcode.BINARY, PING)),
        (b"", frame(Opcode.PONG, b""), frame(Opcode.BINARY, PING)),
        (frame(Opcode.BINARY, b"", fin=False), frame(Opcode.CONT, b"", fin=False), frame(Opcode.CONT, PING)),
    ],
    ids=["pings", "pongs", "empty fragments"],
)
async def test_a_flood_of_frames_that_carry_no_message_is_cut_off(first, repeated, last):
    for count, heartbeats in ((FRAME_BURST, 1), (40_000, 0)):
        frames = await Gateway().run(bytes([Mode.OPENED, 0]) + first + repeated * count + last)
        assert len(frames) == heartbeats


async def test_a_socket_that_we_closed_is_not_counted_once_its_client_has_gone():
    """The harness raises if anything outlives the connection."""
    frames = await Gateway().run(bytes([Mode.OPENED, 0]) + frame(Opcode.BINARY, PING) * 3 * FRAME_BURST)
    assert frames[-1].HasField("error")
