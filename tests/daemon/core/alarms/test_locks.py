"""A lock guards against laziness, and not against care."""

from dataclasses import replace

import pytest

from smartalarmd.core.alarms.change import Change
from smartalarmd.features.phone import rules as phone
from smartalarmd.protocol import Refused

STRICTER = [
    *(
        {"volume": 100},
        {"fade": "off"},
        {"escalate": "10s"},
        {"snoozes": 0},
        {"snooze": "1m"},
        {"ring": "9m"},
    ),
    *({"retries": 5}, {"difficulty": 4}, {"game": "wordle,math"}, {"strict": True}, {"lock": "12h"}),
    *({"check": "10m"}, {"when": "5:00"}, {"name": "Plane"}),
]
EASIER = [
    *({"volume": 10}, {"fade": "5m"}, {"escalate": "off"}, {"snoozes": 3}, {"rest": "1h"}, {"ring": "1s"}),
    *({"retries": 0}, {"difficulty": 1}, {"difficulty": "auto"}, {"game": "wordle"}, {"game": "none"}),
    *({"lock": "7h"}, {"lock": "off"}, {"phone": "off"}, {"skip_holidays": True}, {"sound": "beeps"}),
    *({"when": "5:31"}, {"repeat": "weekends"}, {"zone": "UTC"}, {"volume": 100, "snoozes": 3}),
]


def flight(world, repeat="once"):
    world.add("5:30", name="Flight", lock="8h", repeat=repeat)
    world.wait("1h")


@pytest.mark.parametrize("repeat", ["once", "daily"])
@pytest.mark.parametrize("change", STRICTER, ids=str)
def test_it_can_be_made_stricter_and_stays_locked(world, repeat, change):
    flight(world, repeat)
    assert world.edit(1, **change)["locked"]
    with pytest.raises(Refused, match="locked"):
        world.ask("off", alarm=1)
    if "name" not in change:
        with pytest.raises(Refused, match="locked"):
            world.ask("undo")


@pytest.mark.parametrize("repeat", ["once", "daily"])
@pytest.mark.parametrize("change", EASIER, ids=str)
def test_it_cannot_be_made_easier(world, repeat, change):
    flight(world, repeat)
    with pytest.raises(Refused, match="locked"):
        world.edit(1, **change)


def test_one_ring_can_be_moved_earlier_and_not_later(world):
    flight(world, "daily")
    with pytest.raises(Refused, match="locked"):
        world.ask("move", alarm=1, when="6:00")
    assert world.ask("move", alarm=1, when="5:00")["locked"]


def test_the_advice_names_the_alarm_whose_ring_an_early_win_uses_up(world):
    world.add("4:45", name="Taxi", lock="8h")
    flight(world)
    with pytest.raises(Refused, match="`alarm dismiss --early 2`"):
        world.edit("flight", "6:00")
    world.ask("early", alarm="2")
    world.win()
    assert world.coming() == ["2027-01-05T04:45"]
    with pytest.raises(Refused, match="no ring ahead"):
        world.ask("early", alarm="flight")


@pytest.mark.parametrize(("at", "mornings"), [("2027-01-04T23:00", 0), ("2027-01-05T06:30", 1)])
def test_a_ring_that_is_cancelled_hours_ahead_is_no_morning(world, at, mornings):
    world.add("7:00")
    world.wait_until(at)
    world.ask("early")
    world.win()
    stats = world.ask("stats")
    assert [stats["won"], stats["streak"], stats["best_streak"], len(stats["rings"])] == [mornings] * 4
    assert world.outcomes == ["won"]


def test_a_longer_wait_for_the_phone_counts_only_after_the_lock(world):
    flight(world)
    world.engine.commit(Change(values={phone.WAIT: 120}))
    with pytest.raises(Refused, match="locked"):
        world.ask("may_set", key="phone_after", value="1h")
    world.ask("may_set", key="phone_after", value="1m")
    for written, in_force in ((60, 60), (3600, 120)):
        world.config = replace(world.config, phone_after=written)
        assert phone.wait_in_force(120, world.engine.snapshot()) == in_force
    world.wait_until("2027-01-05T05:30")
    world.win()
    assert phone.wait_in_force(120, world.engine.snapshot()) == 3600
