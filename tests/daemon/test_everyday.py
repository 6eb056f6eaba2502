"""Timers, plain alarms, long repeats, `off`, moved rings and changes to several alarms."""

import json
from dataclasses import replace
from datetime import datetime

import pytest
import recurring_ical_events
from icalendar import Calendar

from smartalarmd.features.exchange import writing as exporting
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.storage import codec, exchange


def test_a_timer_rings_at_once_and_leaves_no_trace(world):
    world.config = replace(world.config, defaults=replace(world.config.defaults, check=60, lock=3600))
    assert world.ask("timer", span="25m", name="Tea")["timer"]
    assert world.ask("export")["alarms"] == []
    world.wait("25m")
    world.restart()
    ring = world.ask("ring")
    assert (ring["game"], ring["is_timer"], world.desired.sound.fade) == ("none", True, 0)
    assert world.desired.notification.body == "Tea: press Enter to stop it."
    world.win()
    world.ask("timer", span="1m")
    world.wait("2h")
    assert (world.state, world.outcomes, world.ask("list")) == ("idle", [], [])


def test_a_timer_clashes_with_nothing_and_is_not_won_early(world):
    world.ask("timer", span="1h")
    world.add("23:00")
    world.ask("timer", span="1h")
    world.ask("timer", span="5m")
    assert world.ask("early")["alarms"] == [{"id": 2, "name": ""}]
    with pytest.raises(BadInput, match="a timer does not have it"):
        world.edit(1, game="math")


@pytest.mark.parametrize("span", ["59m", "60m", "61m"])
def test_a_timer_makes_an_alarm_no_easier(world, span):
    world.ask("timer", span=span, options={"snoozes": 9, "volume": 5})
    world.add("23:00", game="wordle", difficulty=1, snoozes=0, check="5m", sound="chimes")
    world.wait("62m")
    ring, sound = world.ask("ring"), world.desired.sound
    assert (ring["game"], ring["difficulty"], ring["snoozes_left"]) == ("wordle", 1, 0)
    assert (sound.source, sound.volume, ring["is_timer"]) == ("chimes", 80, False)
    world.win()
    world.wait("5m")
    world.ask("confirm")
    assert [(entry["alarm"], entry["outcome"]) for entry in world.ask("history")] == [(2, "won")]


@pytest.mark.parametrize("is_stopped", [True, False])
def test_a_timer_before_the_awake_check(world, is_stopped):
    world.add("23:00", check="10m")
    world.wait("1h")
    world.win()
    world.ask("timer", span="3m")
    world.wait("3m")
    world.restart()
    assert (world.ask("ring")["game"], world.ask("ring")["snoozes_left"]) == ("none", 0)
    if is_stopped:
        world.win()
    world.wait("7m")
    ring = world.ask("ring")
    assert (ring["phase"], ring["game"]) == ("asking" if is_stopped else "ringing", "math")


@pytest.mark.parametrize("times", [("23:00", "23:01"), ("23:01", "23:00")])
def test_a_plain_alarm_does_not_stand_for_a_game(world, times):
    world.add(times[0], game="none", difficulty=5)
    world.add(times[1], game="wordle", difficulty=1)
    world.wait("62m")
    assert (world.ask("ring")["game"], world.ask("ring")["games"]) == ("wordle", 1)


def test_the_history_names_the_game_that_was_won(world):
    world.add("23:00", game="flappy,wordle")
    world.add("23:30", game="none")
    world.wait("1h")
    with pytest.raises(BadInput):
        world.ask("won", ticket=world.engine.ring.ticket, game="none")
    world.ask("won", ticket=world.engine.ring.ticket, game="math")
    world.win()
    world.wait("30m")
    world.win()
    assert [entry["game"] for entry in world.ask("history")] == ["none", "math,wordle"]
    assert [record["game"] for record in world.ask("stats")["games"]] == ["math,wordle"]


def test_only_a_test_can_be_ended(world):
    assert world.ask("test")["is_test"]
    world.ask("end_test", token="t")
    assert (world.state, world.engine.last_ended.outcome) == ("idle", "stopped")
    world.add("23:00")
    world.wait("1h")
    world.ask("end_test", token="t")
    with pytest.raises(Refused, match="not a test"):
        world.ask("end_test")
    assert world.state == "ringing"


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
