"""The `smartalarmd` command."""

import os
import sys

from smartalarmd import __version__
from smartalarmd.protocol import Refused
from smartalarmd.protocol.wire import EXIT_ALREADY_RUNNING
from smartalarmd.storage import paths
from smartalarmd.storage.lock import Lock

USAGE = """Usage: smartalarmd [--version | --check]

Runs the Smart Alarm daemon in the foreground. `alarm` starts it when it is needed,
and `alarm service install` has it start at login. With --check it only exits with 0, which
tells the service that the daemon is there, and is not one that is too old for the store."""


def main() -> int:
    if sys.argv[1:] == ["--check"]:
        return 0
    if arguments := sys.argv[1:]:
        is_known = arguments[0] in ("-h", "--help", "--version")
        text = f"smartalarmd {__version__}" if arguments[0] == "--version" else USAGE
        print(text, file=sys.stdout if is_known else sys.stderr)
        return 0 if is_known else 2
    os.umask(0o077)
    # Every shell that we start would look at these folders, which may be on a drive that hangs.
    os.environ.pop("PWD", None)
    os.environ.pop("OLDPWD", None)
    environment = dict(os.environ)  # The daemon takes the service manager's variables out of its own.
    try:
        if not (lock := Lock()).take():
            print(f"smartalarmd: another daemon is running on {paths.data_dir()}.", file=sys.stderr)
            return EXIT_ALREADY_RUNNING
        # Otherwise asyncio and hashlib would load OpenSSL, which is over 3 MiB. A Unix socket has no use
        # for it, and hashlib falls back to Python's own hashes.
        sys.modules["ssl"] = sys.modules["_hashlib"] = None  # type: ignore[assignment]
        from smartalarmd.daemon import run

        if successor := run(lock):
            os.execve(successor[0], successor, environment)
    except Exception as error:  # This includes an installation that is too broken to import.
        cause = str(error) if isinstance(error, Refused | OSError) else repr(error)
        print(f"smartalarmd: {cause}", file=sys.stderr)
        _stand_in(f"the daemon could not run ({' '.join(cause.split())})", environment)
        return 1
    return 0


def _stand_in(why: str, environment: dict[str, str]) -> None:
    """Leave the coming alarms to the last resort. See `runtime/last_resort.py`."""
    import subprocess

    from smartalarmd import platform

    if os.path.exists(script := paths.last_resort_script()):
        command, nowhere = ["/bin/sh", script, why, "wait"], subprocess.DEVNULL
        # A service manager would end whatever we leave behind, so there the script takes our place.
        if platform.service().supervises(environment):
            os.execve(command[0], command, environment)
        subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
