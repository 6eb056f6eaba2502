"""The settings. Their file may be on a slow drive, so it is read and written on another thread."""

import json
from collections.abc import Callable
from typing import Any

from smartalarm_games.models.daemon import Background
from smartalarm_home import only_one
from smartalarm_home.models.home import HomeModel
from smartalarmd import client, platform
from smartalarmd.messages import words
from smartalarmd.protocol import Refused, queries

# These two are not in the file. Each is on if its program starts at login.
SERVICE, TRAY = "service", "tray"
Values = dict[str, Any]


class SettingsModel:
    """`values` has each setting and each default of an option, as it would be typed.

    It is empty until `load` has been answered. A change shows at once, and goes back if it is refused.
    """

    def __init__(self, home: HomeModel) -> None:
        self.values: Values = {}
        self.mistakes: list[str] = []
        self._home, self._unwritten = home, 0
        self.background = Background()
        self.background.wake = home.background.wake

    def load(self, then: Callable[[], object] = lambda: None) -> None:
        def take(loaded: tuple[Values, list[str]]) -> None:
            if not self._unwritten:
                self.values, self.mistakes = loaded
            then()

        self.background.in_turn(_read, take, self._home.say_refusal)

    def set(self, key: str, value: Any) -> None:
        """None turns it off."""
        self.values[key] = value
        if isinstance(value, list | tuple) and value:
            self._change(key, json.dumps(value, ensure_ascii=False))
        else:
            self._change(key, "on" if value is True else str(value) if value or type(value) is int else "off")

    def reset(self, key: str) -> None:
        self._change(key, None)

    def _change(self, key: str, typed: str | None) -> None:
        def written(refusal: Refused | None) -> None:
            self._unwritten -= 1
            if refusal:
                self._home.say_refusal(refusal)
            self.load()

        self._unwritten += 1
        self.background.in_turn(lambda: _write(key, typed), written, written)


def _read() -> tuple[Values, list[str]]:
    from smartalarmd.options.record import as_shown  # The window is drawn sooner without these.
    from smartalarmd.storage import settings

    config, service = settings.load(), platform.service()
    words.use_clock(config.clock)
    others = {"repeat": config.repeat, SERVICE: service.is_installed(), TRAY: service.has_tray()}
    values = settings.as_typed(config) | as_shown(config.defaults) | others
    return values, [problem.for_window() for problem in config.problems]


def _write(key: str, typed: str | None) -> None:
    from smartalarmd.client import service
    from smartalarmd.client.settings import change_setting
    from smartalarmd.platform import commands

    if key == TRAY:
        platform.service().set_tray(typed == "on")
        if typed == "on":
            commands.start(commands.TRAY_COMMAND)
        else:
            only_one.tell("tray", "quit")
    elif key != SERVICE:
        change_setting(key, typed)
    elif typed != "off":
        service.install(platform.service())
    else:
        client.ask_if_running(queries.MayStop())
        service.never_install_unasked()
        service.uninstall(platform.service())
        client.connect().close()  # The alarms still ring until the next restart.
