"""Results as the table sends them. Unless told otherwise, `a` and `c` beat `b` and `d` in a rated match."""

import base64
import itertools
import random
from datetime import UTC, datetime, timedelta
from functools import cache

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.table_pb2 import BOT_REASON_LEFT, ENDING_ABANDONED, ENDING_PLAYED_OUT
from kozel_api.rules import rules_to_proto
from kozel_engine import Record, Rules
from tests.seeded import random_match

NOW = datetime.now(UTC).replace(microsecond=0)
MOVES = 30
_numbers = itertools.count()


def summary(
    players="abcd",
    *,
    pairs=("", ""),
    goats=(1,),
    ending=ENDING_PLAYED_OUT,
    left=(),
    bot_moves=(0, 0, 0, 0),
    fish=(0, 0, 0, 0),
    random_partners=False,
    at=NOW,
    rated=True,
    public=False,
    practice=False,
    **rules,
):
    """Returns a match's summary. `players` are by seat, `pairs` by side, and bots hold the seats `left`."""
    made = MatchSummary(
        match_id=base64.b32encode(next(_numbers).to_bytes(10))[4:].decode().lower(),
        rules=_rules(len(players), **rules),
        rated=rated,
        public=public,
        practice=practice,
    )
    made.finished_at.FromDatetime(at)
    made.outcome.ending = ending
    made.outcome.goats.extend(goats)
    for number, player in enumerate(players):
        seat = made.seats.add(bot=BOT_REASON_LEFT if number in left else None)
        if player:
            seat.player.id = player
        if pair := pairs[number % 2]:
            seat.pair.id = pair
        seat.random_partner = random_partners and not pair
        made.conduct.add(moves=MOVES, moves_by_bot=bot_moves[number], fish=fish[number])
    return made


def result(*players, **details):
    return MatchResult(summary=summary(*players, **details), record=record())


@cache
def record():
    """Returns one short match file, which serves every result because ratings never read it."""
    _, played = random_match(Rules(target=25, threshold=0), random.Random(1))
    return Record(played.rules, played.rounds, played.shuffle, notes={"clock": {}}).to_json()


@cache
def _rules(players, **settings):
    return rules_to_proto(Rules(players=players, **settings))


def evenings(count):
    """Six players in every arrangement and with every ending, not in the order of time."""
    generator = random.Random(count)
    for _ in range(count):
        players = generator.sample("abcdef", 4)
        pairs = ["".join(sorted(players[side::2])) if generator.random() < 0.5 else "" for side in (0, 1)]
        ending = generator.choice(
            [{"goats": [0]}, {"goats": [1]}] * 4 + [{"goats": [], "ending": ENDING_ABANDONED}]
        )
        yield result(
            players,
            pairs=pairs,
            left=[seat for seat in range(4) if generator.random() < 0.1],
            random_partners=True,
            rated=generator.random() < 0.7,
            variant=generator.choice(["kozel", "kozel", "sea"]),
            at=NOW - timedelta(days=generator.uniform(0, 20)),
            **ending,
        )
