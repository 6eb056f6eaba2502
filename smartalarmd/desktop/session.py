"""Finding the user's desktop, which a daemon started at boot or from ssh was not told about."""

import os
from collections.abc import Mapping
from typing import Protocol

from smartalarmd import platform
from smartalarmd.core.slot import Slot, T
from smartalarmd.messages import language, mac_locale
from smartalarmd.protocol.wire import NETWORK_VARIABLES, SCREEN_VARIABLES, SESSION_VARIABLES, names_a_screen
from smartalarmd.sound import STREAM_NAME

SCREEN_SOURCES = 3
_LAST_CLIENT: Slot[dict[str, str]] = Slot("session", dict[str, str], {})
_USER_PATH: Slot[list[str]] = Slot("user_path", list[str], [])
_NETWORK: Slot[dict[str, str]] = Slot("network", dict[str, str], {}, is_secret=True)
_LOCALE: Slot[str] = Slot("locale", str, "")
_MOST_FOLDERS = 100


class Memory(Protocol):
    """Values that outlive the daemon."""

    def recall(self, slot: Slot[T]) -> T: ...

    def remember(self, slot: Slot[T], value: T) -> None: ...


class Session:
    """Gives each child the environment variables that lead it to the user's speakers and screen."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._use_network()
        self._use_locale(memory.recall(_LOCALE) or language.system or mac_locale.read())

    def learn(self, variables: Mapping[str, object]) -> None:
        """Remember a client's desktop, so that the window can open there, and its PATH, for hooks."""
        known = {
            name: value
            for name in ("PATH", language.SYSTEM_VARIABLE, *SESSION_VARIABLES, *NETWORK_VARIABLES)
            if isinstance(value := variables.get(name), str) and value.isprintable() and len(value) < 4096
        }
        self._learn_path(known.pop("PATH", ""))
        if locale := known.pop(language.SYSTEM_VARIABLE, ""):  # Cron has none, and so takes nothing away.
            self._memory.remember(_LOCALE, locale)
            self._use_locale(locale)
        self._learn_network({name: known.pop(name) for name in NETWORK_VARIABLES if name in known})
        if known:
            self._memory.remember(_LAST_CLIENT, known)

    def _use_locale(self, locale: str) -> None:
        language.system = os.environ[language.SYSTEM_VARIABLE] = locale

    def _learn_network(self, told: dict[str, str]) -> None:
        """An empty value takes back what a client has told before, and leaves the service's own alone."""
        before = self._memory.recall(_NETWORK)
        if (after := before | {name: told[name] for name in told if told[name] or name in before}) != before:
            self._memory.remember(_NETWORK, after)
            self._use_network()

    def _use_network(self) -> None:
        """Every worker inherits these."""
        for name, value in self._memory.recall(_NETWORK).items():
            if value:
                os.environ[name] = value
            else:
                os.environ.pop(name, None)

    def _learn_path(self, path: str) -> None:
        """Cron, a status bar and our own window are clients too. Their shorter PATH takes nothing away."""
        folders = [folder for folder in path.split(os.pathsep) if os.path.isabs(folder)][:_MOST_FOLDERS]
        earlier = self._memory.recall(_USER_PATH)
        if not set(folders) <= {*earlier, *os.get_exec_path()}:
            self._memory.remember(_USER_PATH, list(dict.fromkeys(folders + earlier))[:_MOST_FOLDERS])

    async def for_hooks(self) -> dict[str, str]:
        """A service has a bare PATH, which lacks the user's own programs."""
        folders = dict.fromkeys(self._memory.recall(_USER_PATH) + os.get_exec_path())
        return await self.for_screen() | {"PATH": os.pathsep.join(folders)}

    def for_sound(self) -> dict[str, str]:
        runtime = f"/run/user/{os.getuid()}"
        usual = {"XDG_RUNTIME_DIR": runtime} if os.path.isdir(runtime) else {}
        return {**usual, **self._memory.recall(_LAST_CLIENT), **os.environ}

    def for_output(self, name: str | None) -> dict[str, str]:
        """With these, a child plays on that output, and the mixer knows its stream for one of ours."""
        routing = {"PULSE_SINK": name, "PIPEWIRE_NODE": name} if name else {}
        return self.for_sound() | routing | {"SDL_AUDIO_DEVICE_APP_NAME": STREAM_NAME}

    async def for_screen(self, attempt: int = 0) -> dict[str, str]:
        """Any one source may be stale, so each failed attempt moves on to the next."""
        sources = [self._memory.recall(_LAST_CLIENT), dict(os.environ)]
        if attempt or not any(map(names_a_screen, sources)):
            sources.insert(1, await platform.session().desktop_variables(self.for_sound()))
        screens = [source for source in sources if names_a_screen(source)] or [dict(os.environ)]
        chosen = screens[attempt % len(screens)]
        base = {name: value for name, value in self.for_sound().items() if name not in SCREEN_VARIABLES}
        return base | {name: chosen[name] for name in SESSION_VARIABLES if name in chosen}
