"""Child programs, which may hang or die at any time."""

import asyncio
import concurrent.futures
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine, Mapping, Sequence
from subprocess import DEVNULL, PIPE
from typing import Any, TypeVar

from smartalarmd.platform.commands import python

T = TypeVar("T")
Environment = Mapping[str, str] | None
SHELL = "/bin/sh"
# These take a second of a slow processor to start, and the sound must not queue behind them.
_HELPERS = ("notifier", "media", "desktop_inhibitor")
_HELPER_NICENESS = 10

_background: set[asyncio.Task[None]] = set()


class Failed(Exception):
    """A child could not start, took too long, or exited with an error."""


class TimedOut(Failed):
    """A child took too long, and was killed."""


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    _background.add(task)  # The event loop keeps only a weak reference, so the task could be collected.
    task.add_done_callback(_background.discard)
    return task


def watch_children_without_threads() -> None:
    """Python 3.11 starts a thread for each child, and never frees their memory. Later versions do not."""
    if sys.version_info < (3, 12):
        with contextlib.suppress(OSError, AttributeError):  # Only Linux 5.3 and later have pidfd_open.
            os.close(os.pidfd_open(os.getpid()))
            watcher = asyncio.PidfdChildWatcher()
            watcher.attach_loop(asyncio.get_running_loop())
            asyncio.set_child_watcher(watcher)


async def off_loop(function: Callable[..., T], *arguments: object) -> T:
    """Call a function that waits for a program. `asyncio.to_thread` would wait for it at exit, too."""
    outcome: concurrent.futures.Future[T] = concurrent.futures.Future()

    def call() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(function(*arguments))
            except Exception as error:
                outcome.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    return await asyncio.wrap_future(outcome)


async def spawn(command: Sequence[str], **options: Any) -> asyncio.subprocess.Process:
    """The loop stands still until the program is loaded, so a shell finds any that may be on a slow drive."""
    finder = () if command[0] in (sys.executable, SHELL) else (SHELL, "-c", 'exec "$@"', "sh")
    try:
        child = await asyncio.create_subprocess_exec(*finder, *command, **options)
    except OSError as error:
        raise Failed(f"{command[0]}: {error.strerror}") from None
    if command[0] == sys.executable and "".join(command[3:4]).rpartition(".")[2] in _HELPERS:
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + _HELPER_NICENESS)
    if child.stdin:
        in_background(_close_input_at_exit(child, child.stdin))
    return child


async def _close_input_at_exit(child: asyncio.subprocess.Process, stdin: asyncio.StreamWriter) -> None:
    """A child may exit without reading its input. Debian 12's Python logs that as an error unless we wait."""
    await child.wait()
    stdin.close()
    with contextlib.suppress(ConnectionError):
        await stdin.wait_closed()


def kill_group(child: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)


async def end(child: asyncio.subprocess.Process) -> None:
    if child.returncode is None:
        kill_group(child)
        with contextlib.suppress(TimeoutError):  # A process that waits for a drive may not die at once.
            await asyncio.wait_for(child.wait(), 1)


def worker(name: str, *arguments: str) -> list[str]:
    return python(f"smartalarmd.workers.{name}", *arguments)


async def output(
    command: Sequence[str],
    environment: Environment = None,
    seconds: float = 2,
    stdin: bytes = b"",
    on_start: Callable[[int], None] = lambda pid: None,
) -> str:
    """Return what the command prints. If it takes too long, kill it and whatever it has started."""
    source = PIPE if stdin else DEVNULL
    child = await spawn(command, stdin=source, stdout=PIPE, stderr=PIPE, env=environment, process_group=0)
    on_start(child.pid)
    try:
        async with asyncio.timeout(seconds):
            printed, complaint = await child.communicate(stdin or None)
    except (TimeoutError, asyncio.CancelledError) as interruption:
        await end(child)
        if isinstance(interruption, asyncio.CancelledError):
            raise
        raise TimedOut(f"{command[0]} did not answer") from None
    if child.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise Failed(f"{command[0]}: {last_line or f'exit status {child.returncode}'}")
    return printed.decode(errors="replace")


async def exists(path: str) -> bool:
    """Raises TimedOut if the path is on a drive that hangs."""
    return await output([SHELL, "-c", '[ ! -e "$0" ] || echo', path], seconds=4) != ""


async def succeeds(command: Sequence[str], environment: Environment = None, seconds: float = 3) -> bool:
    with contextlib.suppress(Failed):
        await output(command, environment, seconds)
        return True
    return False
