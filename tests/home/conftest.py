import pytest


@pytest.fixture(scope="session")
def qapp_args():
    return ["smartalarm", "-platform", "offscreen"]


@pytest.fixture
def visitor(linux, qtbot, user, spare_workers, monkeypatch):
    """The window, on a real daemon. A test may ask for `clock` or `afternoon` before this."""
    from smartalarmd.messages import words
    from tests.home import tour

    monkeypatch.setattr(words, "_clock_style", None)
    user.start_daemon() if user.status()["state"] == "down" else None
    with tour.visiting(user) as visitor:
        yield visitor
