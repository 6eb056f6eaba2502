"""The settings as the window shows and changes them."""

import json
import shlex
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from smartalarm_games.models.daemon import Background
from smartalarm_home.models.setting_list import LISTS, SERVICE, Setting
from smartalarmd import client, platform
from smartalarmd.client import service
from smartalarmd.client.settings import change_setting
from smartalarmd.core.settings import Config
from smartalarmd.messages import NOTHING, words
from smartalarmd.options import record
from smartalarmd.protocol import BadInput, Refused, queries
from smartalarmd.protocol.replies import Sounds
from smartalarmd.storage import settings


class SettingsModel:
    """A change shows at once, and is written on another thread. If it is refused, `problem` says why."""

    def __init__(self, wake: Callable[[], None], games: Sequence[str]) -> None:
        self.problem = ""
        self._wake = wake
        self._found = {"game": [*games, "random", "none"], "output": ["off"]}
        self._writer = ThreadPoolExecutor(max_workers=1)  # One thread keeps the changes in order.
        self._writes: list[Future[Config]] = []
        self._take(settings.load())
        self._background = Background(client.ask_if_running)
        self._background.send(queries.Sounds(), self._take_sounds)

    @property
    def is_saving(self) -> bool:
        return bool(self._writes)

    def close(self) -> None:
        self._writer.shutdown()
        self.deliver()
        self._background.close()

    def deliver(self) -> None:
        """Call this on every tick."""
        self._background.deliver()
        if self._writes and self._writes[-1].done():
            writes, self._writes = self._writes, []
            for write in writes:
                try:
                    self._config = write.result()
                except Refused as refusal:
                    self.problem = refusal.message.for_window()
            self._take(self._config)

    def take_problem(self) -> str:
        """The problem, once. A page says it as news, which then stays until something else is said."""
        problem, self.problem = self.problem, ""
        return problem

    def choices(self, setting: Setting) -> Sequence[str]:
        return self._found.get(setting.key, setting.choices)

    def is_default(self, setting: Setting) -> bool:
        return self.values[setting.key] == _DEFAULTS[setting.key]

    def step(self, setting: Setting, by: int) -> None:
        """Take the next or the previous choice. Amounts stop at their ends, and other choices go round."""
        choices, value = self.choices(setting), self.values[setting.key]
        if (amount := setting.amount(value)) is not None:
            further = [one for one in choices[::by] if ((setting.amount(one) or 0) - amount) * by > 0]
            if further:
                self.set(setting, further[0])
        elif choices:
            self.set(setting, choices[(choices.index(value) + by) % len(choices) if value in choices else 0])

    def set(self, setting: Setting, typed: str) -> None:
        """Empty text brings back the default."""
        key, typed = setting.key, typed.strip()
        self.values[key], self.problem = typed or _DEFAULTS[key], ""
        self._writes.append(self._writer.submit(self._write, key, typed))
        self._writes[-1].add_done_callback(lambda _: self._wake())

    def _write(self, key: str, typed: str) -> Config:
        if key == SERVICE:
            _switch_service(typed != "off")
            return settings.load()
        if key == "game" and typed:
            for name in record.read_option(key, typed).split(","):
                if name not in self._found["game"]:
                    raise BadInput("requests.no_such_game", name=words.quoted(name), suggestion=NOTHING)
        if key in LISTS and typed not in ("", "off"):
            items = [item.strip() for item in typed.split(";") if item.strip()]
            typed = json.dumps(items, ensure_ascii=False)
        change_setting(key, typed or None)
        return settings.load()

    def _take(self, config: Config) -> None:
        self._config, self.values = config, _as_text(config)
        self.values[SERVICE] = "on" if platform.service().is_installed() else "off"
        self.mistakes = [one.for_window() for one in config.problems]
        words.use_clock(config.clock)

    def _take_sounds(self, sounds: Sounds | None) -> None:
        if sounds:
            self._found["output"] = ["off", *(output["description"] for output in sounds["outputs"])]
            self._found["uncapped_outputs"] = self._found["output"]


def _switch_service(is_wanted: bool) -> None:
    if is_wanted:
        service.install(platform.service())
    else:
        client.ask_if_running(queries.MayStop())
        service.never_install_unasked()
        service.uninstall(platform.service())
    client.connect().close()  # The alarms still ring until the next restart.


def _as_text(config: Config) -> dict[str, str]:
    def text(key: str, value: object) -> str:
        if isinstance(value, tuple) and value:
            return "; ".join(value) if key in LISTS else shlex.join(value)
        if value is None or isinstance(value, bool | tuple):
            return "on" if value else "off"
        return str(value)

    typed = settings.as_typed(config) | record.as_shown(config.defaults) | {"repeat": config.repeat}
    return {key: text(key, value) for key, value in typed.items()}


_DEFAULTS = _as_text(Config()) | {SERVICE: "on"}
