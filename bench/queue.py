"""Times the lobby's matching pass over a full queue: reading, matching, committing and telling."""

import argparse
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from redis import Redis
from sqlalchemy import Engine, create_engine, delete, func, insert, make_url, select

from bench.summaries import spread
from kozel.v1.people_pb2 import REGARD_BLOCKED
from kozel_lobby.accounts import schema as accounts_schema
from kozel_lobby.people import schema as people_schema
from kozel_lobby.queue import schema as queue_schema
from kozel_lobby.storage.ids import new_id
from tests.metrics import metric
from tests.stack import Stack
from tests.waiting import wait_until

PASSES = "kozel_matching_pass_seconds"


def populate(engine: Engine, count: int, generator: random.Random) -> list[dict[str, object]]:
    """Adds players, and returns their rows for one queue. Half are in pairs, and a fifth have a block."""
    ids = sorted(new_id() for _ in range(count))
    pairs = [
        {"id": new_id(), "first_id": ids[n], "second_id": ids[n + 1], "name": ""}
        for n in range(0, count // 2, 2)
    ]
    blocks = [
        {"player_id": one, "other_id": generator.choice(ids), "regard": REGARD_BLOCKED}
        for one in generator.sample(ids, count // 5)
    ]
    with engine.begin() as db:
        db.execute(insert(accounts_schema.players), [{"id": one, "name": "Guest"} for one in ids])
        db.execute(insert(people_schema.pairs), pairs)
        db.execute(insert(people_schema.regards), blocks)
    parties = [(pair["id"], [pair["first_id"], pair["second_id"]]) for pair in pairs]
    parties += [(None, [one]) for one in ids[2 * len(pairs) :]]
    rows = []
    for pair_id, players in parties:
        party = {
            "pair_id": pair_id,
            "points": round(generator.gauss(1500, 150)),
            "variant": "kozel",
            "rated": True,
            "online": True,
        }
        rows += [{"player_id": one, **party} for one in players]
    return rows


def one_pass(stack: Stack, engine: Engine, rows: list[dict[str, object]]) -> tuple[float, int]:
    """Returns a pass's seconds, by the lobby's own histogram, and how many players it matched."""
    with Redis.from_url(stack.redis_url) as redis:
        redis.zadd("kozel:lobby:online", {str(row["player_id"]): time.time() for row in rows})
    passes, seconds = (metric(stack, "lobby-0", f"{PASSES}_{part}") for part in ("count", "sum"))
    with engine.begin() as db:
        db.execute(insert(queue_schema.queue), rows)
    wait_until(lambda: time.sleep(0.1) or metric(stack, "lobby-0", f"{PASSES}_count") > passes, "a pass")
    seconds = metric(stack, "lobby-0", f"{PASSES}_sum") - seconds
    with engine.begin() as db:
        matched = db.execute(select(func.count(queue_schema.queue.c.check_id))).scalar_one()
        db.execute(delete(queue_schema.queue))
    time.sleep(2)
    return seconds, matched


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    with TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        engine = create_engine(make_url(stack.postgres_url).set(drivername="postgresql+psycopg"))
        rows = populate(engine, args.players, random.Random(1))
        seconds, matched = zip(*(one_pass(stack, engine, rows) for _ in range(args.rounds)), strict=True)
    print(f"{args.players} waiting, {min(matched)} or more matched: {spread(seconds, 2)} s a pass")


if __name__ == "__main__":
    main()
