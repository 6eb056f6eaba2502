"""Pauses that are booked ahead, ranges of days off, and the weekdays of a month."""

import json

import pytest

from smartalarmd.protocol import BadInput, Refused
from smartalarmd.storage import exchange
from smartalarmd.text.repeat import parse_repeat


def days(world, count):
    return [at[5:10] for at in world.coming(count)]


def test_leave_is_booked_as_often_as_needed_and_outlasts_a_restart_and_an_export(world):
    world.add("7:00", repeat="daily")
    world.ask("pause", **{"from": "6 Jan"}, until="8 Jan")
    world.ask("pause", **{"from": "9 Jan"}, until="mon")
    world.restart()
    assert days(world, 3) == ["01-05", "01-08", "01-11"]
    [alarm] = world.engine.agenda.alarms.values()
    assert exchange.read(json.dumps(exchange.write([alarm])), "", 9)[0].pauses == alarm.pauses
    world.ask("resume", **{"from": "9 Jan"})
    assert days(world, 3) == ["01-05", "01-08", "01-09"]
    world.sleep("30h")
    assert world.ask("list")[0]["paused_until"] == "2027-01-08"
    assert world.ask("resume")[0]["next"].startswith("2027-01-06")


def test_a_locked_ring_cannot_be_booked_off_but_later_ones_can(world):
    world.add("7:00", repeat="daily", lock="12h")
    world.wait("10m")
    with pytest.raises(Refused, match="is locked"):
        world.ask("pause", **{"from": "tomorrow"}, until="9 Jan")
    world.ask("pause", **{"from": "6 Jan"}, until="9 Jan")
    assert days(world, 2) == ["01-05", "01-09"]


@pytest.mark.parametrize("typed", ["6 Jan to 8 Jan", "2027-01-06..2027-01-08", "6-8 Jan", "wed - fri"])
def test_a_range_of_days_is_marked_as_one_change(world, typed):
    world.add("7:00", repeat="daily", skip_holidays=True)
    assert len(world.ask("mark_day", day=typed, state="off")["days"]) == 3
    assert days(world, 2) == ["01-05", "01-09"]
    world.ask("undo")
    assert days(world, 2) == ["01-05", "01-06"]


@pytest.mark.parametrize(
    ("repeat", "expected"),
    [
        ("first monday", ["02-01", "03-01", "04-05"]),
        ("last friday", ["01-29", "02-26", "03-26"]),
        ("every 2nd tue of the month", ["01-12", "02-09", "03-09"]),
        ("MWF", ["01-06", "01-08", "01-11"]),
        ("TTh", ["01-05", "01-07", "01-12"]),
        ("daily except tue, wed and sun", ["01-07", "01-08", "01-09"]),
    ],
)
def test_more_ways_to_repeat(world, repeat, expected):
    named = world.add("7:00", repeat=repeat)["days"]
    world.restart()
    assert days(world, 3) == expected and parse_repeat(named) == parse_repeat(repeat)


def test_every_second_monday_is_asked_about():
    with pytest.raises(BadInput, match="'monday/2' or 'second monday of the month'"):
        parse_repeat("every second monday")
