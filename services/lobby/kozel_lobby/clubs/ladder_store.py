"""The wins and losses of a club's standing pairs at its online tables."""

from collections import Counter
from collections.abc import Iterable, Mapping

from sqlalchemy import Text, bindparam, delete, func, select, tuple_, union_all
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel_lobby.clubs.ladder import MOST_RANKED, Record
from kozel_lobby.clubs.schema import club_records, clubs, ladder_corrections, members
from kozel_lobby.people.schema import pairs as stored_pairs
from kozel_runtime.stores.statements import Statement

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
_ALL_RECORDS, _BEST_RECORDS = Statement(_STANDING), Statement(_STANDING.limit(MOST_RANKED))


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


async def _lock_if_open(db: AsyncConnection, club_id: str) -> bool:
    """Keeps the club from closing during this transaction. Returns False if it has closed."""
    query = select(clubs.c.id).where(clubs.c.id == club_id).with_for_update(read=True, key_share=True)
    return bool(await db.scalar(query))
