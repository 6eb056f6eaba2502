import contextlib
import gc
import os
import signal
import sys
from datetime import datetime

import pytest
from hypothesis import settings

from smartalarmd.messages import language
from tests.harness import lanes
from tests.harness.audio import Audio
from tests.harness.broken_games import daemon  # noqa: F401
from tests.harness.clock import SkippingClock
from tests.harness.ntfy import Ntfy
from tests.harness.screen import Screen
from tests.harness.systemd import user_manager
from tests.harness.user import User

with contextlib.suppress(ImportError):
    import PySide6.QtWidgets  # noqa: F401

    pytest_plugins = ["pytestqt.plugin"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    config.addinivalue_line("markers", "long: can take several seconds or more, and so is started early")


def pytest_xdist_make_scheduler(config, log):
    return lanes.Lanes(config, log) if config.getvalue("dist") == "load" else None


def pytest_collection_modifyitems(config, items):
    """In a parallel run the desktop tests come first. Within each lane, so do those that take longest."""
    if hasattr(config, "workerinput"):
        items.sort(
            key=lambda item: (
                not lanes.is_on_desktop(item.nodeid),
                not item.get_closest_marker("long"),
                "user" not in item.fixturenames,
            )
        )


def pytest_collection_finish():
    gc.freeze()  # The collector need not walk through the tests and their imports again and again.


def pytest_runtest_setup(item):
    if hasattr(item.config, "workerinput") and not lanes.is_on_desktop(item.nodeid):
        lanes.lower_priority()


@pytest.fixture(autouse=True, scope="session")
def away_from_the_real_service():
    """Setting an alarm installs a service, so the tests' own process must not reach the real manager."""
    with contextlib.closing(User()) as nobody, pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"):
            patch.setenv(name, nobody.env[name])
        patch.setenv("PATH", str(nobody.mocks), prepend=os.pathsep)
        yield


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """The tests' own process must not follow the locale of whoever runs them, or of an earlier test."""
    monkeypatch.setattr(language, "system", "")
    monkeypatch.setattr(language, "setting", "")


def _new_user():
    user = User()
    yield user
    logs = user.logs()
    print(logs)
    user.close()
    assert "Traceback" not in logs or user.expects_traceback


@pytest.fixture
def user():
    yield from _new_user()


@pytest.fixture(scope="module")
def shared_user():
    """Tests that store nothing can share a user, and so one daemon."""
    yield from _new_user()


@pytest.fixture
def linux():
    if sys.platform != "linux":
        pytest.skip("it would ring on this machine's real speakers")


@pytest.fixture
def clock(user):
    return SkippingClock(user)


@pytest.fixture
def spare_workers(user):
    """For tests that ring often with no speakers, where the player would try every way in vain."""
    user.spare_idle_workers()


@pytest.fixture
def afternoon(user):
    """For a test that sets a real alarm for a time such as 07:30, which must not come due meanwhile."""
    return SkippingClock(user, datetime.now().replace(hour=14, minute=10))


@pytest.fixture
def screen(linux, user):
    return Screen(user)


@pytest.fixture
def audio(linux, user):
    return Audio(user)


@pytest.fixture
def ntfy(user):
    with contextlib.closing(Ntfy(user)) as server:
        yield server


@pytest.fixture
def systemd(linux, user):
    with user_manager(user):
        yield
