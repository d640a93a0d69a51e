"""Guests at a table of a running stack, and ways to look at the stack."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass

import httpx
import pytest
from websockets.asyncio.client import connect

from kozel_client import Client, RefusedError, Seat
from kozel_engine import Rules
from tests.metrics import total_in

# A round or two.
SHORT = Rules(target=25, threshold=0)


@asynccontextmanager
async def guests(url, count=4, **options):
    async with AsyncExitStack() as closing:
        clients = [await closing.enter_async_context(Client(url, **options)) for _ in range(count)]
        for name, client in zip(["Әлия", "Нұрлан", "Olga", "Марат"] * count, clients, strict=False):
            await client.sign_in_as_guest(name)
        yield clients


async def fill_table(clients, rules=SHORT, **clock):
    table = await clients[0].open_table(rules, **clock)
    for seat in range(1, rules.players):
        await clients[seat].take_seat(table.id, seat)
    return table.id


@dataclass
class LiveMatch:
    id: str
    clients: list[Client]
    seats: list[Seat]

    async def mover(self):
        """Returns the seat to move, once every seat has the same step."""
        await eventually(
            lambda: (
                len({seat.view.version.step for seat in self.seats}) == 1
                and any(seat.view.hand.legal for seat in self.seats)
            )
        )
        return next(seat for seat in self.seats if seat.view.hand.legal)

    async def move(self):
        """Makes one move, and returns when every seat has it."""
        seat = await self.mover()
        step = seat.view.version.step
        move = seat.legal_moves[0]
        # A knock may play itself first.
        with nullcontext() if move.placements else suppress(RefusedError):
            await seat.play(move)
        for each in self.seats:
            await each.wait_for(lambda view: view.version.step > step)

    async def finish(self):
        await asyncio.gather(*map(play_on, self.seats))


@asynccontextmanager
async def live_match(url, rules=SHORT, **clock):
    """Yields a match of new guests, who are seated and have been dealt the first round."""
    async with guests(url, rules.players) as clients, AsyncExitStack() as closing:
        table_id = await fill_table(clients, rules, **clock)
        seats = await asyncio.gather(
            *(closing.enter_async_context(client.join(table_id)) for client in clients)
        )
        for seat in seats:
            await seat.wait_for(lambda view: view.rounds)
        yield LiveMatch(table_id, clients, seats)


async def play_on(seat):
    async for moves in seat.turns():
        await seat.play(moves[0])


async def refusal(call):
    """Awaits a call that must be refused, and returns the name of the error's code."""
    with pytest.raises(RefusedError) as raised:
        await call
    return raised.value.name


async def eventually(condition, seconds=60):
    """Returns the condition's first true result. The longer it takes, the less often it is asked."""
    began = time.monotonic()
    while True:
        result = condition()
        if result := await result if asyncio.iscoroutine(result) else result:
            return result
        waited = time.monotonic() - began
        assert waited < seconds, f"still not so after {seconds} s"
        await asyncio.sleep(min(0.02 + waited / 5, 0.25))


def metric(stack, child, name, **labels):
    return total_in([httpx.get(f"{stack.ops_url(child)}/metrics", verify=False).text], name, **labels)


@asynccontextmanager
async def down(stack, child, *signum):
    """Does what `Stack.down` does, without blocking the clients that run on this loop."""
    outage = stack.down(child, *signum)
    await asyncio.to_thread(outage.__enter__)
    try:
        yield
    finally:
        await asyncio.to_thread(outage.__exit__, None, None, None)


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
