"""Looking through folders for something to play, or for a calendar."""

import mimetypes
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from smartalarmd.protocol import BadInput

# These can be played too, and not every system's table of types calls them audio.
_ALSO = {".m3u", ".m3u8", ".m4a", ".m4b", ".mp4", ".flac", ".ogg", ".oga", ".opus", ".webm", ".mka", ".wma"}


class Sought(NamedTuple):
    """A kind of file. `usual_folder` is where people keep them, within their home folder."""

    heading: str
    usual_folder: str
    fits: Callable[[str], bool]
    shows_hidden: bool = False


def _is_sound(name: str) -> bool:
    suffix = os.path.splitext(name)[1].lower()
    return suffix in _ALSO or mimetypes.types_map.get(suffix, "").startswith("audio/")


def _is_calendar(name: str) -> bool:
    return name.lower().endswith((".ics", ".ical"))


MUSIC = Sought("Choose music", "Music", _is_sound)
# Programs that synchronise calendars keep them in hidden folders.
CALENDARS = Sought("Choose a calendar", "", _is_calendar, shows_hidden=True)
DOCUMENTS = Sought("Choose a folder", "Documents", lambda name: False)


def first_folder(chosen: str, sought: Sought = MUSIC) -> Path:
    """Start beside the file that is chosen, or else in the usual folder."""
    beside = [Path(chosen).parent] if os.path.isabs(chosen) else []
    return next(filter(os.path.isdir, [*beside, Path.home() / sought.usual_folder, Path.home()]), Path("/"))


def entries(folder: Path, sought: Sought = MUSIC) -> list[str]:
    """The names of its folders, which end in a slash, and then of the files that fit. It raises BadInput."""
    try:
        with os.scandir(folder) as found:
            names = [one.name + "/" * os.path.isdir(one) for one in found]
    except OSError as error:
        raise BadInput("home.folder_unreadable", name=folder.name, strerror=error.strerror) from None
    shown = [name for name in names if sought.shows_hidden or not name.startswith(".")]
    wanted = [name for name in shown if name.endswith("/") or sought.fits(name)]
    return sorted(wanted, key=lambda name: (name.startswith("."), not name.endswith("/"), name.casefold()))
