from typing import Any

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.call_pb2 import CallSettings, QuietHours
from kozel_lobby.calls.preferences import Preferences
from kozel_lobby.calls.schema import call_settings
from kozel_lobby.time_zones import is_time_zone

COLUMNS = call_settings.c[Preferences._fields]


def preferences_from(row: Any) -> Preferences:
    """Converts a row that has `COLUMNS`, or None."""
    stored = {name: getattr(row, name, None) for name in Preferences._fields}
    chosen: dict[str, Any] = {name: value for name, value in stored.items() if value is not None}
    chosen["kinds_off"] = tuple(stored["kinds_off"] or ())
    return Preferences(**chosen)


async def get_preferences(db: AsyncConnection, player_id: str) -> Preferences:
    query = select(*COLUMNS).where(call_settings.c.player_id == player_id)
    return preferences_from((await db.execute(query)).first())


async def set_preferences(db: AsyncConnection, player_id: str, **values: object) -> None:
    """Sets some of the columns. The caller holds the player's lock."""
    if values:
        row = insert(call_settings).values(player_id=player_id, **values)
        await db.execute(row.on_conflict_do_update(index_elements=["player_id"], set_=values))


async def set_time_zone(db: AsyncConnection, player_id: str, time_zone: str) -> None:
    """Notes the zone that a player's browser has named, unless it is unknown."""
    if is_time_zone(time_zone):
        await set_preferences(db, player_id, time_zone=time_zone)


def settings_message(preferences: Preferences) -> CallSettings:
    return CallSettings(
        kinds_off=preferences.kinds_off,
        quiet_hours=QuietHours(from_hour=preferences.quiet_from, until_hour=preferences.quiet_until),
        daily_cap=preferences.daily_cap,
        time_zone=preferences.time_zone,
    )
