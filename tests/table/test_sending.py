"""From a table's frames to the items on its gateways' streams."""

import random

from kozel_table.owned_table import Connection, GatewayStream, send_frames


async def test_every_connection_is_sent_its_own_frame_and_spectators_share_one():
    generator = random.Random(0)
    for _ in range(40):
        streams = [GatewayStream() for _ in range(3)]
        numbers = iter(range(1, 100))
        frames = [
            (
                [Connection(generator.choice(streams), next(numbers), None) for _ in range(size)],
                bytes([place]),
            )
            for place, size in enumerate([*generator.choices(range(4), k=generator.randrange(4)), 20])
        ]
        send_frames(frames, b"version")
        sent = {}
        for stream in streams:
            stream.outbox.close()
            async for (item,) in stream.outbox:
                assert item["frames"].count(frames[-1][1]) <= 1
                for place, number in enumerate(item["connections"]):
                    sent[stream, number] = item["frames"][min(place, len(item["frames"]) - 1)]
        assert sent == {(one.stream, one.number): frame for recipients, frame in frames for one in recipients}
