"""What a change does to a ring that was moved."""

import pytest


@pytest.mark.parametrize(
    ("change", "fate"),
    [
        ({"repeat": "weekends"}, "dropped"),
        ({"repeat": "once"}, "dropped"),
        ({"when": "6:00"}, "dropped"),
        ({"repeat": "daily"}, "kept"),
        ({"zone": "Europe/London"}, "kept"),
        ({"skip_holidays": True}, "kept"),
    ],
)
def test_a_moved_ring_is_never_hidden(world, change, fate):
    world.add("7:00", repeat="weekdays")
    world.ask("move", alarm=1, when="8:00")
    reply = world.edit(1, **change)
    assert f"is {fate}" in reply["notes"][0]
    assert [move["at"] for move in reply["moves"]] == [reply["next"]] * (fate == "kept")
    assert reply["moved"] == (fate == "kept")


def test_a_pause_says_that_it_leaves_a_moved_ring_out(world):
    world.add("7:00", repeat="weekdays")
    world.ask("move", alarm=1, when="8:00")
    (paused,) = world.ask("pause", until="2027-02-01")
    assert "left out: paused" in paused["notes"][0]
    assert paused["moves"][0]["skipped"] == "paused until 2027-02-01"
