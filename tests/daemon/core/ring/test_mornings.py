"""The phrase, a late ring, a ring that is not heard, and the games that are chosen for the sleeper."""

from dataclasses import replace

import pytest

from smartalarmd.core.ring.state import Unheard
from smartalarmd.features.phone import rules as phone
from smartalarmd.protocol import Refused
from smartalarmd.sound import tones


def test_the_awake_check_follows_the_phrase_and_takes_no_second_one(world):
    world.add("7:00", check="10m")
    world.wait_until("2027-01-05T07:00")
    world.ask("stop", phrase=(phrase := world.engine.ring.phrase))
    with pytest.raises(Refused, match="Only the awake check"):
        world.ask("stop", phrase=phrase)
    world.wait("10m")
    assert world.desired.sound.source == tones.CHECK
    world.ask("confirm", code=world.engine.ring.check_code)
    assert world.outcomes == ["stopped"]


def test_the_phrase_grows_with_its_use_up_to_a_limit_and_is_forgiven_after_a_week(world):
    world.add("7:00", repeat="daily")
    lengths = []
    for day in range(5, 19):
        world.wait_until(f"2027-01-{day:02}T07:00")
        lengths.append(len(world.engine.ring.phrase.split()))
        world.ask("stop", phrase=world.engine.ring.phrase) if day < 11 else world.win()
    assert lengths == [8, 12, 16, 20, 24, 24, 24, 24, 24, 24, 20, 16, 12, 8]


def test_a_late_ring_says_why_and_is_silent_only_while_it_is_played(world):
    world.add("7:00")
    world.sleep("9h50m")
    assert world.ask("ring")["lateness"] == "Due at 07:00, but the machine was asleep"
    for _ in range(5):
        world.wait("15s")
        assert world.desired.sound is None
        world.move()
    world.wait("20s")
    assert world.desired.sound.start == world.clock.time


def test_an_alarm_that_is_on_time_is_heard_over_a_late_one(world):
    world.add("7:00")
    world.add("7:51")
    world.sleep("9h50m")
    world.wait("1m")
    world.move()
    assert world.desired.sound.start <= world.clock.time


@pytest.mark.parametrize("escalate", ["1m", "off"])
def test_an_unheard_ring_spreads_if_it_may_and_sets_the_phone_off(world, escalate):
    world.add("7:00", escalate=escalate)
    world.wait_until("2027-01-05T07:00:04")
    before, deadline = world.desired.sound, world.engine.ring.deadline
    world.engine.apply(Unheard())
    world.restart()
    assert world.desired.sound == replace(before, everywhere=escalate != "off")
    assert world.engine.ring.deadline == deadline
    assert [one.at for one in phone.for_live_ring(world.engine.snapshot(), None)] == [world.clock.time]


def test_the_window_is_told_when_the_sound_is_harsh(world):
    world.add("7:00")
    world.wait_until("2027-01-05T07:00:59")
    assert not world.ask("ring")["is_harsh"]
    world.wait("1s")
    assert world.ask("ring")["is_harsh"]


@pytest.mark.parametrize(("games", "swapped"), [((), "wordle"), (("flappy", "math"), "flappy")])
def test_a_swap_keeps_to_untimed_games_unless_the_settings_leave_none(world, games, swapped):
    world.config = replace(world.config, games=games)
    world.add("7:00", repeat="daily")
    for day in range(5, 12):
        world.wait_until(f"2027-01-{day:02}T07:00")
        world.move()
        world.wait("90s")
        world.ask("switch", ticket=world.engine.ring.ticket)
        assert world.engine.ring.game == swapped
        world.win()


def test_random_keeps_to_the_settings(world):
    world.config = replace(world.config, games=("wordle", "gone"))
    world.add("7:00", game="random,random")
    world.wait_until("2027-01-05T07:00")
    assert world.engine.ring.chain == ("wordle", "wordle")
