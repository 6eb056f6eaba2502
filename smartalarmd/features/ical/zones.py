"""What a calendar means by the name of a time zone that it does not define."""

import contextlib
import functools
import re
import zoneinfo
from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

_LABEL = re.compile(r"\(?(?:UTC|GMT) ?(?:([+\-−]) ?(\d\d?)[:.]?(\d\d)?)?\)? *(.*)", re.IGNORECASE)
_DAYS_COMPARED = range(-30, 730)


def by_name(name: str) -> ZoneInfo | None:
    """A name of the zone database or of Windows."""
    with contextlib.suppress(KeyError, ValueError, OSError):
        return ZoneInfo(WINDOWS_TO_OLSON.get(name, name.strip("/")))
    return None


def by_label(label: str) -> ZoneInfo | None:
    """A bare offset such as "UTC+02", or one with places, such as "(UTC+01:00) Amsterdam, Berlin"."""
    if not (found := _LABEL.fullmatch(label)):
        return None
    sign, hours, minutes, places = found.groups()
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0)) * (1 if sign == "+" else -1)
    if not places or places.startswith("Coordinated"):
        zones = map(by_name, (f"Etc/GMT{-offset // timedelta(hours=1):+}", *WINDOWS_TO_OLSON))
        return next((zone for zone in zones if zone and _offsets(zone) == {offset}), None)
    # The label does not say whether there is summer time, so a place must be found that has its offset.
    for place in re.split(r"[,;:/] *| - ", re.sub(r"( Standard)?( Time)?( \(.*)?$", "", places)):
        for zone in map(by_name, (f"{place} Standard Time", *_by_city().get(place.casefold(), ()))):
            if zone and min(_offsets(zone)) == offset:
                return zone
    return None


def agree(first: tzinfo, second: tzinfo) -> bool:
    """Whether two zones have the same offset on every day of the coming two years."""
    today = datetime.now().replace(hour=12)
    noons = (today + timedelta(days) for days in _DAYS_COMPARED)
    return all(first.utcoffset(noon) == second.utcoffset(noon) for noon in noons)


def _offsets(zone: ZoneInfo) -> set[timedelta]:
    return {zone.utcoffset(datetime(datetime.now().year + 1, month, 15)) or timedelta() for month in (1, 7)}


@functools.cache
def _by_city() -> dict[str, list[str]]:
    cities: dict[str, list[str]] = {}
    for name in sorted(zoneinfo.available_timezones()):
        cities.setdefault(name.rpartition("/")[2].replace("_", " ").casefold(), []).append(name)
    return cities
