"""Timers, and how they meet alarms."""

from dataclasses import replace

import pytest

from smartalarmd.protocol import BadInput, Refused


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


def test_a_paused_timer_keeps_its_time_through_a_restart(world):
    world.ask("timer", span="10m", name="Tea")
    world.wait("4m")
    assert world.ask("pause", alarm="tea")[0]["time_left"] == 360
    world.restart(down_for="1h")
    assert (world.ask("extend", alarm=1)["time_left"], world.state, world.coming()) == (420, "idle", [])
    assert world.ask("resume")[0]["time_left"] is None
    world.ask("extend", alarm=1, span="30s")
    world.wait("449s")
    assert (world.state, world.ask("status")["next_timer"]) == ("idle", True)
    world.wait("1s")
    assert (world.state, world.ask("status")["timer"]) == ("ringing", True)
    with pytest.raises(Refused, match=r"Timer 1 \(Tea\) has rung"):
        world.ask("extend", alarm=1)


def test_only_a_timer_is_extended_or_paused_with_no_day(world):
    world.add("23:00", repeat="daily")
    with pytest.raises(BadInput, match="--until"):
        world.ask("pause", alarm=1)
    with pytest.raises(Refused, match="is no timer"):
        world.ask("extend", alarm=1)


def test_a_snoozed_alarm_says_when_it_rings_again(world):
    world.add("23:00", repeat="daily")
    world.wait("1h")
    assert world.ask("list")[0]["rings_again"] is None
    until = world.ask("snooze")["until"]
    assert world.ask("list")[0]["rings_again"] == until
