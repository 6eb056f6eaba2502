"""Telling a hung child from a slow one, and bearing one that has gone."""

import asyncio
import contextlib
import gc
import os
import sys

import pytest

from smartalarmd.desktop import child as children
from smartalarmd.desktop.child import Child
from tests.harness import wait_for

ASLEEP, AT_WORK = ["sleep", "600"], ["sh", "-c", "while :; do :; done"]


class Clock:
    time = 0

    def monotonic(self):
        return self.time


def verdicts(monkeypatch, command, checks):
    """A child that never speaks has one second to do so, and is checked at these times."""

    async def judge():
        child = await Child.start(command, None, lambda: None, start_seconds=1)
        try:
            if command is ASLEEP:
                wait_for(lambda: not children.platform.session().wants_to_run(child.pid), "it to sleep")
            return [child.is_hung(0.5) for clock.time in checks]
        finally:
            child.kill()
            await child.stop(30)

    monkeypatch.setattr(children, "time", clock := Clock())
    return asyncio.run(judge())


def test_a_silent_child_is_hung(monkeypatch):
    assert verdicts(monkeypatch, ASLEEP, [0.5, 1, 1.5]) == [False, False, True]


def test_the_time_for_which_the_daemon_was_held_up_does_not_count(monkeypatch):
    assert verdicts(monkeypatch, ASLEEP, [1.1, 1.5, 2]) == [False, False, True]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says what a process waits for")
def test_a_child_that_wants_the_processor_gets_longer_but_not_for_ever(monkeypatch):
    found = verdicts(monkeypatch, AT_WORK, [step / 2 for step in range(1, 22)])
    assert found.index(True) / 2 + 0.5 == 9.5


def test_a_child_that_exits_without_reading_leaves_no_error_in_the_log(linux, caplog):
    async def tell_the_dead():
        has_exited = asyncio.Event()
        child = await Child.start(ASLEEP, None, has_exited.set)
        child.kill()
        with contextlib.suppress(ChildProcessError):  # asyncio's own thread may reap it first.
            os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        child.tell({"play": True})
        await has_exited.wait()

    asyncio.run(tell_the_dead())
    gc.collect()  # asyncio reports an error that nobody has taken only as it is freed.
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
