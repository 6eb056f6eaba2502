"""Linux and macOS behind one interface. Nothing outside this package asks which platform it is on.

`interface/` has five classes: Service, Power, Audio, Session and Notifier. A platform is a folder that
has a subclass of each, with the same name and in a module of the same name, a FolderWatch, `fonts_for` and
the shell functions of `last_resort.sh`.
To add a platform, write that folder and add it to `_FOLDERS`.

A module is imported only when it is asked for, because every command pays for what it imports.
"""

import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from smartalarmd.platform.interface.audio import Audio
    from smartalarmd.platform.interface.folders import FolderWatch
    from smartalarmd.platform.interface.notifier import Notifier
    from smartalarmd.platform.interface.power import Power
    from smartalarmd.platform.interface.service import Service
    from smartalarmd.platform.interface.session import Session

_FOLDERS = {"linux": "linux", "darwin": "macos"}


def service() -> "Service":
    return cast("Service", _load("service").Service())


def power(environment: Callable[[], dict[str, str]]) -> "Power":
    return cast("Power", _load("power").Power(environment))


def audio() -> "Audio":
    return cast("Audio", _load("audio").Audio())


def session() -> "Session":
    return cast("Session", _load("session").Session())


def notifier() -> "Notifier":
    return cast("Notifier", _load("notifier").Notifier())


def watch_folder(folder: str) -> "FolderWatch":
    return cast("FolderWatch", _load("folders").FolderWatch(folder))


def fonts_for(character: str, is_emoji: bool) -> Iterator[str]:
    """The files of the system's fonts that may have this character, the best first."""
    return cast("Iterator[str]", _load("fonts").fonts_for(character, is_emoji))


def last_resort_functions() -> str:
    from importlib.resources import files

    return (files(_package()) / "last_resort.sh").read_text()


async def pause_media(calls: list[int]) -> None:
    """Pause the media players, but for those that own these processes. Only a worker may call this."""
    await _load("media").pause_all(calls)


def _load(module: str) -> Any:
    return import_module(f"{_package()}.{module}")


def _package() -> str:
    return f"{__name__}.{_FOLDERS.get(sys.platform, 'linux')}"
