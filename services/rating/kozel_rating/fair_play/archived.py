"""Reads archived rated matches for the evidence. It runs in worker processes, so it imports no store."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from statistics import fmean
from typing import NamedTuple

from kozel.v1.archive_pb2 import MatchSummary
from kozel_engine import verify
from kozel_rating.archive.sides import sides_of
from kozel_rating.fair_play.feeding import Result, results_of
from kozel_rating.fair_play.observations import Observation, observe, sums_of
from kozel_rating.fair_play.sums import Sums

# Two partners' ids, the lesser first.
Two = tuple[str, str]


class ArchivedRow(NamedTuple):
    number: int
    id: str
    summary: bytes
    record: str


class TellingMove(NamedTuple):
    """A move that suited the partner better than the other hands. It is stored as a list, in this order."""

    score: float
    match_number: int
    match_id: str
    round: int
    move: int
    seat: int
    player_id: str
    tile: str
    partner_fits: int
    others_fit: float
    unix_seconds: int
    variant: str


class SideReading(NamedTuple):
    two: Two
    sums: Sums
    telling: Sequence[TellingMove]


class Reading(NamedTuple):
    number: int
    at: datetime
    sides: Sequence[SideReading]
    results: dict[str, Result]


def read_matches(rows: Iterable[ArchivedRow]) -> list[Reading]:
    """Leaves out a match that cannot be read."""
    readings = []
    for row in rows:
        # Whatever is wrong with one match, it must not hold up those after it.
        with suppress(Exception):
            readings.append(_read(row))
    return readings


def _read(row: ArchivedRow) -> Reading:
    summary, verdict = MatchSummary.FromString(row.summary), verify(row.record)
    record, match = verdict.record, verdict.match
    if verdict.fault or not record or not match:
        raise ValueError("the match file does not verify")
    observations, sides = observe(record, match), []
    for number, side in enumerate(sides_of(summary)):
        first, second = sorted(side.players)
        telling = [
            TellingMove(
                score=score,
                match_number=row.number,
                match_id=row.id,
                round=seen.round,
                move=seen.move,
                seat=seen.seat,
                player_id=summary.seats[seen.seat].player.id,
                tile=str(match.rounds[seen.round - 1].plays[seen.move].move.tiles[0]),
                partner_fits=seen.tiles[0],
                others_fit=fmean(seen.tiles[1:]),
                unix_seconds=summary.finished_at.seconds,
                variant=record.rules.variant,
            )
            for seen in observations
            if seen.side == number and (score := _score(seen)) > 0
        ]
        sides.append(SideReading((first, second), sums_of(observations, number), telling))
    return Reading(row.number, summary.finished_at.ToDatetime(UTC), sides, results_of(summary))


def _score(seen: Observation) -> float:
    """A move ranks high only if it weighs in the test, and a moderator can see why by counting tiles."""
    return min(seen.sums.excess, seen.tiles[0] - fmean(seen.tiles[1:]))
