"""Puts rated matches into an archive through the rating service's own code, so their ratings are real."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.rules_pb2 import Clock
from kozel.v1.table_pb2 import ENDING_RESIGNED
from kozel_api.record_notes import match_notes
from kozel_engine import Chain, Match, Record, RecordedRound, Rules, Shuffle, deal_round, lay_line
from kozel_lobby.storage.ids import new_table_id
from kozel_rating.fair_play.examining import count_waiting, examine_matches
from kozel_rating.voiding.steps import excuse_counted
from tests.rating.replica import running_replica
from tests.rating.results import summary


class InPlace:
    """Does a worker's job without the cost of starting a process."""

    async def run(self, job, **_):
        return job()


def _for_partner(round_):
    before = [move for _, move in round_.plays]

    def gain(move):
        ends = lay_line(round_.rules, [*before, move]).ends.values()
        fits = [sum(any(map(tile.has, ends)) for tile in hand) for hand in round_.hands]
        return 2 * fits[(round_.turn + 2) % 4] - fits[(round_.turn + 1) % 4] - fits[(round_.turn + 3) % 4]

    return max(round_.legal_moves, key=gain)


@cache
def played(seed, variant="kozel", *, cheating=True, by="player"):
    """Returns a match and its record. If seats 0 and 2 cheat, they open rounds for each other, and win."""
    generator, rules = random.Random(f"{seed} {variant}"), Rules(variant=variant)
    while True:
        match, chain, entropy = Match(rules), Chain(generator.randbytes(32)), (b"",) * 4
        while not match.is_over:
            round_ = match.deal(deal_round(rules, chain.link(len(match.rounds) + 1), entropy))
            while not round_.is_over:
                cheats = cheating and round_.turn % 2 == 0 and len(round_.plays) < 2
                match.play(_for_partner(round_) if cheats else generator.choice(round_.legal_moves))
        if not cheating or match.goats == (1,):
            break
    rounds = (
        RecordedRound(each.deal, tuple(each.plays), chain.link(number), {"by": [by] * len(each.plays)})
        for number, each in enumerate(match.rounds, 1)
    )
    return match, Record(rules, tuple(rounds), Shuffle(chain.commitment, entropy))


def results(players, matches, *, variant="kozel", **options):
    """Returns rated matches a minute apart, of which the last has just ended."""
    now = datetime.now(UTC)
    return [
        _result(players, *played(number, variant, **options), now - timedelta(minutes=ago))
        for number, ago in enumerate(reversed(range(matches)))
    ]


def resignations(players, matches):
    """Returns matches that seats 1 and 3 resign before the first deal is played."""
    match, record = played(0)
    unplayed = replace(record, rounds=(replace(record.rounds[0], plays=(), notes={"by": []}),))
    return [_result(players, match, unplayed, datetime.now(UTC), is_resigned=True) for _ in range(matches)]


def _result(players, match, record, at, *, is_resigned=False):
    made = summary(players, goats=match.goats, at=at, variant=record.rules.variant)
    made.match_id = new_table_id()
    made.score.extend((0, 0) if is_resigned else match.standing.score)
    if is_resigned:
        made.outcome.ending = ENDING_RESIGNED
        for conduct in made.conduct:
            conduct.moves = 0
    result = MatchResult(summary=made, started_at=made.finished_at)
    result.record = replace(record, notes=match_notes(result, Clock())).to_json()
    return result


async def examine(rating):
    """Returns once every archived match is counted, by this replica or by another."""
    while True:
        await examine_matches(rating.database, InPlace(), excuse_counted)
        async with rating.database.connection() as db:
            if not await count_waiting(db):
                return


async def archive(postgres_url, given):
    """Archives, rates and counts the results, beside a running site or stack. Returns the matches' ids."""
    async with running_replica(postgres_url) as rating:
        await rating.archive.add(given)
        await examine(rating)
    return [result.summary.match_id for result in given]


async def archive_partners(postgres_url, players, matches=25):
    """Archives matches that seats 0 and 2 win by cheating. 25 are enough to flag them."""
    return await archive(postgres_url, results(players, matches))


async def archive_feeding(postgres_url, players):
    """Archives 3 matches that seats 1 and 3 resign at once, which lists them unless they played more."""
    return await archive(postgres_url, resignations(players, 3))
