"""The date and the time in a call's words."""

from datetime import datetime
from zoneinfo import ZoneInfo

from kozel_lobby.calls.call import Text
from kozel_lobby.time_zones import is_time_zone, zone_named

_MONTHS = Text(
    "қаңтар ақпан наурыз сәуір мамыр маусым шілде тамыз қыркүйек қазан қараша желтоқсан",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    "January February March April May June July August September October November December",
)


def on_clock(text: Text, time: datetime, zone: ZoneInfo, *, name_zone: bool = False) -> Text:
    """Fills in `{date}` and `{time}` as that zone's clocks have them."""
    local = time.astimezone(zone)
    clock = f"{local:%H:%M}"
    if name_zone:
        offset = f"{local:%z}"
        clock += f" (UTC{offset[0]}{int(offset[1:3])}{'' if offset[3:] == '00' else ':' + offset[3:]})"
    date = Text._make(f"{local.day} {months.split()[local.month - 1]}" for months in _MONTHS)
    return text.format(date=date, time=clock)


def body_at(text: Text, time: datetime, own_zone: str, site_zone: ZoneInfo) -> Text:
    """Fills in the time in the reader's zone. If that is unknown, it uses and names the site's."""
    if is_time_zone(own_zone):
        return on_clock(text, time, zone_named(own_zone))
    return on_clock(text, time, site_zone, name_zone=True)
