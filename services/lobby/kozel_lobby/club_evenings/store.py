from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Date, Text, bindparam, delete, exists, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_evening_pb2 import EveningSettings
from kozel.v1.club_pb2 import ROLE_MEMBER, ClubSettings
from kozel.v1.player_pb2 import Player
from kozel.v1.tournament_pb2 import TournamentSummary
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import player_columns, players
from kozel_lobby.club_evenings.schedule import WEEKS_BACK, Schedule, Week
from kozel_lobby.club_evenings.schema import club_evenings, evening_weeks
from kozel_lobby.clubs.schema import clubs, members
from kozel_lobby.meetings.attendance import CAN_COME
from kozel_lobby.meetings.schema import attendance
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.queries import among_given
from kozel_lobby.tournaments.schema import tournaments
from kozel_runtime.stores.statements import Statement

OCCASION_PREFIX = "club-evening/"

_PLAYER = bindparam("player", type_=Text)
_IS_THEIRS = (
    (members.c.player_id == _PLAYER)
    & (members.c.role >= ROLE_MEMBER)
    & (members.c.club_id == club_evenings.c.club_id)
    & ~club_evenings.c.stopped
)
# A condition on the parameter `player`, for the inbox.
HAS_EVENINGS = exists().where(_IS_THEIRS)

_EVENINGS = select(
    club_evenings, clubs.c.settings.label("club"), func.clock_timestamp().label("now")
).join_from(club_evenings, clubs)
_OF_CLUB = Statement(_EVENINGS.where(clubs.c.id == bindparam("club_id", type_=Text)))
_OF_PLAYER = Statement(_EVENINGS.join(members, _IS_THEIRS))
_WEEKS = Statement(
    select(evening_weeks, tournaments.c.summary)
    .outerjoin_from(evening_weeks, tournaments, tournaments.c.id == evening_weeks.c.tournament_id)
    .where(among_given(evening_weeks.c.club_id), evening_weeks.c.week >= bindparam("since", type_=Date))
)
# Leaving the club ends a promise at once, even if an older replica has left its row.
_PROMISES = (
    select(attendance.c.occasion)
    .join_from(attendance, players)
    .join(members, members.c.player_id == attendance.c.player_id)
    .where(members.c.club_id == func.split_part(attendance.c.occasion, "/", 2), members.c.role >= ROLE_MEMBER)
    .where(among_given(attendance.c.occasion), CAN_COME)
)
_COMING = Statement(_PROMISES.add_columns(*player_columns()).order_by(attendance.c.created_at, players.c.id))
_COUNTS = Statement(
    _PROMISES.add_columns(func.count(), func.bool_or(players.c.id == _PLAYER)).group_by(attendance.c.occasion)
)


@dataclass
class Evening:
    """A club's evening, as it was at `now` by the database's clock."""

    club_id: str
    club_name: str
    schedule: Schedule
    now: datetime
    reminded_until: datetime
    sequence: int = 0

    def occasion(self, week: date) -> str:
        """Returns the name of a week's promises, which is also the topic of its calls."""
        return f"{occasion_of(self.club_id)}/{week}"


class Count(NamedTuple):
    coming: int = 0
    has_reader: bool = False


def occasion_of(club_id: str) -> str:
    """Returns the name of the evening's lock and of its reminders."""
    return OCCASION_PREFIX + club_id


async def find(db: AsyncConnection, club_id: str) -> Evening | None:
    """Returns a club's evening, even a stopped one, with all its weeks."""
    return next(iter(await _with_weeks(db, await _OF_CLUB.rows(db, club_id=club_id), date.min)), None)


async def of_player(db: AsyncConnection, player_id: str) -> list[Evening]:
    """Returns the evenings of the player's clubs, without the weeks that are long past."""
    since = datetime.now(UTC).date() - timedelta(weeks=WEEKS_BACK + 2)
    return await _with_weeks(db, await _OF_PLAYER.rows(db, player=player_id), since)


async def club_playing(db: AsyncConnection, tournament_id: str) -> str | None:
    """Returns the club, if the tournament was made for one of its evenings."""
    query = (
        select(tournaments.c.club_id)
        .join_from(tournaments, evening_weeks, evening_weeks.c.club_id == tournaments.c.club_id)
        .where(tournaments.c.id == checked_id(tournament_id, "tournament"))
        .where(evening_weeks.c.tournament_id == tournaments.c.id)
    )
    club_id: str | None = await db.scalar(query)
    return club_id


async def save(db: AsyncConnection, evening: Evening, before: Schedule) -> None:
    """Stores the evening, and those of its weeks that differ from `before`."""
    schedule = evening.schedule
    values: dict[str, object] = {
        "settings": schedule.settings.SerializeToString(),
        "stopped": schedule.stopped,
        "sequence": evening.sequence,
        "reminded_until": evening.reminded_until,
    }
    row = insert(club_evenings).values(club_id=evening.club_id, **values)
    await db.execute(row.on_conflict_do_update(index_elements=["club_id"], set_=values))
    for week, one in schedule.weeks.items():
        if before.weeks.get(week) != one:
            tournament_id = one.tournament.id if one.tournament else None
            values = {"skipped": one.skipped, "moved_to": one.moved_to, "tournament_id": tournament_id}
            row = insert(evening_weeks).values(club_id=evening.club_id, week=week, **values)
            await db.execute(row.on_conflict_do_update(index_elements=["club_id", "week"], set_=values))


async def coming(db: AsyncConnection, evening: Evening, weeks: Collection[date]) -> dict[date, list[Player]]:
    """Returns the members who will come in each week, in the order in which they said so."""
    found: dict[str, list[Player]] = {evening.occasion(week): [] for week in weeks}
    for occasion, *player in await _COMING.rows(db, ids=list(found)):
        found[occasion].append(player_of(*player))
    return {week: found[evening.occasion(week)] for week in weeks}


async def coming_ids(db: AsyncConnection, evening: Evening, week: date) -> list[str]:
    return [player.id for player in (await coming(db, evening, [week]))[week]]


async def counts(db: AsyncConnection, occasions: Collection[str], reader_id: str) -> dict[str, Count]:
    rows = await _COUNTS.rows(db, ids=list(occasions), player=reader_id)
    return dict.fromkeys(occasions, Count()) | {occasion: Count(*count) for occasion, *count in rows}


async def forget_promises(db: AsyncConnection, club_id: str, player_id: str = "") -> set[str]:
    """Deletes a club's promises, one member's or everybody's. Returns their occasions."""
    promises = delete(attendance).where(attendance.c.occasion.startswith(f"{occasion_of(club_id)}/"))
    if player_id:
        promises = promises.where(attendance.c.player_id == player_id)
    return set(await db.scalars(promises.returning(attendance.c.occasion)))


async def _with_weeks(db: AsyncConnection, rows: Sequence[Any], since: date) -> list[Evening]:
    weeks: dict[str, dict[date, Week]] = defaultdict(dict)
    for one in await _WEEKS.rows(db, ids=[row.club_id for row in rows], since=since) if rows else ():
        tournament = TournamentSummary.FromString(one.summary) if one.summary else None
        weeks[one.club_id][one.week] = Week(
            one.skipped, one.moved_to and one.moved_to.astimezone(UTC), tournament
        )
    return [
        Evening(
            row.club_id,
            ClubSettings.FromString(row.club).name,
            Schedule(EveningSettings.FromString(row.settings), weeks[row.club_id], row.stopped),
            row.now.astimezone(UTC),
            row.reminded_until.astimezone(UTC),
            row.sequence,
        )
        for row in rows
    ]
