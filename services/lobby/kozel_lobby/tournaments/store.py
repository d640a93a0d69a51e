from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Float, cast, exists, func, select, true, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import not_found, unavailable
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.tables.schema import tables
from kozel_lobby.tournaments.availability import SOMEBODY_HAS_GONE
from kozel_lobby.tournaments.schema import tournament_log, tournament_people, tournaments

# A new field needs no new number; a new meaning does. A replica leaves a later format alone.
FORMAT = 1
DUE_TOURNAMENTS = select(tournaments.c.id).where(
    tournaments.c.due_at <= func.now(), tournaments.c.format <= FORMAT
)
# A condition on a row of `tables`, for the hall.
OF_LISTED_TOURNAMENT = exists().where(tournaments.c.id == tables.c.tournament_id, tournaments.c.listed)
MAX_LISTED = 50

_NOW = cast(func.extract("epoch", func.clock_timestamp()), Float)


class Stored(NamedTuple):
    tournament: pb.Tournament
    due_at: datetime | None


async def now(db: AsyncConnection) -> float:
    """Returns the database's time, which all replicas go by."""
    return float((await db.execute(select(_NOW))).scalar_one())


async def get_tournament(db: AsyncConnection, tournament_id: str, *, lock: bool = False) -> Stored:
    query = select(*tournaments.c["format", "tournament", "due_at"]).where(
        tournaments.c.id == checked_id(tournament_id, "tournament")
    )
    row = (await db.execute(query.with_for_update(key_share=True) if lock else query)).first()
    if row is None:
        raise not_found("tournament")
    if row.format > FORMAT:
        raise unavailable("a replica new enough for this tournament")
    return Stored(pb.Tournament.FromString(row.tournament), row.due_at)


async def version_of(db: AsyncConnection, tournament_id: str) -> tuple[int, float]:
    """Returns the tournament's version, and the database's time. Raises NOT_FOUND."""
    row = (
        await db.execute(
            select(tournaments.c.version, _NOW).where(
                tournaments.c.id == checked_id(tournament_id, "tournament")
            )
        )
    ).first()
    if row is None:
        raise not_found("tournament")
    return row[0], row[1]


async def due_ids(db: AsyncConnection) -> Sequence[str]:
    """Returns the tournaments that are due to advance and that nobody is changing at this moment."""
    query = DUE_TOURNAMENTS.order_by(tournaments.c.due_at).limit(100)
    return (await db.scalars(query.with_for_update(key_share=True, skip_locked=True))).all()


async def unfinished_ids(db: AsyncConnection, player_id: str, club_id: str) -> Sequence[str]:
    """Returns the unfinished tournaments of a player, of a club, or of a player in a club."""
    query = select(tournaments.c.id).where(~tournaments.c.is_over, tournaments.c.format <= FORMAT)
    if player_id:
        query = query.join(tournament_people).where(tournament_people.c.player_id == player_id)
    return (await db.scalars(query.where(tournaments.c.club_id == club_id) if club_id else query)).all()


async def ids_to_review(db: AsyncConnection) -> Sequence[str]:
    is_ahead_of_ladder = tournaments.c.club_id.is_not(None) & tournaments.c.ladder_version.is_distinct_from(
        tournaments.c.version
    )
    query = select(tournaments.c.id).where(
        tournaments.c.format <= FORMAT, is_ahead_of_ladder | (~tournaments.c.is_over & SOMEBODY_HAS_GONE)
    )
    return (await db.scalars(query.order_by(tournaments.c.is_over))).all()


async def note_ladder_followed(db: AsyncConnection, tournament_id: str) -> None:
    row = update(tournaments).where(tournaments.c.id == tournament_id)
    await db.execute(row.values(ladder_version=tournaments.c.version))


async def has(db: AsyncConnection, tournament_id: str) -> bool:
    return bool(await db.scalar(select(exists().where(tournaments.c.id == tournament_id))))


