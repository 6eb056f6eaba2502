"""Timers, and how they meet alarms."""

from dataclasses import replace

import pytest

from smartalarmd.protocol import BadInput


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
