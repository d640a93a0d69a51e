"""Plays matches while faults are injected, and then compares what the players saw with the archive.

A site is `SingleSite` or `ReplicatedSite`: it injects a fault, recovers, and says where its stores are.
"""

import asyncio
import math
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

import psycopg

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import TABLE_STATE_PLAYING, TABLE_STATE_STARTING
from kozel_cli.load.tally import Tally
from tests.chaos.players import Players
from tests.waiting import wait_until

REPLICAS_OWN_KEYS = (b"kozel:lease:", b"kozel:replicas", b"kozel:gateway", b"kozel:lobby:online")


@dataclass
class Report:
    tally: Tally
    planned_faults: int
    planned_matches: int
    longest_allowed: float = math.inf
    # By kind of fault: the longest wait of each kind, each time.
    waits: dict = field(default_factory=lambda: defaultdict(list))
    archived: int = 0
    archived_twice: int = 0
    changed_results: int = 0
    changed_files: int = 0
    closed_as_lost: int = 0
    left_open: int = 0
    left_in_redis: int = 0
    left_in_memory: int = 0

    @property
    def failures(self):
        tally = self.tally
        stalls = [waits["move"] for each in self.waits.values() for waits in each]
        return {
            "moves lost": tally.lost_moves,
            "moves doubled": tally.doubled_moves,
            "moves made for a player (time or seat lost)": tally.moves_by_server,
            "matches stuck or failed": tally.errors,
            "matches closed as lost": self.closed_as_lost,
            "matches archived twice": self.archived_twice,
            "matches archived but not played out, or the reverse": abs(self.archived - tally.matches),
            "results that players saw, missing from the archive or changed": self.changed_results,
            "files that players fetched, missing or changed since": self.changed_files,
            "faults under which a match stood still too long": sum(s > self.longest_allowed for s in stalls),
            "faults that did not happen or were not got over": self.planned_faults - len(stalls),
            "matches too few": max(0, self.planned_matches - tally.matches),
            "tables left open in the lobby": self.left_open,
            "keys left in Redis": self.left_in_redis,
            "tables left in memory": self.left_in_memory,
        }


async def run_trial(site, faults, *, matches, tables, think, seed, say=print):
    """Plays until every fault has been injected and there have been enough matches."""
    loop, generator = asyncio.get_running_loop(), random.Random(seed)
    # A site lives only as long as the thread that started it.
    with ThreadPoolExecutor(1) as operator:

        def operate(action, *arguments):
            return loop.run_in_executor(operator, action, *arguments)

        try:
            await operate(site.start)
            players = Players(site.url, think)
            tally, waits, all_injected = players.tally, players.waits, asyncio.Event()
            report = Report(tally, len(faults), matches, site.longest_stall)

            def enough():
                return all_injected.is_set() and (bool(tally.problems) or tally.matches >= matches)

            playing = asyncio.gather(*(players.play_table(number, enough) for number in range(tables)))
            while len(players.tables_in_play) < tables and not tally.errors and not playing.done():
                await asyncio.sleep(0.1)
            waits.take_longest(time.monotonic())
            for number, kind in enumerate(faults, 1):
                await asyncio.sleep(generator.uniform(0.5, 1.5))
                began, began_at = time.monotonic(), time.strftime("%H:%M:%S", time.gmtime())
                try:
                    await operate(site.inject, kind, generator, waits)
                except TimeoutError as error:
                    tally.problems.append(f"{kind}, at {began_at}: {error}")
                    say(tally.problems[-1])
                    break
                recovered = time.monotonic()
                while not waits.none_from_before(recovered):
                    await asyncio.sleep(0.02)
                report.waits[kind].append(longest := waits.take_longest(time.monotonic()))
                figures = ", ".join(f"{wait} {seconds:5.2f}" for wait, seconds in longest.items())
                say(
                    f"{number:3} {began_at} {kind:30} {figures} s; recovered in {recovered - began:2.0f} s; "
                    f"{tally.matches} matches, {len(players.missed_ends)} ends missed, "
                    f"{tally.lost_moves} moves lost"
                )
                if tally.errors:
                    break
            all_injected.set()
            await playing
            report.changed_files = await players.count_changed_files()
            await operate(inspect, site, players.outcomes, report)
            return report
        finally:
            await operate(site.stop)


def inspect(site, outcomes, report):
    with site.connect_redis() as redis, psycopg.connect(site.postgres_url, autocommit=True) as db:

        def nothing_is_left():
            report.left_in_redis = sum(not key.startswith(REPLICAS_OWN_KEYS) for key in redis.scan_iter())
            (report.left_open,) = db.execute(
                "SELECT count(*) FROM lobby.tables WHERE state IN (%s, %s)",
                (TABLE_STATE_STARTING, TABLE_STATE_PLAYING),
            ).fetchone()
            return not (report.left_in_redis or report.left_open)

        with suppress(TimeoutError):
            wait_until(nothing_is_left, "the last results to be confirmed")
        # Matches are counted by their shuffle's commitment, since their ids are always unique.
        rows, report.archived = db.execute(
            "SELECT count(*), count(DISTINCT record::json #>> '{shuffle,commitment}') FROM rating.matches"
        ).fetchone()
        (report.closed_as_lost,) = db.execute("SELECT count(*) FROM lobby.tables WHERE lost").fetchone()
        summaries = dict(db.execute("SELECT id, summary FROM rating.matches"))
    report.archived_twice = rows - report.archived
    report.changed_results = sum(
        any(outcome != MatchSummary.FromString(summaries.get(match_id, b"")).outcome for outcome in seen)
        for match_id, seen in outcomes.items()
    )
    report.left_in_memory = int(site.total("table", "kozel_live_tables"))
