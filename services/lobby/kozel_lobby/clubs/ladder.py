from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.club_pb2 import ROLE_MEMBER, Rung
from kozel_lobby.clubs.schema import club_records, clubs, members
from kozel_lobby.people import pairs
from kozel_lobby.people.schema import pairs as stored_pairs

MAX_RUNGS = 100
# Of the many who may stand level, so many are put in order of rating.
_MOST_RANKED = 500


async def note_result(db: AsyncConnection, club_id: str, summary: MatchSummary) -> None:
    goats = summary.outcome.goats
    has_lost = {
        seat.pair.id: side in goats for side, seat in enumerate(summary.seats[:2]) if seat.pair.id and goats
    }
    if has_lost and await db.scalar(
        select(clubs.c.id).where(clubs.c.id == club_id).with_for_update(read=True, key_share=True)
    ):
        rows = insert(club_records).values(
            [
                {"club_id": club_id, "pair_id": pair_id, "wins": int(not lost), "losses": int(lost)}
                for pair_id, lost in sorted(has_lost.items())
            ]
        )
        added = {name: club_records.c[name] + rows.excluded[name] for name in ("wins", "losses")}
        await db.execute(rows.on_conflict_do_update(index_elements=["club_id", "pair_id"], set_=added))


async def rungs_of(db: AsyncConnection, club_id: str) -> list[Rung]:
    """Without ratings, and so not yet in their last order."""
    in_club = select(members.c.player_id).where(members.c.club_id == club_id, members.c.role >= ROLE_MEMBER)
    wins, losses = (func.coalesce(column, 0) for column in club_records.c["wins", "losses"])
    own_record = (club_records.c.club_id == club_id) & (club_records.c.pair_id == stored_pairs.c.id)
    query = (
        select(stored_pairs.c.id, wins, losses)
        .outerjoin_from(stored_pairs, club_records, own_record)
        .where(
            stored_pairs.c.first_id.in_(in_club),
            stored_pairs.c.second_id.in_(in_club),
            ~stored_pairs.c.parted,
        )
    )
    rows = (
        await db.execute(query.order_by(losses - wins, stored_pairs.c.created_at).limit(_MOST_RANKED))
    ).all()
    found = await pairs.find_pairs(db, [row[0] for row in rows])
    return [Rung(pair=found[pair_id], wins=won, losses=lost) for pair_id, won, lost in rows]


def in_order(rungs: list[Rung]) -> list[Rung]:
    return sorted(rungs, key=lambda rung: (rung.losses - rung.wins, -rung.rating.points))[:MAX_RUNGS]
