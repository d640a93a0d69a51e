"""Matches are played while faults strike, and afterwards what the players saw is held against the archive."""

import asyncio
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import psycopg
from redis import Redis

from kozel_cli.load.run import LoadRun
from kozel_cli.load.tally import Tally
from tests.chaos.faults import FAULTS
from tests.stack import Stack, wait_until
from tests.system.playing import metric

STUCK_SECONDS = 90
REPLICAS_OWN_KEYS = (b"kozel:lease:", b"kozel:replicas", b"kozel:gateway", b"kozel:lobby:online")


@dataclass
class Report:
    tally: Tally
    # By kind of fault: the longest that any match stood still, each time.
    standstills: dict = field(default_factory=lambda: defaultdict(list))
    archived: int = 0
    archived_twice: int = 0
    left_in_redis: int = 0
    left_in_memory: int = 0

    @property
    def failures(self):
        tally = self.tally
        return {
            "moves lost": tally.lost_moves,
            "moves doubled": tally.doubled_moves,
            "moves made for a player (time or seat lost)": tally.moves_by_server,
            "matches stuck or failed": tally.errors,
            "matches archived twice": self.archived_twice,
            "matches archived but not played out, or the reverse": abs(self.archived - tally.matches),
            "keys left in Redis": self.left_in_redis,
            "tables left in memory": self.left_in_memory,
        }


async def run_trial(folder, faults, *, matches, tables, think, seed, say=print):
    """Plays until every fault has struck and there have been enough matches."""
    loop, generator = asyncio.get_running_loop(), random.Random(seed)
    # A stack lives only as long as the thread that started it.
    with ThreadPoolExecutor(1) as operator:
        stack = Stack(folder, replicas=2)
        try:
            await loop.run_in_executor(operator, stack.start)
            run = LoadRun(stack.url, think=think, clock=(30, 60), patience=STUCK_SECONDS)
            report, struck = Report(run.tally), asyncio.Event()

            def enough():
                return bool(run.tally.errors) or (struck.is_set() and run.tally.matches >= matches)

            def strike(kind):
                FAULTS[kind](stack, generator)
                stack.wait_ready()

            playing = asyncio.gather(
                *(run.play_table(number, iter(enough, True)) for number in range(tables))
            )
            while len(run.in_play) < tables and not playing.done():
                await asyncio.sleep(0.1)
            for number, kind in enumerate(faults, 1):
                await asyncio.sleep(generator.uniform(0.5, 1.5))
                standstill = await longest_standstill(run, loop.run_in_executor(operator, strike, kind))
                report.standstills[kind].append(standstill)
                say(f"{number:3} {kind:20} stood still {standstill:5.2f} s; {run.tally.matches} matches")
                if run.tally.errors:
                    break
            struck.set()
            await playing
            await loop.run_in_executor(operator, inspect, stack, report)
            return report
        finally:
            await loop.run_in_executor(operator, stack.stop)


async def longest_standstill(run, fault):
    """Returns the longest wait of any running match, until the fault is mended and each has moved."""
    struck, longest, mended_at = set(run.in_play), 0, None
    while True:
        await asyncio.sleep(0.02)
        now = time.monotonic()
        last_steps = [match.last_step_at for match in struck & run.in_play]
        longest = max(longest, now - min(last_steps, default=now))
        if fault.done():
            fault.result()
            mended_at = mended_at or now
            if all(at > mended_at for at in last_steps):
                return longest


def inspect(stack, report):
    with Redis.from_url(stack.redis_url) as redis:

        def left_in_redis():
            return sum(not key.startswith(REPLICAS_OWN_KEYS) for key in redis.scan_iter())

        try:
            wait_until(lambda: not left_in_redis(), "the last results to be confirmed")
        except TimeoutError:
            report.left_in_redis = left_in_redis()
    report.left_in_memory = int(
        sum(metric(stack, f"table-{n}", "kozel_live_tables") for n in range(stack.replicas))
    )
    with psycopg.connect(stack.postgres_url) as db:
        # By the shuffle's commitment, since the match's id is unique whatever happens.
        rows, report.archived = db.execute(
            "SELECT count(*), count(DISTINCT record::json #>> '{shuffle,commitment}') FROM rating.matches"
        ).fetchone()
    report.archived_twice = rows - report.archived
