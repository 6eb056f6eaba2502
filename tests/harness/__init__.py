"""A throw-away user, desktop and pair of ears, made of real programs."""

import os
import shutil
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PATIENCE = 30
# Any process, or the whole machine, may stand still for this many seconds, and no test should fail for it.
LONGEST_STALL = 3
# A snooze, a round or a rest that a test must see in real time lasts this long, so that no stall hides it.
PHASE = f"{LONGEST_STALL + 4}s"
# An alarm that is set this far ahead starts nothing until the test skips the clock.
FAR_AHEAD = "in 13h"


def wait_for(condition, what="", seconds=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what or condition}")
        time.sleep(0.03)
    return value


def unavailable(reason):
    """Skip on a user's machine. In CI nothing may be missing."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


def need(**packages):
    """Programs, each with the Debian package that has it."""
    if missing := sorted({package for program, package in packages.items() if not shutil.which(program)}):
        unavailable(f"needs: sudo apt install {' '.join(missing)}")
