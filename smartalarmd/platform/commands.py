"""Running a program and waiting for it. The daemon must not wait, so it uses `process` instead."""

import subprocess
import sys

from smartalarmd.protocol import Refused


def python(module: str, *arguments: str) -> list[str]:
    """The command that runs one of our modules. `-P` keeps the current folder out of its imports."""
    return [sys.executable, "-P", "-m", module, *arguments]


HOME_COMMAND = python("smartalarm_cli", "home")
TRAY_COMMAND = python("smartalarm_cli", "tray")


def start(command: list[str]) -> subprocess.Popen[bytes]:
    """Start a program that outlives this one."""
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)


def run(*command: str) -> str:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=20
        )
    except FileNotFoundError:
        raise Refused("service.no_such_program", command=command[0]) from None
    except OSError as error:
        raise Refused("service.cannot_run", command=command[0], strerror=error.strerror) from None
    except subprocess.TimeoutExpired:
        raise Refused("service.program_hangs", command=" ".join(command)) from None
    if done.returncode:
        raise Refused(
            "service.program_failed", program=" ".join(command), printed=(done.stderr or done.stdout).strip()
        )
    return done.stdout


def succeeds(*command: str) -> bool:
    try:
        run(*command)
    except Refused:
        return False
    return True
