"""Guests at a table of a running stack."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass

from kozel_client import Client, RefusedError, Seat
from kozel_engine import Rules
from tests.waiting import eventually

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
