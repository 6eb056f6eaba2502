"""The systemd user service, and the freedesktop menu entry."""

import contextlib
import os
import re
import socket
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from smartalarmd.messages import Message
from smartalarmd.messages.language import tr
from smartalarmd.platform.commands import HOME_COMMAND, run, succeeds
from smartalarmd.platform.interface import service
from smartalarmd.protocol import Refused
from smartalarmd.storage import paths

UNIT = "smartalarm.service"  # The file of this name beside this module is a link into `systemd/`.
_MENU_ENTRY = """[Desktop Entry]
Type=Application
Name=Smart Alarm
Comment={comment}
Exec={command}
Icon=smartalarm
Categories=Utility;Clock;
StartupWMClass=smartalarm
"""


def _quote_for_menu(word: str) -> str:
    """The specification escapes twice: once for the command line, and once for the file."""
    inner = re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%")
    return '"' + inner.replace("\\", "\\\\").replace("\n", "\\n") + '"'


def _quote(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    escaped = re.sub(r"[\x01-\x1f]", lambda control: f"\\x{ord(control[0]):02x}", escaped)
    return f'"{escaped}"'


def _words(unit: str, setting: str) -> list[str]:
    """The words of a setting, by the rules of systemd.syntax(7). An empty value clears the earlier ones."""

    def unescape(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else escape[2] or escape[3] or os.path.expanduser("~")

    words: list[str] = []
    for value in re.findall(rf"(?m)^{setting}[ \t]*=(.*)$", unit):
        found = re.findall(r""""((?:\\.|[^"\\])*)"|'([^']*)'|(\S+)""", value)
        words = [*words, *map("".join, found)] if found else []
    return [re.sub(r"\\x([0-9a-f]{2})|\\(.)|%(%)|%h", unescape, word) for word in words]


def setup_of(unit: str) -> service.Setup:
    command = [word.replace("$$", "$") for word in _words(unit, "ExecStart")]
    if not command:
        raise Refused("service.no_command")
    environment = dict(word.partition("=")[::2] for word in _words(unit, "Environment"))
    return service.Setup.of(service.program_of(command), environment)


def unit_text(command: list[str], environment: dict[str, str]) -> str:
    words = [_quote(word).replace("$", "$$") for word in Service().launcher() + command]
    settings = [_quote(f"{name}={value}") for name, value in environment.items()]
    blanks = {"@COMMAND@": " ".join(words), "@ENVIRONMENT@": " ".join(settings)}
    return re.sub("|".join(blanks), lambda blank: blanks[blank[0]], (files(__package__) / UNIT).read_text())


class Service(service.Service):
    """A unit of the user's own systemd manager, which restarts the daemon if it dies or hangs."""

    name = "systemd"
    mark_of_file = b"NotifyAccess=all"
    giving_up = "exit 78"  # The unit names this status.

    def __init__(self) -> None:
        self.file = os.path.join(paths.config_home(), "systemd", "user", UNIT)
        self._notify_socket = ""

    def has_manager(self) -> bool:
        return succeeds("systemctl", "--user", "show-environment")

    def is_known(self) -> bool:
        return (
            self.is_installed()
            or succeeds("systemctl", "--user", "cat", UNIT)
            or self.is_enabled()
            or self.is_active()
        )

    def write_file(self) -> None:
        self.write(self.file, os.fsencode(unit_text(service.DAEMON_COMMAND, service.daemon_environment())))
        run("systemctl", "--user", "daemon-reload")

    def install(self) -> None:
        if not self.has_manager():
            raise Refused(
                "service.no_systemd",
                advice=self.advice_without_manager(),
            )
        self.write_file()
        # Give the whole path, because the manager may have another XDG_CONFIG_HOME than ours.
        run("systemctl", "--user", "enable", self.file)

    def uninstall(self) -> None:
        succeeds("systemctl", "--user", "disable", "--now", UNIT)
        self.remove()
        # Where the user is not logged in, there is no manager to take this link away.
        Path(self.file).with_name("default.target.wants").joinpath(UNIT).unlink(missing_ok=True)
        succeeds("systemctl", "--user", "daemon-reload")

    def start(self) -> None:
        run("systemctl", "--user", "start", UNIT)

    def stop(self) -> None:
        run("systemctl", "--user", "stop", UNIT)

    def is_active(self) -> bool:
        return succeeds("systemctl", "--user", "is-active", UNIT)

    def is_enabled(self) -> bool:
        return succeeds("systemctl", "--user", "is-enabled", UNIT)

    def setup(self) -> service.Setup | None:
        # `cat` adds the user's overrides, but may miss a unit in another settings folder than ours.
        with contextlib.suppress(Refused):
            if unit := run("systemctl", "--user", "cat", UNIT):
                return setup_of(unit)
        file = ""
        with contextlib.suppress(Refused):
            file = run("systemctl", "--user", "show", "--value", "--property=FragmentPath", UNIT).strip()
        path = Path(file or self.file)
        return setup_of(os.fsdecode(path.read_bytes())) if path.exists() else None

    def logs(self, lines: int) -> str:
        return run("journalctl", f"--user-unit={UNIT}", f"--lines={lines}", "--no-pager", "--quiet")

    def is_lingering(self) -> bool:
        with contextlib.suppress(Refused):
            return run("loginctl", "show-user", str(os.getuid()), "--property=Linger").strip() == "Linger=yes"
        return False

    def enable_lingering(self) -> bool:
        if self.is_lingering() or succeeds("loginctl", "--no-ask-password", "enable-linger"):
            return True
        raise Refused(
            "service.stops_at_logout",
            advice=Message("service.enable_lingering"),
        )

    def supervises(self, environment: Mapping[str, str]) -> bool:
        return bool(environment.get("NOTIFY_SOCKET"))

    def attach(self) -> bool:
        # The variable is removed, or children such as systemctl would report in the daemon's name.
        self._notify_socket = re.sub("^@", "\0", os.environ.pop("NOTIFY_SOCKET", ""))
        return bool(self._notify_socket)

    def report(self, state: str) -> None:
        message = b"READY=1" if state == "ready" else b"WATCHDOG=1"
        if self._notify_socket:
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(message, socket.MSG_DONTWAIT, self._notify_socket)

    def menu_files(self) -> dict[Path, bytes]:
        entry = _MENU_ENTRY.format(
            comment=tr("An alarm clock that stops only when you win a small game"),
            command=" ".join(map(_quote_for_menu, HOME_COMMAND)),
        )
        icon = (files(__package__) / "icon.svg").read_bytes()
        return {
            Path(paths.data_home(), "applications/smartalarm.desktop"): os.fsencode(entry),
            Path(paths.data_home(), "icons/hicolor/scalable/apps/smartalarm.svg"): icon,
        }

    def tray_file(self) -> tuple[Path, bytes]:
        entry = _MENU_ENTRY.format(
            comment=tr("An alarm clock that stops only when you win a small game"),
            command=" ".join(map(_quote_for_menu, service.TRAY_AT_LOGIN)),
        )
        return Path(paths.config_home(), "autostart/smartalarm-tray.desktop"), os.fsencode(entry)
