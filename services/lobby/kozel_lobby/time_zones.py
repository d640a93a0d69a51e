"""Time zones by name. They come from the tzdata package, since the machine's own may be out of date."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

DEFAULT_ZONE = "Asia/Almaty"
# How the API writes a time on a zone's clocks, as in 2026-12-25T19:00.
LOCAL_TIME = "%Y-%m-%dT%H:%M"


def is_time_zone(name: str) -> bool:
    return name in _names()


def zone_named(name: str) -> ZoneInfo:
    """Returns the zone, or the default one if the name is unknown.

    Names are checked before they are stored, but a later release may have stored one that is new.
    """
    return _load(name if is_time_zone(name) else DEFAULT_ZONE)


@cache
def _load(name: str) -> ZoneInfo:
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, name)


@cache
def _names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text().split())
