"""Drives the pool's pure logic with a made-up clock. Each player is a letter."""

import math
from itertools import count

from kozel.v1.queue_pb2 import WaitNoteKind
from kozel_lobby.queue.matching import Party
from kozel_lobby.queue.pool.census import Census
from kozel_lobby.queue.pool.clock import Clock
from kozel_lobby.queue.pool.model import Game, Pool, Seeker, Waiter, WaitingTable, games_of
from kozel_lobby.queue.pool.planning import plan


class PoolHarness:
    def __init__(self):
        self.now, self.up_since = 1000.0, -math.inf
        self.pool = Pool([], {}, [], {})
        # Those who are silent have closed the page, and still count as online.
        self.online, self.silent = set(), set()
        # Since the start: who was called, each note, and each started table's seats.
        self.calls, self.notes, self.started, self.plain = "", [], [], []
        self._ids = (f"new{n}" for n in count())

    def queue(
        self, names, *, variant="kozel", rated=False, any_game=False, casual=False, waited=0, pair=False
    ):
        for party in [names] if pair else names:
            waiters = tuple(Waiter(name, since=self.now - waited) for name in party)
            games = games_of(variant, rated, any_game, casual)
            self.pool.seekers.append(Seeker(Party(1500, tuple(party), waited), waiters, games))
        self.online.update(names)

    def table(self, seats, *, variant="kozel", rated=False, public=True, age=60):
        """Adds a table with seats such as "ab..". Its id is its first player's letter, in upper case."""
        table_id = seats.strip(".")[0].upper()
        waiters = [None if name == "." else Waiter(name, table_id) for name in seats]
        game = Game(variant, rated, len(seats))
        self.pool.tables[table_id] = WaitingTable(table_id, game, waiters, age, public, public)
        self.online.update(seats)
        return self.pool.tables[table_id]

    def waiter(self, name):
        return next((one for one in self.pool.waiters() if one.player_id == name), None)

    def call_me(self, names, *, leave=True):
        for waiter in self.pool.waiters():
            if waiter.player_id in names:
                waiter.call_until, waiter.is_reachable = self.now + 3600, True
        if leave:
            self.online -= set(names)

    def block(self, one, other):
        self.pool.blocks.setdefault(one, set()).add(other)
        self.pool.blocks.setdefault(other, set()).add(one)

    def member(self, name):
        return next(check.members[name] for check in self.pool.checks if name in check.members)

    @property
    def asked(self):
        return "".join(sorted(self.pool.asked_ids()))

    def census(self):
        return Census(self.pool, self.now)

    def confirm(self, names):
        self.online.update(names)
        for name in names:
            self.member(name).confirmed_at = self.now
        return self.run()

    def decline(self, name):
        self.member(name).has_declined = True
        return self.run()

    def run(self, seconds=1):
        """Lets the time go by, runs a pass, and returns who is then in a ready check."""
        self.now += seconds
        pool = self.pool
        for seeker in pool.seekers:
            seeker.party = seeker.party._replace(waited=self.now - seeker.waiters[0].since)
        for table in pool.tables.values():
            table.age += seconds
        for waiter in pool.waiters():
            if waiter.player_id not in self.silent:
                waiter.heard_at = self.now if waiter.player_id in self.online else None
        clock = Clock(self.now, self.now, self.up_since, -math.inf)
        self.plan = decided = plan(pool, clock, lambda: next(self._ids))
        self.calls += "".join(sorted(member.player_id for _, member in decided.calls))
        self.notes += sorted((one.player_id, WaitNoteKind.Name(one.kind)[15:]) for one in decided.notes)
        self.plain += decided.plain_checks
        for check, newcomers, _ in decided.starts:
            table = pool.tables.pop(check.id, None)
            seats = dict(enumerate(table.seats if table else ())) | newcomers
            self.started.append("".join(seats[seat].player_id for seat in range(check.game.seats)))
            pool.forget(set(newcomers.values()))
        pool.checks = [check for check in pool.checks if not check.is_complete]
        return self.asked
