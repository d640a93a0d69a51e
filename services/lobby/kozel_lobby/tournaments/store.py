from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Float,
    Text,
    bindparam,
    cast,
    exists,
    func,
    select,
    true,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import not_found, unavailable
from kozel_api.times import timestamp_at
from kozel_lobby.clubs.schema import clubs
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.queries import among
from kozel_lobby.tables.schema import tables
from kozel_lobby.tournaments.availability import SOMEBODY_HAS_GONE
from kozel_lobby.tournaments.play import dates
from kozel_lobby.tournaments.play.league import deadline_of
from kozel_lobby.tournaments.schema import tournament_people, tournaments
from kozel_runtime.stores.statements import Statement

# A new field needs no new number; a new meaning does. A replica leaves a later format alone.
FORMAT = 2
DUE_TOURNAMENTS = select(tournaments.c.id).where(
    tournaments.c.due_at <= func.now(), tournaments.c.format <= FORMAT
)
# A condition on a row of `tables`, for the hall.
OF_LISTED_TOURNAMENT = exists().where(tournaments.c.id == tables.c.tournament_id, tournaments.c.listed)
MAX_LISTED = 50

_NOW = cast(func.extract("epoch", func.clock_timestamp()), Float)
_TOURNAMENT = bindparam("tournament_id", type_=Text)
_IS_IT = tournaments.c.id == _TOURNAMENT
_STORED = select(*tournaments.c["format", "tournament", "due_at", "created_at"]).where(_IS_IT)
_GET, _LOCK = Statement(_STORED), Statement(_STORED.with_for_update(key_share=True))
_TIME = Statement(select(_NOW))
_HEAD = Statement(
    select(tournaments.c.version, _NOW, *clubs.c["settings", "listed", "roster_version"])
    .outerjoin_from(tournaments, clubs, clubs.c.id == tournaments.c.club_id)
    .where(_IS_IT)
)
_SAVED = {
    name: bindparam(f"new_{name}", type_=tournaments.c[name].type)
    for name in ("format", "tournament", "summary", "organiser_id", "listed", "is_over")
}
_SAVE = Statement(
    insert(tournaments)
    .values(id=_TOURNAMENT, club_id=bindparam("club"), version=1, **_SAVED)
    .on_conflict_do_update(index_elements=["id"], set_={**_SAVED, "version": tournaments.c.version + 1})
)
_SET_DUE = Statement(update(tournaments).where(_IS_IT).values(due_at=bindparam("due")))


class Head(NamedTuple):
    """What is read of a tournament for every answer, beside its cached page."""

    version: int
    now: float
    # These are None if it has no club, or the club has closed.
    club_settings: bytes | None
    is_club_listed: bool | None
    roster_version: int | None


class Stored(NamedTuple):
    tournament: pb.Tournament
    due_at: datetime | None


def stored_format_of(tournament: pb.Tournament) -> int:
    """Returns the earliest format that holds the tournament, so that a rollback opens all that it can."""
    settings = tournament.settings
    pairs = [entry.pair for entry in tournament.entries]
    pairs += [lineup.pair for entry in tournament.entries for lineup in entry.earlier]
    needs_second = (
        settings.partners,
        settings.round_days,
        settings.rated,
        settings.format == pb.FORMAT_WINNERS_STAY,
        any(player.person_id for pair in pairs for player in pair.players),
    )
    return 2 if any(needs_second) else 1


async def now(db: AsyncConnection) -> float:
    """Returns the database's time, which all replicas go by."""
    return float(await _TIME.scalar(db))


async def get_tournament(db: AsyncConnection, tournament_id: str, *, lock: bool = False) -> Stored:
    row = await (_LOCK if lock else _GET).first(db, tournament_id=checked_id(tournament_id, "tournament"))
    if row is None:
        raise not_found("tournament")
    if row.format > FORMAT:
        raise unavailable("a replica new enough for this tournament")
    return Stored(dated(row.tournament, row.created_at), row.due_at)


def dated(stored: bytes, created_at: datetime) -> pb.Tournament:
    """Decodes a tournament, and works out its `held_at`, which an older release does not keep up."""
    tournament = pb.Tournament.FromString(stored)
    tournament.held_at.CopyFrom(dates.held_at(tournament) or timestamp_at(created_at.timestamp()))
    return tournament


async def head_of(db: AsyncConnection, tournament_id: str) -> Head:
    """Returns what a cached page is checked against. Raises NOT_FOUND."""
    row = await _HEAD.first(db, tournament_id=checked_id(tournament_id, "tournament"))
    if row is None:
        raise not_found("tournament")
    return Head(*row)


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


def summary_of(tournament: pb.Tournament) -> pb.TournamentSummary:
    return pb.TournamentSummary(
        id=tournament.id,
        held_at=dates.held_at(tournament),
        held_on=tournament.held_on,
        deadline=deadline_of(tournament),
        settings=tournament.settings,
        state=tournament.state,
        starts_at=tournament.starts_at if tournament.HasField("starts_at") else None,
        pair_count=sum(bool(entry.seed) or entry.state == pb.ENTRY_STATE_IN for entry in tournament.entries),
    )


async def save(db: AsyncConnection, tournament: pb.Tournament) -> None:
    if held_at := dates.held_at(tournament):
        tournament.held_at.CopyFrom(held_at)
    summary = summary_of(tournament)
    await _SAVE.run(
        db,
        tournament_id=tournament.id,
        club=tournament.settings.club_id or None,
        new_format=stored_format_of(tournament),
        new_tournament=tournament.SerializeToString(),
        new_summary=summary.SerializeToString(),
        new_organiser_id=tournament.organiser.id,
        new_listed=tournament.settings.listed,
        new_is_over=tournament.state >= pb.TOURNAMENT_STATE_FINISHED,
    )


async def set_due(db: AsyncConnection, tournament_id: str, at: float | None) -> None:
    due_at = None if at is None else datetime.fromtimestamp(at, UTC)
    await _SET_DUE.run(db, tournament_id=tournament_id, due=due_at)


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


async def _summaries(
    db: AsyncConnection, which: ColumnElement[bool], most: int | None
) -> list[pb.TournamentSummary]:
    query = (
        select(tournaments.c.summary)
        .where(which)
        .order_by(tournaments.c.is_over, tournaments.c.created_at.desc())
    )
    summaries = [pb.TournamentSummary.FromString(stored) for stored in await db.scalars(query.limit(most))]
    # A summary has no date if an older release stored it, or if it is dated by its creation.
    if undated := {one.id: one for one in summaries if not one.HasField("held_at")}:
        whole = select(*tournaments.c["tournament", "created_at"]).where(among(tournaments.c.id, undated))
        for tournament in [dated(*row) for row in await db.execute(whole)]:
            undated[tournament.id].held_at.CopyFrom(tournament.held_at)
            undated[tournament.id].held_on = tournament.held_on
    return sorted(
        summaries, key=lambda one: (one.state >= pb.TOURNAMENT_STATE_FINISHED, -one.held_at.seconds)
    )
