"""A fixture for the tests of models, which run in this process."""

import os
from unittest import mock

import pytest

PLUG_INS = """
from dataclasses import replace
from smartalarm_games.catalog.math import GAME

def fail(*_):
    raise RuntimeError("no board")

UNMADE = replace(GAME, name="unmade", title="Unmade", make=fail)
"""


@pytest.fixture
def daemon(linux, user, spare_workers, monkeypatch):
    """A real daemon with two broken games and no display. This process becomes one of its user's."""
    user.write("site/broken_games.py", PLUG_INS)
    user.write("site/broken_games-1.dist-info/METADATA", "Name: broken-games\nVersion: 1\n")
    user.write(
        "site/broken_games-1.dist-info/entry_points.txt",
        "[smartalarm.games]\nunmade = broken_games:UNMADE\nunloaded = broken_games:MISSING\n",
    )
    user.env |= user.importing_from("site")
    monkeypatch.syspath_prepend(user.home / "site")
    user.start_daemon()
    with mock.patch.dict(os.environ, user.env, clear=True):
        yield
