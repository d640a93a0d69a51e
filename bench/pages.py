"""How long pages take with a million archived matches, through a real stack's public HTTP API.

python -m bench.pages [--matches N]. It needs about 6 GB of temporary disk, and leaves nothing behind.
"""

import argparse
import asyncio
import os
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles

import httpx
import psycopg

from bench.made_up_archive import Population, load_everything, load_matches
from kozel.internal.v1.events_pb2 import MatchResult
from kozel_rating.ratings.recompute import recompute
from kozel_rating.storage.schema import metadata
from tests.rating.replica import running_replica
from tests.rating.results import record
from tests.stack import Stack

PLAYERS, PAIRS = 50_000, 20_000
TARGET_MS = 50
CALLS = 300
RECOMPUTED = 20_000
LEADERBOARD, HISTORY, PROFILE = (
    "RatingService/GetLeaderboard",
    "ArchiveService/ListMatches",
    "RatingService/GetProfile",
)


def ask(web: httpx.Client, method: str, body: dict, token: str = "") -> httpx.Response:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return web.post(f"/api/kozel.v1.{method}", json=body, headers=headers).raise_for_status()


def report(name: str, seconds: list[float]) -> float:
    """Prints a row of timings, and returns their 99th percentile in milliseconds."""
    cuts = quantiles(seconds, n=100, method="inclusive")
    print(f"{name:42} {cuts[49] * 1000:6.1f} {cuts[98] * 1000:6.1f} {max(seconds) * 1000:6.1f}", flush=True)
    return cuts[98] * 1000


def time_page(web: httpx.Client, name: str, method: str, bodies: list[dict], token: str = "") -> float:
    """Times one call at a time, in JSON, with no warming up, and returns the 99th percentile."""
    seconds = []
    for number in range(CALLS):
        began = time.perf_counter()
        response = ask(web, method, bodies[number % len(bodies)], token)
        seconds.append(time.perf_counter() - began)
        # An empty page, or one for which the lobby gave no names, would be quick for the wrong reason.
        assert re.search(r'"name": ?"[^"]', response.text), (name, response.text)
    return report(name, seconds)


def time_pages(web: httpx.Client, db: psycopg.Connection, people: Population, token: str) -> float:
    busiest, pair = people.players[0], people.pairs[0][2]
    numbers = "SELECT match_number FROM rating.appearances WHERE subject_id = %s ORDER BY 1"
    played = [number for (number,) in db.execute(numbers, [busiest])]
    deep = {"pageToken": str(played[len(played) // 10])}
    # Ids are random, so the first few are a fair sample.
    sample = "SELECT DISTINCT subject_id FROM rating.ratings WHERE NOT is_pair ORDER BY 1 LIMIT %s"
    anybody = [{"playerId": id_} for (id_,) in db.execute(sample, [2 * CALLS])]
    pages = [
        ("leaderboard of players, first page", LEADERBOARD, [{}]),
        ("leaderboard of players, last page", LEADERBOARD, [{"pageToken": "950"}]),
        ("leaderboard of pairs, first page", LEADERBOARD, [{"pairs": True}]),
        ("leaderboard of pairs, last page", LEADERBOARD, [{"pairs": True, "pageToken": "950"}]),
        ("own history, first page", HISTORY, [{}], token),
        ("own history, nine tenths down", HISTORY, [deep], token),
        ("another's history, first page", HISTORY, [{"playerId": busiest}]),
        ("another's history, nine tenths down", HISTORY, [{"playerId": busiest} | deep]),
        ("a pair's history", HISTORY, [{"pairId": pair}]),
        ("history of a different player each time", HISTORY, anybody[:CALLS]),
        ("a player's profile", PROFILE, [{"playerId": busiest}]),
        ("a pair's profile", PROFILE, [{"pairId": pair}], token),
        ("profile of a different player each time", PROFILE, anybody[CALLS:], token),
    ]
    print(f"The player has {len(played):,} matches. {CALLS} calls of each; load {os.getloadavg()[0]:.1f}.")
    print(f"{'ms':42}    p50    p99    max")
    return max([time_page(web, *page) for page in pages])


async def time_recomputing(postgres_url: str) -> None:
    async with running_replica(postgres_url) as replica:
        for what in ("with no ratings stored", "with all of them right"):
            began = time.perf_counter()
            done = await recompute(replica.database)
            rate = done.matches / (time.perf_counter() - began)
            print(
                f"Recomputing {done.matches:,} matches {what}: {rate:,.0f} a second, "
                f"{done.changed:,} of {done.ratings:,} changed; load {os.getloadavg()[0]:.1f}.",
                flush=True,
            )


async def time_archiving(postgres_url: str, people: Population) -> None:
    seconds = []
    async with running_replica(postgres_url) as replica:
        for match in people.matches(CALLS, rated=1):
            match.finished_at.GetCurrentTime()
            result = MatchResult(summary=match, record=record())
            began = time.perf_counter()
            await replica.archive.add([result])
            seconds.append(time.perf_counter() - began)
    report("(archiving a rated result, with no HTTP)", seconds)


def give_names(db: psycopg.Connection, people: Population) -> None:
    with db.cursor().copy("COPY lobby.players (id, name, name_key) FROM STDIN") as copy:
        # The first has signed in.
        for number, id_ in enumerate(people.players[1:]):
            copy.write_row((id_, f"Ойыншы {number}", f"ойыншы {number}"))
    with db.cursor().copy("COPY lobby.pairs (first_id, second_id, id, name) FROM STDIN") as copy:
        for number, pair in enumerate(people.pairs):
            copy.write_row((*pair, f"Жұп {number}"))


def main(matches: int) -> int:
    with (
        tempfile.TemporaryDirectory(prefix="kozel-bench-") as folder,
        Stack(Path(folder)) as stack,
        psycopg.connect(stack.postgres_url, autocommit=True) as db,
        httpx.Client(base_url=stack.url, trust_env=False, timeout=30) as web,
    ):
        me = ask(web, "AccountService/SignInAsGuest", {"name": "Әлия"}).json()
        people = Population(PLAYERS, PAIRS, busiest=me["player"]["id"])
        give_names(db, people)

        load_matches(db, people.matches(min(matches, RECOMPUTED), rated=1))
        db.execute("ANALYZE")
        asyncio.run(time_recomputing(stack.postgres_url))

        print(f"Loading {matches:,} matches of {PLAYERS:,} players and {PAIRS:,} pairs.", flush=True)
        # Its periodic jobs would wait for the tables, and hold up the load in turn.
        with stack.down("rating-0"):
            load_everything(db, people.matches(matches))
            db.execute("VACUUM ANALYZE")
            db.execute("CHECKPOINT")
        rows = {table: db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in metadata.tables}
        [size] = db.execute("SELECT pg_size_pretty(pg_database_size(current_database()))").fetchone()
        print(", ".join(f"{table} {count:,}" for table, count in rows.items()), f"({size})")

        worst = time_pages(web, db, people, me["token"])
        asyncio.run(time_archiving(stack.postgres_url, people))
    print(f"The worst p99 is {worst:.1f} ms; the target is {TARGET_MS}. Load {os.getloadavg()[0]:.1f}.")
    return int(worst >= TARGET_MS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1_000_000)
    sys.exit(main(parser.parse_args().matches))
