"""The gateway's socket in JSON, frame by frame, with no client library in between."""

import asyncio
import json

from websockets.asyncio.client import connect


def json_socket(url, token="", **options):
    headers = options.pop("headers", {}) | ({"Authorization": f"Bearer {token}"} if token else {})
    return connect(
        f"ws{url.removeprefix('http')}/ws",
        subprotocols=["kozel.v1.json"],
        additional_headers=headers,
        **options,
    )


async def ask(socket, frame, answer_with):
    """Sends a frame, and returns that part of the first frame to have it."""
    await socket.send(json.dumps(frame))
    return await next_with(socket, answer_with)


async def next_with(socket, key):
    async with asyncio.timeout(60):
        while key not in (frame := json.loads(await socket.recv())):
            pass
    return frame[key]
