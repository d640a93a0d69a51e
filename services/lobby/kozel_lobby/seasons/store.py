from typing import Any

from sqlalchemy import Text, bindparam, delete, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.season_pb2 import SeasonSettings
from kozel_api.refusal import not_found
from kozel_lobby.clubs.roster.schema import roster_people
from kozel_lobby.seasons.rules import StoredSeason
from kozel_lobby.seasons.schema import seasons
from kozel_lobby.storage.ids import is_id
from kozel_runtime.stores.statements import Statement

MAX_CLUBS = 20

_SEASONS = select(*seasons.c["id", "club_id", "settings", "is_ended", "left_out"])
_THE_SEASON = Statement(_SEASONS.where(seasons.c.id == bindparam("season", type_=Text)))
_OF_CLUB = Statement(
    _SEASONS.where(seasons.c.club_id == bindparam("club", type_=Text)).order_by(seasons.c.created_at.desc())
)
_CLUBS_OF = Statement(
    select(seasons.c.club_id)
    .join_from(roster_people, seasons, seasons.c.club_id == roster_people.c.club_id)
    .where(roster_people.c.player_id == bindparam("player", type_=Text))
    .group_by(seasons.c.club_id)
    .order_by(func.max(seasons.c.created_at).desc())
    .limit(MAX_CLUBS)
)


async def get_season(db: AsyncConnection, season_id: str) -> StoredSeason:
    """Returns the season, which changes only under its club's lock. Raises NOT_FOUND."""
    if is_id(season_id) and (row := await _THE_SEASON.first(db, season=season_id)):
        return _season_of(row)
    raise not_found("season", reason="season_gone")


async def seasons_of(db: AsyncConnection, club_id: str) -> list[StoredSeason]:
    """Returns the club's seasons, the latest first."""
    found = map(_season_of, await _OF_CLUB.rows(db, club=club_id))
    return sorted(found, key=lambda season: season.settings.last_day, reverse=True)


async def clubs_with_seasons(db: AsyncConnection, player_id: str) -> list[str]:
    """Returns the clubs that have a season, and have the account on their roster."""
    return [row.club_id for row in await _CLUBS_OF.rows(db, player=player_id)]


async def save(db: AsyncConnection, season: StoredSeason) -> None:
    values = {
        "settings": season.settings.SerializeToString(),
        "is_ended": season.is_ended,
        "left_out": sorted(season.left_out),
    }
    row = insert(seasons).values(id=season.id, club_id=season.club_id, **values)
    await db.execute(row.on_conflict_do_update(index_elements=["id"], set_=values))


async def delete_season(db: AsyncConnection, season_id: str) -> None:
    await db.execute(delete(seasons).where(seasons.c.id == season_id))


def _season_of(row: Any) -> StoredSeason:
    settings = SeasonSettings.FromString(row.settings)
    return StoredSeason(row.id, row.club_id, settings, row.is_ended, frozenset(row.left_out))
