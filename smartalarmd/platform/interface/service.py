"""Running the daemon as a service of the user's own, and the entry in the application menu."""

import contextlib
import os
import shlex
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from smartalarmd.messages import NOTHING, Message
from smartalarmd.platform import commands
from smartalarmd.protocol import Refused
from smartalarmd.storage import paths

DAEMON_COMMAND = commands.python("smartalarmd")
# A service starts the daemon through a shell, which turns to the last resort if Python cannot run at all.
# The shell also spares systemd a program's path with quotes or backslashes, which it does not allow.
_LAUNCHER = (
    '"$0" "$@" --check >/dev/null && exec "$0" "$@"; '
    'script="$XDG_DATA_HOME/smartalarm/last-resort/sound.sh"; '
    '[ ! -f "$script" ] || exec /bin/sh "$script" "the installation is gone, broken or too old" wait; '
    'echo "Smart Alarm is no longer installed, so its service ends." >&2; '
)
_SHELL = ["/bin/sh", "-c"]
TRAY_AT_LOGIN = [*commands.TRAY_COMMAND, "--wait"]


class Setup(NamedTuple):
    """Which installation a daemon or a command runs, and where it keeps the alarms and the settings."""

    python: str
    data_dir: str
    config_file: str

    @classmethod
    def own(cls) -> "Setup":
        return cls(sys.executable, paths.data_dir(), paths.config_file())

    @classmethod
    def of(cls, python: str, environment: Mapping[str, str]) -> "Setup":
        data = environment.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
        config = environment.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
        return cls(
            python, os.path.join(data, "smartalarm"), os.path.join(config, "smartalarm", "config.toml")
        )

    @property
    def has_our_store(self) -> bool:
        return os.path.realpath(self.data_dir) == os.path.realpath(paths.data_dir())

    @property
    def has_our_python(self) -> bool:
        # Virtual environments link to the same Python, so the folder of the link tells them apart.
        real = os.path.realpath
        theirs, ours = ((real(os.path.dirname(path)), real(path)) for path in (self.python, sys.executable))
        return theirs == ours

    def differences(self, subject: Message = NOTHING) -> list[Message]:
        """Sentences about `subject`, which has this setup, for each way in which ours is another."""
        own, real, found = Setup.own(), os.path.realpath, []
        if not os.path.exists(self.python):
            found.append(Message("service.python_gone", subject=subject, python=self.python))
        elif not self.has_our_python:
            found.append(
                Message("service.other_python", subject=subject, theirs=self.python, ours=own.python)
            )
        if not self.has_our_store:
            found.append(
                Message("service.other_data", subject=subject, theirs=self.data_dir, ours=own.data_dir)
            )
        if self.config_file != own.config_file and real(self.config_file) != real(own.config_file):
            found.append(
                Message(
                    "service.other_settings", subject=subject, theirs=self.config_file, ours=own.config_file
                )
            )
        return found


