"""The settings in force in the daemon."""

from collections.abc import Callable
from dataclasses import replace

from smartalarmd import platform
from smartalarmd.core.settings import Config
from smartalarmd.platform import process
from smartalarmd.runtime.engine import Update
from smartalarmd.runtime.lookout import Lookout
from smartalarmd.storage import paths, settings
from smartalarmd.text import words


class Settings:
    """The file is read at every tick and before a request. If it hangs, the last settings stay in force."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._config = self._while_stalled = Config()
        self._file = Lookout(f'[ ! -e "$1" ] || exec head -c {settings.LARGEST + 1} "$1"', self._parse)
        self._use(self._config)

    def current(self) -> Config:
        return self._while_stalled if self._file.is_stalled else self._config

    async def learn_system_clock(self) -> None:
        words.system_clock = await platform.session().clock_style()

    def follow(self, update: Update) -> None:
        if update.result.begun:  # The user may have changed it since the start.
            process.in_background(self.learn_system_clock())

    async def refresh(self) -> None:
        await self._file.refresh(paths.config_file())

    def _parse(self) -> None:
        data, error = self._file.seen
        if error:
            problem = f"Cannot read {paths.config_file()}: {error.rpartition(': ')[2]}."
            self._use(replace(self._config, problems=(problem,)))
        else:
            self._use(settings.parse(data, self._config))
        self.on_change()

    def _use(self, config: Config) -> None:
        problem = f"{paths.config_file()} does not answer, so a change to it does not count yet."
        self._config, self._while_stalled = config, replace(config, problems=(*config.problems, problem))
        words.use_clock(config.clock)
