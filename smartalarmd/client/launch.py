"""Starting and stopping the daemon. It starts through the service if there is one, and detached otherwise."""

import contextlib
import logging.handlers
import os
import signal
import subprocess
import time
from collections.abc import Callable
from typing import IO, NamedTuple, cast

from smartalarmd import __version__, platform
from smartalarmd.client.connection import Connection, is_running
from smartalarmd.messages import Message
from smartalarmd.platform import commands
from smartalarmd.platform.interface.service import DAEMON_COMMAND, Service, log_tail
from smartalarmd.protocol import DaemonDown, Refused, queries
from smartalarmd.protocol.wire import EXIT_ALREADY_RUNNING, is_earlier
from smartalarmd.storage import paths
from smartalarmd.storage.lock import Lock

START_SECONDS = 60  # A daemon that fails ends the wait at once, so only a very slow machine needs this long.
_LARGEST_LOG = 1024 * 1024


class Daemon(NamedTuple):
    pid: int
    version: str


def running_daemon() -> Daemon | None:
    with contextlib.suppress(DaemonDown), Connection(takes_any_version=True) as connection:
        return Daemon(connection.ask(queries.Status())["pid"], connection.daemon["version"])
    return None


def start_daemon() -> None:
    service = platform.service()
    # The service manager may be out of reach, as it is under cron. A detached daemon still rings.
    with contextlib.suppress(Refused, ValueError):
        if service.is_installed() and (setup := service.setup()) and setup.has_our_store:
            if not setup.has_our_python and not _can_read_our_store(setup.python):
                service.install()
                service.add_menu_entry()
                service.stop()
            return start_service(service)
    return start_detached()


def _can_read_our_store(python: str) -> bool:
    """An installation that is gone or of an earlier version cannot, so its service would ring nothing."""
    with contextlib.suppress(Refused):
        return not is_earlier(commands.run(python, *DAEMON_COMMAND[1:], "--version").split()[-1], __version__)
    return False


def start_service(service: Service) -> None:
    """A last resort that stands in for the daemon leaves, and is back at once if the daemon still fails."""
    end_stand_in()
    service.start()
    failure = Refused("service.did_not_start", advice=Message("service.see_logs"))
    wait_until(lambda: is_running() or os.path.exists(paths.stand_in_file()), failure)
    if not is_running():
        raise failure


def end_stand_in() -> None:
    with contextlib.suppress(OSError):
        os.unlink(paths.stand_in_file())


def stop_daemon(pid: int) -> None:
    """A ring is stored, so the next daemon rings on."""

    def has_stopped() -> bool:
        daemon = running_daemon()
        return daemon.pid != pid if daemon else not is_store_locked()

    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGTERM)
    wait_until(has_stopped, Refused("service.does_not_stop", pid=pid))


def wait_until(is_done: Callable[[], bool], too_late: Refused) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise too_late
        time.sleep(0.01)


def start_detached() -> None:
    deadline = time.monotonic() + START_SECONDS
    daemon = _spawn()
    while not is_running():
        if time.monotonic() > deadline:
            raise Refused("service.did_not_start_see_log", log_file=paths.log_file())
        if daemon.poll() == EXIT_ALREADY_RUNNING:
            # Another daemon holds the lock. If it was dying and not starting, ours must try again.
            time.sleep(0.3)
            if not is_running():
                daemon = _spawn()
        elif daemon.returncode is not None:
            advice = Message("service.stop_the_tone")
            raise Refused("service.could_not_start", last_log_line=_last_log_line(), advice=advice)
        time.sleep(0.01)


def is_store_locked() -> bool:
    """Whether a daemon holds the store, as one does for a moment after its socket has closed."""
    lock = Lock()
    try:
        return not lock.take()
    finally:
        lock.release()


def _spawn() -> subprocess.Popen[bytes]:
    # Alarms follow the machine's zone, not that of whichever shell happened to come first.
    environment = {name: value for name, value in os.environ.items() if name != "TZ"}
    with _open_log() as log:
        return subprocess.Popen(
            DAEMON_COMMAND,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd="/",
            env=environment,
            start_new_session=True,
        )


def _open_log() -> IO[str]:
    """The daemon's children write to this file too, so it is rotated only before a daemon starts."""
    try:
        paths.make_private(paths.data_dir())
        log = logging.handlers.RotatingFileHandler(paths.log_file(), maxBytes=_LARGEST_LOG, backupCount=1)
        log.namer = lambda _: f"{paths.log_file()}.old"
        if log.shouldRollover(logging.makeLogRecord({})):
            log.doRollover()
        os.chmod(paths.log_file(), 0o600)
        return cast("IO[str]", log.stream)
    except OSError:
        return open(os.devnull, "w")


def _last_log_line() -> str | Message:
    with contextlib.suppress(OSError):
        if line := log_tail(1):
            return line.strip()
    return Message("service.nothing_written", data_dir=paths.data_dir())
