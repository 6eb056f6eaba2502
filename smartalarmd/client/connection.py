"""One connection to the daemon."""

from __future__ import annotations

import _socket  # `socket` adds nothing that is needed here, and takes 3 ms to import.
import os
import time
from typing import TYPE_CHECKING, Any, Self, cast

from smartalarmd import __version__
from smartalarmd.messages import Message, language, words
from smartalarmd.protocol import DaemonDown, Json, Refused, wire
from smartalarmd.protocol.queries import Ping
from smartalarmd.protocol.wire import SESSION_VARIABLES, Reply, Request
from smartalarmd.storage import paths

if TYPE_CHECKING:
    from smartalarmd.protocol.replies import Event

REPLY_SECONDS = 30
# A calendar of 20 MiB takes this long. Many calendars take turns, each with a limit of its own.
_SLOW_REPLY_SECONDS = dict.fromkeys(
    ("import", "export", "add_calendar", "edit_calendar", "read_rota"), 150
) | {"refresh_calendars": 3600}


def is_remote() -> bool:
    return "SSH_CONNECTION" in os.environ


def has_display() -> bool:
    """Whether this process sits at the machine's own screen."""
    from smartalarmd import platform

    return platform.session().has_display() and not is_remote()


class Connection:
    """A connection to a daemon that answers. Making one raises DaemonDown if there is none.

    A daemon of an earlier version is replaced first, so no client needs to understand one.
    """

    _has_language = False

    def __init__(self, takes_any_version: bool = False) -> None:
        self.events: list[Json] = []
        self._open()
        if not takes_any_version and wire.is_earlier(self.daemon["version"], __version__):
            self.close()
            _replace_earlier_daemon()
            self._open()

    def _open(self) -> None:
        self.socket, self._received = _connect(), bytearray()
        try:
            # A daemon that has just been killed still accepts a connection, so only a reply is proof.
            self.daemon = self.ask(Ping())
        except Refused:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.socket.close()

    def ask(self, request: Request[Reply]) -> Reply:
        """Make a request and wait for its reply. Events that come first are left in `events`."""
        return cast("Reply", self.call(request.verb, **request.arguments()))

    def call(self, command: str, **arguments: Any) -> Any:
        """Do as `ask` does, with a request that is spelled out as on the wire."""
        self.send(command, **arguments)
        while "event" in (message := self.receive(_SLOW_REPLY_SECONDS.get(command, REPLY_SECONDS))):
            self.events.append(message)
        if "clock" in message:
            words.use_clock(message["clock"])
            words.system_clock = message["system_clock"]
        if "language" in message and not Connection._has_language:  # A game must not change it in mid-play.
            language.setting, Connection._has_language = message["language"], command != Ping.verb
        return wire.result_of(message)

    def send(self, command: str, **arguments: Any) -> None:
        request: Json = {"version": wire.VERSION, "command": command, "messages": True, **arguments}
        # Hooks need the user's PATH, also on a machine that is only ever reached through ssh.
        is_at_screen = wire.names_a_screen(os.environ) and not is_remote()
        names = ("PATH", *SESSION_VARIABLES) if is_at_screen else ("PATH",)
        request["session"] = {name: os.environ[name] for name in names if name in os.environ}
        if language.system:
            request["session"][language.SYSTEM_VARIABLE] = language.system
        # Only a terminal can say that there is no proxy. Cron and the menu simply do not know.
        network = [name for name in wire.NETWORK_VARIABLES if name in os.environ]
        for name in wire.NETWORK_VARIABLES if any(map(os.isatty, (0, 2))) else network:
            request["session"][name] = os.environ.get(name, "")
        line = wire.encode(request)
        if len(line) > wire.MAX_REQUEST_BYTES:
            raise Refused("service.request_too_large")
        try:
            self.socket.sendall(line)
        except OSError as error:
            raise DaemonDown("service.daemon_gone") from error

    def next_event(self) -> Event:
        return cast("Event", self.events.pop(0) if self.events else self.receive(None))

    @property
    def has_waiting(self) -> bool:
        """Whether a message has been read already, so that select() would not show it."""
        return bool(self.events) or b"\n" in self._received

    def receive(self, timeout: float | None) -> Json:
        self.socket.settimeout(timeout)
        while (end := self._received.find(b"\n")) < 0:
            try:
                chunk = self.socket.recv(1 << 18)
            except TimeoutError:
                raise Refused("service.no_answer", advice=Message("service.see_logs")) from None
            except OSError:
                chunk = b""
            if not chunk:
                raise DaemonDown("service.daemon_gone")
            self._received += chunk
        message: Json = wire.decode(self._received[:end])
        del self._received[: end + 1]
        return message


def _replace_earlier_daemon() -> None:
    import subprocess

    from smartalarmd.platform.commands import python

    command = python("smartalarmd.client")
    done = subprocess.run(command, input="", capture_output=True, text=True, start_new_session=True)
    if done.returncode:
        raise Refused("service.not_replaced", strip=done.stderr.strip())


def _connect() -> _socket.socket:
    for path in filter(paths.is_ours, paths.each_socket_path()):
        if connected := _connect_to(path):
            return connected
    raise DaemonDown("service.not_running")


def _connect_to(path: str) -> _socket.socket | None:
    deadline = time.monotonic() + REPLY_SECONDS
    while time.monotonic() < deadline:
        candidate = _socket.socket(_socket.AF_UNIX)
        candidate.settimeout(REPLY_SECONDS)
        try:
            candidate.connect(path)
        except OSError as error:
            candidate.close()
            if not isinstance(error, BlockingIOError):
                return None
            time.sleep(0.01)  # The daemon's queue is full, which means that it is busy and not gone.
        else:
            return candidate
    raise Refused("service.no_answer", advice=Message("service.see_logs"))


def is_running() -> bool:
    try:
        Connection(takes_any_version=True).close()
    except DaemonDown:
        return False
    return True
