"""Talking to the daemon."""

import _socket  # `socket` adds nothing that is needed here, and takes 3 ms to import
import json
import os
import sys
import time
from typing import Any, Self

from smartalarmd.api import paths, protocol
from smartalarmd.api.protocol import DaemonDown, Json, Refused

SESSION_VARIABLES = (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_RUNTIME_DIR",
)
REPLY_SECONDS = 30
_SLOW_REPLY_SECONDS = {"import": 150, "export": 150}  # a calendar of 20 MiB takes its time


def is_remote() -> bool:
    return "SSH_CONNECTION" in os.environ


def has_display() -> bool:
    """Whether this process sits at the machine's own screen."""
    local = sys.platform == "darwin" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    return local and not is_remote()


class Connection:
    def __init__(self) -> None:
        self.socket = _connect()
        self.events: list[Json] = []
        self._received = bytearray()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.socket.close()

    def call(self, command: str, **arguments: Any) -> Any:
        """Make a request and wait for its result. Events that come first are left in `events`."""
        self.send(command, **arguments)
        while "event" in (message := self.receive(_SLOW_REPLY_SECONDS.get(command, REPLY_SECONDS))):
            self.events.append(message)
        return protocol.result_of(message)

    def send(self, command: str, **arguments: Any) -> None:
        request = {"version": protocol.VERSION, "command": command, **arguments}
        if has_display():
            request["session"] = {name: os.environ[name] for name in SESSION_VARIABLES if name in os.environ}
        line = protocol.encode(request)
        if len(line) > protocol.MAX_REQUEST_BYTES:
            raise Refused("That request is larger than 1 MiB, the most that the daemon takes.")
        try:
            self.socket.sendall(line)
        except OSError as error:
            raise DaemonDown("The daemon has gone away.") from error

    def next_event(self) -> Json:
        return self.events.pop(0) if self.events else self.receive(None)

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
                raise Refused("The daemon does not answer. See `alarm service logs`.") from None
            except OSError:
                chunk = b""
            if not chunk:
                raise DaemonDown("The daemon has gone away.")
            self._received += chunk
        message: Json = json.loads(self._received[:end])
        del self._received[: end + 1]
        return message


def _connect() -> _socket.socket:
    for path in filter(paths.is_ours, paths.socket_paths()):
        if connected := _connect_to(path):
            return connected
    raise DaemonDown("The daemon is not running.")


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
            time.sleep(0.01)  # its queue is full, so it is busy and not gone
        else:
            return candidate
    raise Refused("The daemon does not answer. See `alarm service logs`.")


def connect() -> Connection:
    """A connection to a daemon that answers, started first if need be."""
    try:
        return answering()
    except DaemonDown:
        from smartalarmd.api.launch import start_daemon

        start_daemon()
        return answering()


def answering() -> Connection:
    # A daemon that has just been killed still accepts a connection, so only a reply is proof.
    connection = Connection()
    try:
        connection.call("ping")
    except Refused:
        connection.close()
        raise
    return connection


def is_running() -> bool:
    try:
        answering().close()
    except DaemonDown:
        return False
    return True


def request(command: str, **arguments: Any) -> Any:
    """One request. Its token lets the daemon know a repeat, should it die before it has replied."""
    token = os.urandom(16).hex()
    try:
        with Connection() as connection:
            return connection.call(command, token=token, **arguments)
    except DaemonDown:
        with connect() as connection:
            return connection.call(command, token=token, **arguments)
