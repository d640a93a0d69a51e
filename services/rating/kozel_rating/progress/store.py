"""Stores each player's accuracy when a review is finished, and reads it back."""

from collections.abc import Collection
from dataclasses import astuple
from typing import Any

from sqlalchemy import Row, delete, exists, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import progress_pb2 as pb
from kozel.v1.archive_pb2 import MatchSummary
from kozel_api.accuracy import Tally, own_choices, tally_by_theme
from kozel_rating.archive.hidden import deleted_among, is_deleted
from kozel_rating.archive.match_kinds import is_listed
from kozel_rating.archive.schema import appearances, matches
from kozel_rating.archive.sides import sides_of
from kozel_rating.progress.schema import accuracies, shown
from kozel_rating.progress.summary import Played
from kozel_rating.reviews.reviewer import ReviewedMatch

LATEST_MATCHES = 100
_PLAYED = (
    select(accuracies, *matches.c["id", "finished_at"])
    .join_from(accuracies, matches)
    .where(~is_deleted(accuracies.c.player_id))
)


async def store_accuracies(db: AsyncConnection, match: ReviewedMatch) -> None:
    if _is_played_on(match.summary):
        return
    seats, rows = match.summary.seats, []
    deleted = await deleted_among(db, [seat.player.id for seat in seats])
    for side in sides_of(match.summary):
        for seat in side.seats:
            player_id = seats[seat].player.id
            if player_id and player_id not in deleted:
                tallies = tally_by_theme(own_choices(match.rounds, seat))
                rows.append(
                    {
                        "player_id": player_id,
                        "match_number": match.number,
                        "seat": seat,
                        "scope": _scope_of(match),
                        "partner_id": next((other for other in side.players if other != player_id), ""),
                        "tallies": [_as_row(theme, tally) for theme, tally in tallies.items()],
                    }
                )
    await db.execute(delete(accuracies).where(accuracies.c.match_number == match.number))
    if rows:
        await db.execute(insert(accuracies).values(rows))


async def latest(
    db: AsyncConnection,
    player_id: str,
    scopes: Collection[int],
    count: int = LATEST_MATCHES,
    before: int | None = None,
) -> dict[int, Played]:
    """Returns the player's reviewed matches by number, newest first."""
    number = accuracies.c.match_number
    query = _PLAYED.where(accuracies.c.player_id == player_id, accuracies.c.scope.in_(scopes))
    if before is not None:
        query = query.where(number < before)
    rows = await db.execute(query.order_by(number.desc()).limit(count))
    return {row.match_number: _played(row) for row in rows}


async def in_match(db: AsyncConnection, match_id: str) -> list[tuple[str, Played, bool]]:
    """Returns, in the order of seats, each player's id, their part, and whether they show their progress."""
    shows = exists().where(shown.c.player_id == accuracies.c.player_id).label("shows")
    query = _PLAYED.add_columns(shows).where(matches.c.id == match_id).order_by(accuracies.c.seat)
    return [(row.player_id, _played(row), row.shows) for row in await db.execute(query)]


async def unreviewed(db: AsyncConnection, player_id: str) -> list[str]:
    """Returns the ids of those of the player's latest matches that have no accuracy yet, newest first."""
    number = appearances.c.match_number
    recent = select(number).where(appearances.c.subject_id == player_id).order_by(number.desc())
    query = select(*matches.c["id", "summary"]).where(
        matches.c.number.in_(recent.limit(LATEST_MATCHES)), matches.c.review_version == 0
    )
    rows = await db.execute(query.order_by(matches.c.number.desc()))
    return [row.id for row in rows if not _is_played_on(MatchSummary.FromString(row.summary))]


async def is_shown(db: AsyncConnection, player_id: str) -> bool:
    return bool(
        await db.scalar(select(exists().where(shown.c.player_id == player_id, ~is_deleted(player_id))))
    )


async def set_shown(db: AsyncConnection, player_id: str, is_shown: bool) -> None:
    if is_shown:
        await db.execute(insert(shown).values(player_id=player_id).on_conflict_do_nothing())
    else:
        await db.execute(delete(shown).where(shown.c.player_id == player_id))


def _is_played_on(summary: MatchSummary) -> bool:
    """Such a match has no accuracy, since its player may have seen every hand."""
    return summary.HasField("copied")


def _scope_of(match: ReviewedMatch) -> pb.AccuracyScope.ValueType:
    if match.summary.practice:
        return pb.ACCURACY_SCOPE_PRACTICE
    return pb.ACCURACY_SCOPE_PUBLIC if is_listed(match.summary) else pb.ACCURACY_SCOPE_PRIVATE


def _as_row(theme: int, tally: Tally) -> list[float]:
    return [theme, *(round(figure, 6) for figure in astuple(tally))]


def _played(row: Row[*tuple[Any, ...]]) -> Played:
    tallies = {theme: Tally(*figures) for theme, *figures in row.tallies}
    return Played(row.id, row.finished_at, row.seat, row.scope, row.partner_id, tallies)
