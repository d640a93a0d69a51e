"""Finds the rated matches that a moderator has chosen."""

from sqlalchemy import intersect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.voiding_pb2 import FindMatchesResponse
from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.voiding_pb2 import MatchChoice
from kozel_api.refusal import too_many
from kozel_api.times import timestamp
from kozel_rating.archive.arguments import id_of, ids_of, time_of
from kozel_rating.archive.schema import appearances, matches
from kozel_rating.archive.sides import sides_of

MAX_MATCHES = 5000
_MAX_BIGINT = 2**63 - 1


async def find_matches(db: AsyncConnection, choice: MatchChoice, up_to: int) -> FindMatchesResponse:
    """Rated matches commit in the order of their numbers, so the same `up_to` always gives the same ones."""
    player_id = id_of(choice.player_id, "player_id")
    others = ids_of([choice.partner_id] if choice.partner_id else choice.opponent_ids)
    together = intersect(
        *(
            select(appearances.c.match_number).where(appearances.c.subject_id.in_(ids), appearances.c.listed)
            for ids in ([player_id], others)
        )
    )
    query = select(*matches.c["number", "finished_at", "summary"])
    query = query.where(matches.c.number.in_(together), matches.c.rated)
    if choice.HasField("since"):
        query = query.where(matches.c.finished_at >= time_of(choice.since, "since"))
    if choice.HasField("until"):
        query = query.where(matches.c.finished_at < time_of(choice.until, "until"))
    if up_to:
        query = query.where(matches.c.number <= min(up_to, _MAX_BIGINT))
    rows = (await db.execute(query.order_by(matches.c.number).limit(MAX_MATCHES + 1))).all()
    if len(rows) > MAX_MATCHES:
        raise too_many(MAX_MATCHES, "matches at one table in a voiding", reason="voiding_too_large")
    found, times, players, met = FindMatchesResponse(), [], set[str](), set[str]()
    for number, finished_at, stored in rows:
        summary = MatchSummary.FromString(stored)
        own, opposite = sorted(
            (side.players for side in sides_of(summary)), key=lambda side: player_id not in side
        )
        chosen = set(own if choice.partner_id else opposite).intersection(others)
        if chosen and player_id in own:
            found.match_ids.append(summary.match_id)
            found.up_to = number
            times.append(finished_at)
            players.update(own, opposite)
            met |= chosen
    found.MergeFrom(
        FindMatchesResponse(
            player_ids=sorted(players),
            opponent_ids=[] if choice.partner_id else sorted(met),
            first_match_at=timestamp(min(times, default=None)),
            last_match_at=timestamp(max(times, default=None)),
        )
    )
    return found
