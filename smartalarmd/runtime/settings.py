"""The settings in force in the daemon."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from smartalarmd import platform
from smartalarmd.core.settings import Config
from smartalarmd.messages import Message, language, words
from smartalarmd.platform import process
from smartalarmd.runtime.engine import Update
from smartalarmd.runtime.lookout import Lookout
from smartalarmd.storage import paths, settings


class Settings:
    """The file is read at every tick and before a request. If it hangs, the last settings stay in force."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._config = self._while_stalled = Config()
        self._has_looked = False
        self._file = Lookout(f'[ ! -e "$1" ] || exec head -c {settings.LARGEST + 1} "$1"', self._parse)
        self._copy = Path(paths.last_settings_file())  # It serves a daemon that starts while the file hangs.
        self._use(self._config)

    def current(self) -> Config:
        return self._while_stalled if self._file.is_stalled else self._config

    async def learn_system_clock(self) -> None:
        words.system_clock = await platform.session().clock_style()

    def observe(self, update: Update) -> None:
        if update.result.begun:  # The user may have changed it since the start.
            process.in_background(self.learn_system_clock())

    async def refresh(self) -> None:
        await self._file.refresh(paths.config_file())
        if not self._has_looked:
            self._has_looked = True
            with contextlib.suppress(OSError):
                if self._file.is_stalled:
                    self._use(settings.parse(self._copy.read_bytes(), self._config))
                elif not self._file.seen.printed:
                    self._share_language()
                    self._copy.unlink()

    def _parse(self) -> None:
        data, error = self._file.seen
        if error:
            problem = Message(
                "settings.unreadable", config_file=paths.config_file(), value=error.rpartition(": ")[2]
            )
            self._use(replace(self._config, problems=(problem,)))
        else:
            self._use(settings.parse(data, self._config))
            with contextlib.suppress(OSError):  # A disk that takes no writes is reported by the store.
                self._copy.write_bytes(data)
            self._share_language()
        self.on_change()

    def _share_language(self) -> None:
        with contextlib.suppress(OSError):
            Path(paths.language_file()).write_text(self._config.language)

    def _use(self, config: Config) -> None:
        problem = Message("settings.stalled", config_file=paths.config_file())
        self._config, self._while_stalled = config, replace(config, problems=(*config.problems, problem))
        words.use_clock(config.clock)
        language.setting = os.environ[language.SETTING_VARIABLE] = config.language
