import pytest

from tests.daemon.world import World


@pytest.fixture
def world(tmp_path):
    """It is 22:00 on Monday 4 January 2027, in Paris."""
    world = World(tmp_path / "alarms.db")
    yield world
    world.engine.store.close()
