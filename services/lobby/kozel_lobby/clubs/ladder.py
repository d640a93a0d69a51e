"""A club's ladder: its pairs, by wins and losses at its tables, online and in person."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from kozel.v1.club_pb2 import Rung
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.rating_pb2 import Rating
from kozel_lobby.clubs.roster.people import Roster
from kozel_lobby.clubs.sides import Entrant, PairKey, Partnership, Partnerships, Side, identify

MAX_RUNGS = 100
# Many pairs may be level, and at most this many are put in order of rating.
MOST_RANKED = 500
# Other requests get the event loop after this many typed records have been added up.
_RECORDS_BETWEEN_YIELDS = 2000


class Record(NamedTuple):
    """A standing pair's results online."""

    pair_id: str
    name: str
    first_id: str
    second_id: str
    wins: int
    losses: int


class TypedRecord(NamedTuple):
    """A pair's results at one in-person tournament."""

    side: Side
    wins: int
    losses: int


async def contenders(
    records: Sequence[Record], typed: Sequence[TypedRecord], players: Mapping[str, Player], roster: Roster
) -> list[Rung]:
    """Returns the pairs that may be on the ladder. Ratings then decide among those that are level."""
    # Changing partners make thousands of pairs, so a message is built only for those who may be shown.
    wins, losses, standing, shown = Counter[PairKey](), Counter[PairKey](), [], {}
    for pair_id, name, first_id, second_id, won, lost in records:
        two = first_id, second_id
        # One of the two may have left between the reads.
        if all(one in players for one in two):
            partners = tuple(identify(Entrant(id=one), roster, players) for one in two)
            key = tuple(sorted(one.key for one in partners))
            standing.append(Partnership(key, name, partners))
            shown[key] = Pair(id=pair_id, name=name, players=[players[one] for one in two])
            wins[key], losses[key] = won, lost
    entrants = {entrant for record in typed for entrant in record.side.players}
    people = {entrant: identify(entrant, roster, players) for entrant in entrants}
    pairs, only_names = Partnerships(standing), []
    for number, (side, won, lost) in enumerate(typed, 1):
        if found := pairs.add(side, people):
            wins[found] += won
            losses[found] += lost
        elif side.name:
            only_names.append((side.name, won, lost))
        if number % _RECORDS_BETWEEN_YIELDS == 0:
            await asyncio.sleep(0)
    for name, won, lost in only_names:
        wins[found := pairs.named(name)] += won
        losses[found] += lost
    by_key = pairs.by_key
    leads = {key: won - losses[key] for key, won in wins.items()}
    in_order = sorted(leads, key=leads.__getitem__, reverse=True)
    best = list(islice((key for key in in_order if key in shown or not by_key[key].has_removed), MOST_RANKED))
    least = min((leads[key] for key in best[:MAX_RUNGS]), default=0)
    return [
        Rung(pair=shown.get(key) or by_key[key].pair, wins=wins[key], losses=losses[key])
        for key in best
        if leads[key] >= least
    ]


def ranked(rungs: Sequence[Rung], ratings: Sequence[Rating]) -> list[Rung]:
    """Returns the ladder. `ratings` are the standing pairs', in order, or empty if they cannot be reached."""
    for rung, rating in zip((rung for rung in rungs if rung.pair.id), ratings, strict=False):
        rung.rating.CopyFrom(rating)
    return nlargest(MAX_RUNGS, rungs, key=lambda one: (one.wins - one.losses, one.rating.points, one.wins))
