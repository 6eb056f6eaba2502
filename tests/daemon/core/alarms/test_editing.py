"""Long repeats, options that are turned off, and changes to several alarms."""

import json
from datetime import datetime

import pytest
import recurring_ical_events
from icalendar import Calendar

from smartalarmd.features.exchange import writing as exporting
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.storage import codec, exchange


@pytest.mark.parametrize(
    ("repeat", "starting", "days"),
    [
        ("monthly", "2027-01-31", ["2027-01-31", "2027-02-28", "2027-03-31", "2027-04-30"]),
        ("every month", "2020-01-30", ["2027-01-30", "2027-02-28", "2027-03-30", "2027-04-30"]),
        ("yearly", "2024-02-29", ["2027-02-28", "2028-02-29", "2029-02-28", "2030-02-28"]),
        ("quarterly", None, ["2027-01-05", "2027-04-05", "2027-07-05", "2027-10-05"]),
        ("every 4 days", None, ["2027-01-05", "2027-01-09", "2027-01-13", "2027-01-17"]),
        ("every two weeks", "2026-12-31", ["2027-01-14", "2027-01-28", "2027-02-11", "2027-02-25"]),
    ],
)
def test_long_repeats_are_stored_and_exported(world, repeat, starting, days):
    added = world.add("9:00", repeat=repeat, starting=starting)
    world.restart()
    assert [at[:10] for at in world.coming(4)] == days
    assert world.edit(1, repeat=added["days"])["starting"] == added["starting"]
    with pytest.raises(Refused, match="already rings"):
        world.add(f"{days[1]} 9:00")
    world.ask("skip", alarm=1)
    stored = world.engine.agenda.alarms[1]
    assert exchange.read(json.dumps(world.ask("export")), "export", 9)[0].schedule == stored.schedule
    calendar = Calendar.from_ical(exporting.write([codec.encode(stored)], {}, world.clock.time))
    events = recurring_ical_events.of(calendar).between(datetime(2027, 1, 1), datetime(2031, 1, 1))
    assert [str(event["DTSTART"].dt.date()) for event in events][:3] == days[1:]


def test_off_never_quietly_means_the_default(world):
    added = world.add("8:00", snooze="off", game="off", volume=30)
    assert (added["snoozes"], added["game"]) == (0, "none")
    for name in ("sound", "volume", "ring", "difficulty"):
        with pytest.raises(BadInput, match="cannot be off"):
            world.add("9:00", **{name: "off"})
        assert "back at the default" in world.edit(1, **{name: "off"})["notes"][0]
    with pytest.raises(BadInput, match="cannot be 2 snoozes"):
        world.add("9:00", snooze="off", snoozes=2)


def test_several_alarms_are_switched_together_or_not_at_all(world):
    world.add("7:00", name="Work", repeat="daily")
    copy = world.ask("duplicate", alarm="work")
    assert (copy["name"], copy["enabled"], len(copy["notes"])) == ("Work (copy)", False, 1)
    toggled = world.ask("switch_all", alarms=[2, "work", 1], action="toggle")
    assert [alarm["enabled"] for alarm in toggled] == [True, False]
    world.ask("off", alarm=2)
    for alarms, action in (([1, 2], "on"), ([1, 9], "delete"), ([1], "snooze"), ([[1]], "on")):
        with pytest.raises(Refused):
            world.ask("switch_all", alarms=alarms, action=action)
    assert [alarm["enabled"] for alarm in world.ask("list")] == [False, False]
