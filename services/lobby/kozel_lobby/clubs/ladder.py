"""A club's ladder: its pairs, by wins and losses at its tables, online and in person."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Text, bindparam, delete, func, select, tuple_, union_all
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.club_pb2 import ROLE_MEMBER, Rung
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.rating_pb2 import Rating
from kozel_lobby.clubs.roster.people import Roster
from kozel_lobby.clubs.schema import club_records, clubs, ladder_corrections, members
from kozel_lobby.clubs.sides import Entrant, PairKey, Partnership, Partnerships, Side, identify
from kozel_lobby.people.schema import pairs as stored_pairs
from kozel_runtime.stores.statements import Statement

MAX_RUNGS = 100
# Of the many who may stand level, so many are put in order of rating.
_MOST_RANKED = 500
# After adding up so many typed records, it lets other requests have their turn.
_RECORDS_A_TURN = 2000

_CLUB = bindparam("club", type_=Text)
_IN_CLUB = select(members.c.player_id).where(members.c.club_id == _CLUB, members.c.role >= ROLE_MEMBER)
_COUNTED = union_all(
    *(
        select(*table.c["pair_id", "wins", "losses"]).where(table.c.club_id == _CLUB)
        for table in (club_records, ladder_corrections)
    )
).subquery()
# A correction may take away a match from before the two were a standing pair.
_WINS, _LOSSES = (func.greatest(func.sum(column), 0) for column in _COUNTED.c["wins", "losses"])
_STANDING = (
    select(*stored_pairs.c["id", "name", "first_id", "second_id"], _WINS, _LOSSES)
    .outerjoin_from(stored_pairs, _COUNTED, _COUNTED.c.pair_id == stored_pairs.c.id)
    .where(stored_pairs.c.first_id.in_(_IN_CLUB), stored_pairs.c.second_id.in_(_IN_CLUB))
    .where(~stored_pairs.c.parted)
    .group_by(stored_pairs.c.id)
    .order_by(_LOSSES - _WINS, stored_pairs.c.created_at, stored_pairs.c.id)
)
_ALL_RECORDS, _BEST_RECORDS = Statement(_STANDING), Statement(_STANDING.limit(_MOST_RANKED))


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


async def note_results(
    db: AsyncConnection, club_id: str, summaries: Iterable[MatchSummary], times: int = 1
) -> None:
    """Adds the matches' wins and losses to the records of the standing pairs that played them."""
    wins, losses = Counter[str](), Counter[str]()
    for summary in summaries:
        for side, seat in enumerate(summary.seats[:2]):
            if seat.pair.id and summary.outcome.goats:
                (losses if side in summary.outcome.goats else wins)[seat.pair.id] += times
    if (pair_ids := sorted({*wins, *losses})) and await _lock_if_open(db, club_id):
        rows = insert(club_records).values(
            [
                {"club_id": club_id, "pair_id": pair_id, "wins": wins[pair_id], "losses": losses[pair_id]}
                for pair_id in pair_ids
            ]
        )
        added = {name: club_records.c[name] + rows.excluded[name] for name in ("wins", "losses")}
        await db.execute(rows.on_conflict_do_update(index_elements=["club_id", "pair_id"], set_=added))


async def correct(
    db: AsyncConnection, club_id: str, tournament_id: str, records: Mapping[tuple[str, ...], tuple[int, int]]
) -> None:
    """Replaces the tournament's corrections. Wins and losses are keyed by two players' ids, in order."""
    own = {"club_id": club_id, "tournament_id": tournament_id}
    if not await _lock_if_open(db, club_id):
        return
    await db.execute(delete(ladder_corrections).filter_by(**own))
    two = stored_pairs.c["first_id", "second_id"]
    found = await db.execute(select(stored_pairs.c.id, *two).where(tuple_(*two).in_(list(records))))
    rows = [
        {**own, "pair_id": pair_id, "wins": records[one, other][0], "losses": records[one, other][1]}
        for pair_id, one, other in found
    ]
    if rows:
        await db.execute(insert(ladder_corrections).values(rows))


async def standing_records(db: AsyncConnection, club_id: str, *, only_best: bool) -> list[Record]:
    return [
        Record(*row) for row in await (_BEST_RECORDS if only_best else _ALL_RECORDS).rows(db, club=club_id)
    ]


async def contenders(
    records: Sequence[Record], typed: Sequence[TypedRecord], players: Mapping[str, Player], roster: Roster
) -> list[Rung]:
    """Returns the pairs that may be on the ladder, which ratings decide among those who stand level."""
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
        if number % _RECORDS_A_TURN == 0:
            await asyncio.sleep(0)
    for name, won, lost in only_names:
        wins[found := pairs.named(name)] += won
        losses[found] += lost
    by_key = pairs.by_key
    leads = {key: won - losses[key] for key, won in wins.items()}
    in_order = sorted(leads, key=leads.__getitem__, reverse=True)
    best = list(
        islice((key for key in in_order if key in shown or not by_key[key].has_removed), _MOST_RANKED)
    )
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
    return sorted(rungs, key=lambda rung: (_lead(rung), rung.rating.points, rung.wins), reverse=True)[
        :MAX_RUNGS
    ]


def _lead(rung: Rung) -> int:
    return rung.wins - rung.losses


async def _lock_if_open(db: AsyncConnection, club_id: str) -> bool:
    """Keeps the club from closing during this transaction. Returns False if it has closed."""
    query = select(clubs.c.id).where(clubs.c.id == club_id).with_for_update(read=True, key_share=True)
    return bool(await db.scalar(query))
