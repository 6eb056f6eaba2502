"""The machine's time zone, read afresh each time, since it changes under a traveller."""

import contextlib
import functools
import io
import os
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo


def local_zone() -> tzinfo:
    """The zone that the C library would use. It is the same object until the zone changes."""
    named = os.environ.get("TZ", "").removeprefix(":")
    if named and not os.path.isabs(named):
        with contextlib.suppress(KeyError, ValueError, OSError):
            return ZoneInfo(named)
    path = named if os.path.isabs(named) else "/etc/localtime"
    try:
        with open(path, "rb") as file:
            return _parsed(file.read(), os.path.realpath(path).rpartition("zoneinfo/")[2])
    except (OSError, ValueError):
        return UTC


@functools.lru_cache(maxsize=1)
def _parsed(rules: bytes, name: str) -> ZoneInfo:
    return ZoneInfo.from_file(io.BytesIO(rules), key=name)
