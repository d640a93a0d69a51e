"""Guests who play one match after another, and how long they are kept waiting."""

import asyncio
import hashlib
import math
import time
from contextlib import AsyncExitStack, contextmanager
from functools import partial

from websockets.exceptions import WebSocketException

from kozel_cli.load.load_match import LoadMatch
from kozel_cli.load.tally import Tally
from kozel_client import Client, RefusedError
from kozel_engine import Rules

STUCK_SECONDS = 90
# For a running match's next step; from opening a table until all four see the deal; for a match's file.
WAITS = ("move", "start", "result")


class Waits:
    """The waits that are going on, and the longest of each kind since `take_longest`."""

    def __init__(self):
        self._open = {}
        self._longest = dict.fromkeys(WAITS, 0.0)
        self._latest_served = dict.fromkeys(WAITS, 0.0)

    def begin(self, key, kind, now):
        """Ends the wait that `key` had before, if any."""
        self.end(key, now)
        self._open[key] = kind, now

    def end(self, key, now):
        if key in self._open:
            kind, since = self._open.pop(key)
            self._longest[kind] = max(self._longest[kind], now - since)
            self._latest_served[kind] = max(self._latest_served[kind], since)

    def none_from_before(self, moment):
        # It reads a copy, since the thread that injects faults calls this too.
        return all(since > moment for _, since in self._open.copy().values())

    def all_served_since(self, moment):
        """Returns whether a wait of each kind has begun and ended since then, and no older one is left."""
        return min(self._latest_served.values()) > moment and self.none_from_before(moment)

    def take_longest(self, now):
        longest, self._longest = self._longest, dict.fromkeys(WAITS, 0.0)
        for kind, since in self._open.values():
            longest[kind] = max(longest[kind], now - since)
        return longest


class Guest(Client):
    """Reports when its seat has missed a match's end, and so has to fetch it from the archive."""

    def __init__(self, url, on_missed_end):
        super().__init__(url, patience=STUCK_SECONDS)
        self._on_missed_end = on_missed_end

    async def replay(self, match_id, **options):
        self._on_missed_end(match_id)
        return await super().replay(match_id, **options)


class WatchedMatch(LoadMatch):
    def __init__(self, table_id, guests, think, tally, on_step):
        super().__init__(table_id, guests, think, tally)
        self.outcomes = {}
        self._on_step = on_step

    def _note_step(self, seat):
        had = min(self._steps)
        super()._note_step(seat)
        if seat.view.HasField("outcome"):
            self.outcomes[seat.view.your_seat] = seat.view.outcome
        if (have := min(self._steps)) > had:
            self._on_step(is_last=have == math.inf)


class Players:
    def __init__(self, url, think):
        self.url = url
        self.think = think
        self.tally = Tally()
        self.waits = Waits()
        self.tables_in_play = set()
        # By match: the outcome that each seat was told, and the digest of the file that was audited.
        self.outcomes = {}
        self.files = {}
        self.missed_ends = set()
        self._signing_in = asyncio.Semaphore(8)

    async def play_table(self, number, enough):
        """Plays until `enough()`, or the table's first error."""
        rules = Rules()
        try:
            async with AsyncExitStack() as closing:
                guests = []
                async with self._signing_in:
                    for seat in range(rules.players):
                        client = Guest(self.url, partial(self._note_missed_end, number))
                        guests.append(await closing.enter_async_context(client))
                        await client.sign_in_as_guest(f"Load {number}-{seat}")
                # The next match does not wait for this one's file, or a late result would hide a late start.
                async with asyncio.TaskGroup() as audits:
                    while not enough():
                        audits.create_task(self._audit(await self._play_match(number, guests, rules), guests))
        except* (RefusedError, OSError, WebSocketException) as failures:
            self.tally.error(f"table {number}: {failures.exceptions[0]!r}")

    async def count_changed_files(self):
        """Fetches every file again: a failover must not have undone what was once in the archive."""
        changed = 0
        async with Client(self.url, patience=STUCK_SECONDS) as client:
            for match_id, digest in self.files.items():
                try:
                    changed += hashlib.sha256(await client.download(match_id)).digest() != digest
                except RefusedError:
                    changed += 1
        return changed

    async def _play_match(self, number, guests, rules):
        def on_step(is_last):
            self.tables_in_play.add(number)
            if is_last:
                self.waits.end(number, time.monotonic())
            elif table.id not in self.missed_ends:
                self.waits.begin(number, "move", time.monotonic())

        with self._waiting(number, "start"):
            table = await guests[0].open_table(rules, turn_seconds=30, reserve_seconds=60)
            for seat, guest in enumerate(guests[1:], 1):
                await guest.take_seat(table.id, seat)
            match = WatchedMatch(table.id, guests, self.think, self.tally, on_step)
            await match.play(stuck_after=STUCK_SECONDS)
        self.outcomes[table.id] = list(match.outcomes.values())
        return match

    def _note_missed_end(self, number, match_id):
        if match_id not in self.missed_ends:
            self.missed_ends.add(match_id)
            self.waits.begin(number, "result", time.monotonic())

    async def _audit(self, match, guests):
        with self._waiting(match, "result"):
            file = await guests[0].download(match.table_id, wait=True)
        match.audit(file)
        self.files[match.table_id] = hashlib.sha256(file).digest()
        self.tally.matches += 1

    @contextmanager
    def _waiting(self, key, kind):
        self.waits.begin(key, kind, time.monotonic())
        try:
            yield
        finally:
            self.waits.end(key, time.monotonic())
