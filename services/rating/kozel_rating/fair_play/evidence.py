"""Reads the evidence on partners for a moderator. An answer is bounded, however long they have played."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import fair_play_pb2 as pb
from kozel_api.times import timestamp, timestamp_at
from kozel_rating.archive.schema import matches
from kozel_rating.archive.voided import is_voided
from kozel_rating.fair_play.archived import TellingMove, Two
from kozel_rating.fair_play.model_hint import ReviewedMatch
from kozel_rating.fair_play.partnership_store import IS_FLAGGED, are_the_two, sums_from
from kozel_rating.fair_play.schema import partnership_points as points
from kozel_rating.fair_play.schema import partnerships
from kozel_rating.fair_play.views import seen_mark, suspect
from kozel_rating.reviews.schema import round_reviews

MAX_POINTS = 200
MAX_PARTNERSHIPS = 20
# The model's hint is from the reviewed ones among so many of the latest matches.
HINT_MATCHES = 40
_LISTED = select(*(column for column in partnerships.c if column.name != "telling"))


async def list_flagged(
    db: AsyncConnection, moderator_id: str, *, seen: bool, skip: int, most: int
) -> list[pb.Partnership]:
    seen_at = partnerships.c.seen_at
    query = _LISTED.where(
        IS_FLAGGED, seen_at.is_not(None) if seen else seen_at.is_(None), ~_has(moderator_id)
    )
    in_order = query.order_by(partnerships.c.p, *partnerships.primary_key)
    return [_partnership(row) for row in await db.execute(in_order.offset(skip).limit(most))]


async def list_of_player(db: AsyncConnection, moderator_id: str, player_id: str) -> list[pb.Partnership]:
    query = _LISTED.where(_has(player_id), ~_has(moderator_id))
    in_order = query.order_by(partnerships.c.p, partnerships.c.matches.desc(), *partnerships.primary_key)
    return [_partnership(row) for row in await db.execute(in_order.limit(MAX_PARTNERSHIPS))]


async def evidence_on(db: AsyncConnection, two: Two) -> pb.GetPartnerEvidenceResponse:
    row = (await db.execute(select(partnerships).where(are_the_two(partnerships, two)))).first()
    if not row:
        return pb.GetPartnerEvidenceResponse(
            partnership=pb.Partnership(partners=map(suspect, two), p=1, lowest_p=1)
        )
    theirs = are_the_two(points, two)
    shown = select(points).where(theirs, points.c.matches.in_(spread(row.matches))).order_by(points.c.matches)
    voided = set(
        await db.scalars(select(points.c.match_number).where(theirs, is_voided(points.c.match_number)))
    )
    return pb.GetPartnerEvidenceResponse(
        partnership=_partnership(row),
        series=[
            pb.EvidencePoint(matches=point.matches, at=timestamp(point.at), z=point.z, p=point.p)
            for point in await db.execute(shown)
        ],
        positions=[_position(TellingMove(*move), voided) for move in row.telling],
        voided_matches=len(voided),
    )


def spread(count: int) -> list[int]:
    """Returns up to `MAX_POINTS` of the numbers from 1 to `count`, evenly spread, with the first and last."""
    steps = min(count, MAX_POINTS) - 1
    return [1 + (count - 1) * step // max(steps, 1) for step in range(steps + 1)]


async def reviewed_matches(db: AsyncConnection, two: Two) -> list[ReviewedMatch]:
    latest = select(points.c.match_number).where(are_the_two(points, two)).order_by(points.c.matches.desc())
    reviews = select(func.array_agg(round_reviews.c.review)).where(
        round_reviews.c.match_number == matches.c.number
    )
    query = select(*matches.c["summary", "record"], reviews.scalar_subquery().label("reviews")).where(
        matches.c.number.in_(latest.limit(HINT_MATCHES)), matches.c.review_version > 0
    )
    found = await db.execute(query)
    return [ReviewedMatch(two[0], row.summary, row.record, row.reviews) for row in found if row.reviews]


def _has(player_id: str) -> ColumnElement[bool]:
    return (partnerships.c.first_id == player_id) | (partnerships.c.second_id == player_id)


def _partnership(row: Row[*tuple[Any, ...]]) -> pb.Partnership:
    sums = sums_from(row.sums)
    return pb.Partnership(
        partners=[suspect(row.first_id), suspect(row.second_id)],
        matches=row.matches,
        moves=sums.moves,
        p=row.p,
        lowest_p=row.lowest_p,
        flagged=row.flagged_at is not None,
        z=sums.z,
        first_match_at=timestamp(row.first_match_at),
        last_match_at=timestamp(row.last_match_at),
        flagged_at=timestamp(row.flagged_at),
        seen=seen_mark(row.seen_by, row.seen_at),
        returned=row.returned,
    )


def _position(move: TellingMove, voided: Collection[int]) -> pb.TellingPosition:
    return pb.TellingPosition(
        match_id=move.match_id,
        round=move.round,
        move=move.move,
        seat=move.seat,
        player_id=move.player_id,
        tile=move.tile,
        partner_fits=move.partner_fits,
        others_fit=move.others_fit,
        at=timestamp_at(move.unix_seconds),
        variant=move.variant,
        voided=move.match_number in voided,
    )
