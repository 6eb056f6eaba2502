"""The long-lived children of the adapters, and how a hung one is told from a slow one."""

import asyncio
import contextlib
import json
import os
import signal
import time
from collections.abc import Callable, Sequence
from subprocess import DEVNULL, PIPE

from smartalarmd import platform
from smartalarmd.faults import contained
from smartalarmd.platform.process import Environment, in_background, spawn
from smartalarmd.protocol import Json, wire

OnMessage = Callable[["Child", Json], None] | None

# A child that only waits for the processor or the disk gets this much longer, as a new one would wait too.
_BUSY_MACHINE_SECONDS = 8


class Child:
    """A long-lived child that takes and gives JSON lines, and exits when its input ends."""

    def __init__(self, process: asyncio.subprocess.Process, start_seconds: float) -> None:
        self._process = process
        self.pid, self.busy_seconds = process.pid, _BUSY_MACHINE_SECONDS
        self._sent: Json | None = None
        self._checked_at = self._answer_by = self._first_due = time.monotonic()
        self.expect_message_within(start_seconds)

    @classmethod
    async def start(
        cls,
        command: Sequence[str],
        environment: Environment,
        on_exit: Callable[[], None],
        on_message: OnMessage = None,
        start_seconds: float = float("inf"),
        is_quiet: bool = False,
    ) -> "Child":
        stdout, stderr = PIPE if on_message else DEVNULL, DEVNULL if is_quiet else None
        process = await spawn(command, stdin=PIPE, stdout=stdout, stderr=stderr, env=environment)
        child = cls(process, start_seconds)
        in_background(child._listen(on_message, on_exit))
        return child

    @property
    def status(self) -> int | None:
        return self._process.returncode

    def is_hung(self, check_seconds: float) -> bool:
        """Whether its message is overdue. The caller asks at least once in every `check_seconds`."""
        now = time.monotonic()
        # A late check means that the daemon was held up, and most likely the child with it.
        self._answer_by += max(0, now - self._checked_at - check_seconds)
        self._checked_at = now
        if now <= self._answer_by:
            return False
        if now < self._first_due + self.busy_seconds and platform.session().wants_to_run(self.pid):
            self._answer_by = now + check_seconds  # It may have just spoken, and gone back to sleep.
            return False
        return True

    def expect_message_within(self, seconds: float) -> None:
        self._answer_by = self._first_due = time.monotonic() + seconds

    def tell(self, message: Json) -> None:
        stdin = self._process.stdin
        if message != self._sent and stdin and not stdin.is_closing():
            self._sent = message
            stdin.write(wire.encode(message))

    def kill(self) -> None:
        if self.status is None:
            # Process.kill() may reap the child, and then asyncio's watcher would never see it exit.
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def end_input(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()

    async def stop(self, seconds: float) -> None:
        self.end_input()
        try:
            await asyncio.wait_for(self._process.wait(), seconds)
        except TimeoutError:
            self.kill()

    async def _listen(self, on_message: OnMessage, on_exit: Callable[[], None]) -> None:
        while on_message and self._process.stdout and (line := await self._process.stdout.readline()):
            if line.startswith(b"{"):  # Some libraries print a greeting, which is not a message.
                with contained("Reading a child's message"):
                    on_message(self, json.loads(line))
        await self._process.wait()
        on_exit()
