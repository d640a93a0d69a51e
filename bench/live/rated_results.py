"""How fast the rating service archives a backlog of rated results."""

import asyncio
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial

import nats
import psycopg

from bench.live import servers
from bench.live.comparison import Figures, compare
from bench.live.cost import cost_of
from bench.live.options import Options
from bench.live.releases import Release
from kozel.internal.v1.events_pb2 import MatchResult
from kozel_engine import Record, Rules
from kozel_runtime.contracts.subjects import RESULTS, RESULTS_STREAM
from tests.rating.results import NOW, summary
from tests.seeded import random_match, seeded_id

_MATCHES_A_PLAYER = 20
_AS_PAIRS = 0.4
_MATCH_FILES = 50
_LONGEST_SECONDS = 30


def run(options: Options) -> None:
    backlog = [each.SerializeToString() for each in made_up_results(options.size(12_000, 2_000))]
    title = f"A backlog of {len(backlog):,} rated results"
    compare(title, options, partial(_measure, backlog, options.duration(_LONGEST_SECONDS, 10)))


def made_up_results(count: int) -> Iterator[MatchResult]:
    """Yields rated matches of four among players who meet again, some of them as standing pairs."""
    generator = random.Random(count)
    new_id = partial(seeded_id, generator)
    files = [_match_file(generator) for _ in range(_MATCH_FILES)]
    pairs = [(new_id(), new_id(), new_id()) for _ in range(max(4, 2 * count // _MATCHES_A_PLAYER))]
    for number in range(count):
        drawn = generator.sample(pairs, 4)
        sides = [
            one if generator.random() < _AS_PAIRS else (one[0], other[1], "")
            for one, other in (drawn[:2], drawn[2:])
        ]
        (first, third, ours), (second, fourth, theirs) = sides
        made = summary(
            [first, second, third, fourth],
            pairs=(ours, theirs),
            goats=[generator.randrange(2)],
            at=NOW - timedelta(seconds=count - number),
        )
        made.match_id = new_id()[:12]
        yield MatchResult(summary=made, record=generator.choice(files))


def _match_file(generator: random.Random) -> str:
    """Plays a match by the standard rules, and notes who moved as a table does."""
    _, played = random_match(Rules(), generator)
    rounds = tuple(replace(each, notes={"by": ["player"] * len(each.plays)}) for each in played.rounds)
    return Record(played.rules, rounds, played.shuffle, notes={"clock": {}}).to_json()


def _measure(backlog: list[bytes], seconds: float, release: Release) -> Figures:
    with servers.kozel(release) as server, psycopg.connect(server.stack.postgres_url, autocommit=True) as db:

        def archived() -> int:
            return db.execute("SELECT count(*) FROM rating.matches WHERE rated").fetchone()[0]

        with server.stack.down("rating-0"):
            asyncio.run(_publish(server.stack.nats_url, backlog))
        with cost_of(server) as cost:
            deadline, before = time.monotonic() + seconds, archived()
            while (after := archived()) < len(backlog) and time.monotonic() < deadline:
                time.sleep(0.2)
    count = after - before
    return {"archived a second": count / cost.seconds} | cost.cpu_figures("CPU a result, ms", 1000 / count)


async def _publish(url: str, backlog: list[bytes]) -> None:
    async with await nats.connect(url) as client:
        jetstream = client.jetstream()
        for result in backlog:
            await jetstream.publish(RESULTS, result)
        # The lobby takes them too, and has none of their tables.
        while (await jetstream.consumer_info(RESULTS_STREAM.name, "lobby")).num_pending:
            await asyncio.sleep(0.2)