class Service(ABC):
    """The daemon's place in the system's service manager. A step that fails raises `Refused`."""

    name: str
    """The name of the service manager."""

    file: str
    """The path of the file that describes the service."""

    switch_advice = NOTHING
    """Where the user may have switched the service off, if installing it again does not undo that."""

    no_route_advice = NOTHING
    """What to add when a server cannot be reached for want of a route."""

    mark_of_file: bytes
    """Only this release's file for the service holds these bytes."""

    giving_up: str
    """A shell command with which the service ends, and is not started again."""

    @abstractmethod
    def has_manager(self) -> bool:
        """Whether the service manager is there, so that the service can be installed."""

    def launcher(self) -> list[str]:
        """What stands before the daemon's command."""
        return [*_SHELL, _LAUNCHER + self.giving_up]

    def is_known(self) -> bool:
        """Whether there is a service, be it in another settings folder than ours."""
        return self.is_installed() or self.is_loaded()

    def renew(self) -> None:
        """Write the file again if an earlier release wrote it. That counts from the next start."""
        is_earlier = self.is_installed() and self.mark_of_file not in Path(self.file).read_bytes()
        if is_earlier and (setup := self.setup()) and not setup.differences():
            self.write_file()

    def advice_without_manager(self) -> Message:
        # The command is given in full, because a session may start with a shorter PATH than a shell has.
        return Message("service.start_with_session", daemon_command=shlex.join(DAEMON_COMMAND))

    def is_installed(self) -> bool:
        return os.path.exists(self.file)

    def write(self, file: str, content: bytes, mode: int = 0o644) -> None:
        # Write a draft first, so that a full disk cannot empty the file of a working service.
        draft = f"{file}.new"
        try:
            os.makedirs(os.path.dirname(file), exist_ok=True)
            Path(draft).write_bytes(content)
            os.chmod(draft, mode)  # launchd refuses a file that others may write to.
            os.replace(draft, file)
        except OSError as error:
            with contextlib.suppress(OSError):
                os.unlink(draft)
            raise Refused("service.cannot_write", file=file, strerror=error.strerror) from None

    def remove(self) -> None:
        try:
            Path(self.file).unlink(missing_ok=True)
        except OSError as error:
            raise Refused("service.cannot_remove", file=self.file, strerror=error.strerror) from None

    @abstractmethod
    def write_file(self) -> None:
        """Describe this installation's daemon to the manager."""

    @abstractmethod
    def install(self) -> None:
        """Write the service's file and have it start at login. `start` starts it now."""

    @abstractmethod
    def uninstall(self) -> None:
        """Stop the service and remove its file."""

    @abstractmethod
    def start(self) -> None:
        """Start the service, without waiting until the daemon answers."""

    @abstractmethod
    def stop(self) -> None:
        """Stop the service, so that the manager does not start it again."""

    @abstractmethod
    def is_active(self) -> bool:
        """Whether the service is running now."""

    def is_loaded(self) -> bool:
        """Whether the manager holds on to the service, so that only `stop` makes it read the file again."""
        return self.is_active()

    @abstractmethod
    def setup(self) -> Setup | None:
        """What the service would start, or None if there is no service. A damaged file raises an error."""

    def private_folder(self, path: str) -> str | None:
        """The name of the folder that holds `path`, if the system may keep the service out of it."""
        return None

    def is_enabled(self) -> bool:
        """Whether the service starts at login."""
        return self.is_installed()

    def logs(self, lines: int) -> str:
        """Return the last lines that the service has logged."""
        return log_tail(lines)

    def is_lingering(self) -> bool:
        """Whether the user's services start at boot, and go on running after the last logout."""
        return False

    def enable_lingering(self) -> bool:
        """Turn lingering on. Return False if the platform has no such thing."""
        return False

    @abstractmethod
    def supervises(self, environment: Mapping[str, str]) -> bool:
        """Whether the manager has started the process that has these variables."""

    def attach(self) -> bool:
        """The daemon calls this once, before it has any child. Return whether the manager has started it."""
        return self.supervises(os.environ)

    def report(self, state: Literal["ready", "alive"]) -> None:  # noqa: B027
        """Tell the manager that the daemon answers requests, or tell its watchdog that it has not hung."""

    @abstractmethod
    def menu_files(self) -> dict[Path, bytes]:
        """The files that put the home window in the application menu, and their contents."""

    @abstractmethod
    def tray_file(self) -> tuple[Path, bytes]:
        """The file that starts the tray at login, and its contents."""

    def has_tray(self) -> bool:
        return self.tray_file()[0].exists()

    def set_tray(self, is_wanted: bool) -> None:
        path, content = self.tray_file()
        if is_wanted:
            self.write(str(path), content)
        else:
            path.unlink(missing_ok=True)

    def add_menu_entry(self) -> None:
        for path, content in self.menu_files().items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            if content.startswith(b"#!"):
                path.chmod(0o755)

    def remove_menu_entry(self) -> None:
        for path in self.menu_files():
            path.unlink(missing_ok=True)


def program_of(command: list[str]) -> str:
    """The Python that a service's command starts, with this release's launcher, an earlier one or none."""
    return command[3] if command[:2] == _SHELL and command[3:] else command[0]


def daemon_environment() -> dict[str, str]:
    """A service inherits nothing from the shell, and must still find the same store and settings."""
    return {"XDG_CONFIG_HOME": paths.config_home(), "XDG_DATA_HOME": paths.data_home()}


def log_tail(lines: int) -> str:
    try:
        with open(paths.log_file(), errors="replace") as log:
            return "".join(deque(log, max(lines, 0)))
    except FileNotFoundError:
        return ""