async def save(db: AsyncConnection, tournament: pb.Tournament) -> None:
    summary = pb.TournamentSummary(
        id=tournament.id,
        settings=tournament.settings,
        state=tournament.state,
        starts_at=tournament.starts_at if tournament.HasField("starts_at") else None,
        pair_count=sum(bool(entry.seed) or entry.state == pb.ENTRY_STATE_IN for entry in tournament.entries),
    )
    values = {
        "format": FORMAT,
        "tournament": tournament.SerializeToString(),
        "summary": summary.SerializeToString(),
        "organiser_id": tournament.organiser.id,
        "listed": tournament.settings.listed,
        "is_over": tournament.state >= pb.TOURNAMENT_STATE_FINISHED,
    }
    row = insert(tournaments).values(
        id=tournament.id,
        club_id=tournament.settings.club_id or None,
        version=1,
        **values,
    )
    await db.execute(
        row.on_conflict_do_update(
            index_elements=["id"], set_={**values, "version": tournaments.c.version + 1}
        )
    )


async def set_due(db: AsyncConnection, tournament_id: str, at: float | None) -> None:
    due_at = None if at is None else datetime.fromtimestamp(at, UTC)
    await db.execute(update(tournaments).where(tournaments.c.id == tournament_id).values(due_at=due_at))


async def count_unfinished_of(db: AsyncConnection, organiser_id: str) -> int:
    query = select(func.count()).where(tournaments.c.organiser_id == organiser_id, ~tournaments.c.is_over)
    return (await db.execute(query)).scalar_one()


async def summaries_of(
    db: AsyncConnection, player_id: str, club_id: str = "", *, most: int | None = MAX_LISTED
) -> list[pb.TournamentSummary]:
    theirs = select(tournament_people.c.tournament_id).where(tournament_people.c.player_id == player_id)
    return await _summaries(
        db, tournaments.c.id.in_(theirs) & (tournaments.c.club_id == club_id if club_id else true()), most
    )


async def listed_summaries(db: AsyncConnection, club_id: str) -> list[pb.TournamentSummary]:
    return await _summaries(
        db, tournaments.c.club_id == club_id if club_id else tournaments.c.listed, MAX_LISTED
    )


async def save_calls(
    db: AsyncConnection, tournament_id: str, calls: Mapping[str, pb.TournamentCall | None]
) -> None:
    if calls:
        rows = insert(tournament_people).values(
            [
                {
                    "player_id": player_id,
                    "tournament_id": tournament_id,
                    "call": call.SerializeToString() if call else None,
                }
                for player_id, call in calls.items()
            ]
        )
        await db.execute(
            rows.on_conflict_do_update(
                index_elements=["player_id", "tournament_id"], set_={"call": rows.excluded.call}
            )
        )


async def calls_for(db: AsyncConnection, player_id: str) -> list[pb.TournamentCall]:
    call = tournament_people.c.call
    query = (
        select(call).where(tournament_people.c.player_id == player_id, call.is_not(None)).limit(MAX_LISTED)
    )
    return [pb.TournamentCall.FromString(stored) for stored in await db.scalars(query)]


async def add_to_log(db: AsyncConnection, tournament_id: str, lines: Sequence[pb.LogLine]) -> None:
    if lines:
        await db.execute(
            insert(tournament_log).values(
                [{"tournament_id": tournament_id, "line": line.SerializeToString()} for line in lines]
            )
        )


async def log_before(
    db: AsyncConnection, tournament_id: str, number: int | None, most: int | None
) -> dict[int, pb.LogLine]:
    log = tournament_log.c
    query = select(log.number, log.line).where(
        log.tournament_id == tournament_id, true() if number is None else log.number < number
    )
    rows = await db.execute(query.order_by(log.number.desc()).limit(most))
    return {number: pb.LogLine.FromString(line) for number, line in rows}


async def _summaries(
    db: AsyncConnection, which: ColumnElement[bool], most: int | None
) -> list[pb.TournamentSummary]:
    query = (
        select(tournaments.c.summary)
        .where(which)
        .order_by(tournaments.c.is_over, tournaments.c.created_at.desc())
    )
    return [pb.TournamentSummary.FromString(stored) for stored in await db.scalars(query.limit(most))]
