"""A load run: tables of guests who play one match after another."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

from websockets.exceptions import WebSocketException

from kozel_cli.load.load_match import LoadMatch
from kozel_cli.load.tally import Tally
from kozel_client import Client, RefusedError
from kozel_engine import Rules

_TABLES_SET_UP_AT_ONCE = 8


@dataclass
class LoadRun:
    url: str
    rules: Rules = field(default_factory=Rules)
    think: float = 0
    records: Path | None = None
    operator_token: str = ""
    # Turn and reserve. By default the clocks run, but are too long to run out.
    clock: tuple[int, int] = (600, 3600)
    # A match in which nothing happens for this many seconds, over and above the thinking, is stuck.
    patience: float = 180
    # Once set, each table plays out its match and starts no other.
    winding_down: bool = False
    tally: Tally = field(default_factory=Tally)
    in_play: set[LoadMatch] = field(default_factory=set)
    _setting_up: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_TABLES_SET_UP_AT_ONCE))

    async def play(self, tables: int, matches: int) -> None:
        await asyncio.gather(*(self.play_table(number, range(matches)) for number in range(1, tables + 1)))

    async def play_table(self, number: int, matches: Iterable[object]) -> None:
        """Plays one match for each item of `matches`, and stops at the first error."""
        try:
            async with AsyncExitStack() as closing:
                guests = []
                async with self._setting_up:
                    for seat in range(self.rules.players):
                        guests.append(
                            await closing.enter_async_context(
                                Client(self.url, operator_token=self.operator_token, patience=self.patience)
                            )
                        )
                        await guests[-1].sign_in_as_guest(f"Load {number}-{seat}")
                for _ in matches:
                    if self.winding_down:
                        break
                    await self._play_match(guests)
        except* (RefusedError, OSError, WebSocketException) as failures:
            self.tally.error(str(failures.exceptions[0]))

    async def _play_match(self, guests: Sequence[Client]) -> None:
        async with self._setting_up:
            table = await guests[0].open_table(
                self.rules, turn_seconds=self.clock[0], reserve_seconds=self.clock[1]
            )
            for seat, guest in enumerate(guests[1:], 1):
                await guest.take_seat(table.id, seat)
        match = LoadMatch(table.id, guests, self.think, self.tally)
        self.in_play.add(match)
        try:
            await match.play(stuck_after=self.patience + self.think)
        finally:
            self.in_play.remove(match)
        file = await guests[0].download(table.id, wait=True)
        if self.records:
            (self.records / f"{table.id}.json").write_bytes(file)
        match.audit(file)
        self.tally.matches += 1
