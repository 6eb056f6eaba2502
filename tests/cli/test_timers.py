"""Timers, naps and alarms with no game."""

import pytest


@pytest.mark.usefixtures("afternoon")
def test_timers_naps_and_plain_alarms(user):
    user.configure('[defaults]\nrepeat = "daily"\ngame = "wordle"')
    said = user.alarm("timer", "25", "min", "Green", "tea").stdout
    assert said.startswith("Timer 1 (Green tea) rings") and "in 25 min. Enter stops it." in said
    user.alarm("nap", "half", "an", "hour", saying="in 30 min, once. Wordle stops it.")
    user.alarm("add", "7:30", "--game", "none", saying="daily. Enter stops it.")
    user.alarm("timer", "25", expect=2, saying="needs a unit")


def test_a_short_timer_says_its_own_length_and_nothing_of_reboots(user):
    timer = user.alarm("timer", "4m")
    assert ", in 4 min. Enter" in timer.stdout and "reboot" not in timer.stderr
    nap = user.alarm("nap", "5m")
    assert ", in 5 min, once" in nap.stdout and "reboot" in nap.stderr
    assert "reboot" in " ".join(user.ask("timer", span="2h")["warnings"])


def test_a_timer_is_called_one_and_can_be_paused_and_extended(user):
    user.alarm("timer", "10m", "Tea")
    user.alarm("status", saying="Timer 1 (Tea) rings")
    user.alarm("pause", "tea", saying="Timer 1 (Tea) is paused, with ")
    user.alarm("extend", "tea", "1", "hour", saying="is paused, with 1 h 10 min left")
    user.alarm("list", saying="paused")
    user.alarm("resume", "tea", saying="in 1 h 10 min")
